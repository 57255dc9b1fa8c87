// Reads the Uno's part of the page, for the end-to-end tests.

import type { Page } from 'puppeteer';
import type { Rect } from '../../src/base/geometry.ts';
import { ONE_MODULE, pictureWhere } from '../../src/serial/leds.ts';
import { rowsWhere } from '../firmware/rig.ts';
import { eventually } from './app.ts';

export const PREVIEW = '.uno-preview .led-matrix';
export const VIRTUAL_MATRIX = '.uno-card .led-matrix';

/** Read from the pixels: a lit LED is red in its middle, and the cursor is a white ring. */
export async function rowsOf(page: Page, matrix: string, mark: 'lit' | 'cursor' = 'lit') {
  const { size, marked } = await page.$eval(
    matrix,
    (element, isCursor) => {
      const canvas = element as HTMLCanvasElement;
      const [width, height] = canvas
        .ariaLabel!.match(/(\d+) by (\d+)/)!
        .slice(1)
        .map(Number);
      const pitch = canvas.width / width;
      const { data } = canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height);
      const isMarked = (_: unknown, led: number) => {
        const x = Math.floor(((led % width) + (isCursor ? 0.82 : 0.5)) * pitch);
        const y = Math.floor((Math.floor(led / width) + (isCursor ? 0.82 : 0.5)) * pitch);
        return data[4 * (y * canvas.width + x) + (isCursor ? 2 : 0)] > 160;
      };
      return { size: { width, height }, marked: Array.from({ length: width * height }, isMarked) };
    },
    mark === 'cursor',
  );
  return pictureWhere(size, (x, y) => marked[y * size.width + x]).rows;
}

/** The world's own cells in a patch, counted from its top left corner. */
export async function cellsOf(page: Page, x = 0, y = 0, size = ONE_MODULE) {
  const patch: Rect = { x, y, ...size };
  const states = await page.evaluate(async (rect) => {
    const cells = await simulation.read.region({
      ...rect,
      x: rect.x + simulation.extent.x,
      y: rect.y + simulation.extent.y,
    });
    return Array.from({ length: rect.width * rect.height }, (_, index) =>
      cells.get(index % rect.width, Math.floor(index / rect.width)),
    );
  }, patch);
  return pictureWhere(size, (column, row) => states[row * size.width + column] !== 0).rows;
}

export const onlyLed = (x: number, y: number) => rowsWhere((column, row) => column === x && row === y);

export function expectLinkToSay(page: Page, words: RegExp) {
  return eventually(() => page.evaluate(() => document.querySelector('.uno-status')?.textContent)).toMatch(
    words,
  );
}
