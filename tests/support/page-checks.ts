import type { Page } from 'puppeteer';
import { press } from './app.ts';

export function textOf(page: Page, selector: string) {
  return page.evaluate((wanted) => document.querySelector<HTMLElement>(wanted)?.innerText, selector);
}

export async function pressShifted(page: Page, key: 'I' | 'J' | 'M' | 'N') {
  await page.keyboard.down('Shift');
  await page.keyboard.press(key);
  await page.keyboard.up('Shift');
}

/** Presses a button that saves a file, and returns the file's text. */
export async function textSavedBy(page: Page, name: string) {
  const saved = await page.evaluateHandle(() => {
    const link = { href: '' };
    HTMLAnchorElement.prototype.click = function () {
      link.href = this.href;
    };
    return link;
  });
  await press(page, name);
  await page.waitForFunction(({ href }) => href, { polling: 20 }, saved);
  return saved.evaluate(async ({ href }) => (await fetch(href)).text());
}

/** How many pixels are nearly white in a square at the middle of the screen, in each of the next frames. */
export function brightnessInMiddle(page: Page, frames = 1) {
  return page.evaluate(async (count) => {
    const canvas = document.querySelector<HTMLCanvasElement>('#world')!;
    const side = 72 * devicePixelRatio;
    const counts: number[] = [];
    while (counts.length < count) {
      await new Promise(requestAnimationFrame);
      const { data } = canvas
        .getContext('2d')!
        .getImageData((canvas.width - side) / 2, (canvas.height - side) / 2, side, side);
      counts.push(
        data.filter((value, index) => index % 4 === 1 && value > 200).length / devicePixelRatio ** 2,
      );
    }
    return counts;
  }, frames);
}
