import type { Page } from 'puppeteer';

export type Colour = [red: number, green: number, blue: number];

/** What is really on the screen at each point, from a screenshot. */
export async function coloursAt(page: Page, points: readonly (readonly [number, number])[]) {
  const shot = await page.screenshot({ encoding: 'base64', optimizeForSpeed: true });
  return page.evaluate(
    async (data, wanted) => {
      const image = await createImageBitmap(
        new Blob([Uint8Array.from(atob(data), (letter) => letter.charCodeAt(0))]),
      );
      const context = new OffscreenCanvas(image.width, image.height).getContext('2d', {
        willReadFrequently: true,
      })!;
      context.drawImage(image, 0, 0);
      return wanted.map(
        ([x, y]) =>
          Array.from(
            context.getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data.slice(0, 3),
          ) as Colour,
      );
    },
    shot,
    points,
  );
}

export const isBright = (colour: Colour) => Math.max(...colour) > 140;

/** The box round the canvas's pixels that differ clearly from its corner, in CSS pixels. */
export function boxOfInk(page: Page) {
  return page.$eval('canvas#world', (canvas) => {
    const { data, width } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
    const box = { left: Infinity, top: Infinity, right: -1, bottom: -1 };
    for (let at = 0; at < data.length; at += 4) {
      if (![0, 1, 2].some((channel) => Math.abs(data[at + channel] - data[channel]) > 20)) continue;
      const [x, y] = [((at / 4) % width) / devicePixelRatio, Math.floor(at / 4 / width) / devicePixelRatio];
      Object.assign(box, {
        left: Math.min(box.left, x),
        top: Math.min(box.top, y),
        right: Math.max(box.right, x),
        bottom: y,
      });
    }
    return {
      x: (box.left + box.right) / 2,
      y: (box.top + box.bottom) / 2,
      width: Math.max(0, box.right - box.left + 1),
    };
  });
}
