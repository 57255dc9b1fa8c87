// A page's clock runs as usual, but a test can put it forward, and so need not wait out a timer or an animation.

import type { Page } from 'puppeteer';

declare const pageClock: { skip(milliseconds: number): void; endWaits(length: number): void };

function replaceClock() {
  const [now, set, clear] = [performance.now.bind(performance), window.setTimeout, window.clearTimeout];
  const requestFrame = window.requestAnimationFrame;
  const waits = new Map<number, { length: number; due: number; end: () => void }>();
  let skipped = 0;

  function setTimeout(run: (...parameters: unknown[]) => void, length = 0, ...parameters: unknown[]) {
    const end = () => (clearTimeout(handle), run(...parameters));
    const handle = set(end, length);
    waits.set(handle, { length, due: performance.now() + length, end });
    return handle;
  }
  function clearTimeout(handle: number) {
    waits.delete(handle);
    clear(handle);
  }
  function skip(milliseconds: number) {
    skipped += Math.max(0, milliseconds);
    const ended = [...waits].filter(([, { due }]) => due <= performance.now());
    // One timer may clear another.
    for (const [handle] of ended.sort(([, a], [, b]) => a.due - b.due)) waits.get(handle)?.end();
  }
  function endWaits(length: number) {
    for (const wait of Array.from(waits.values()))
      if (wait.length === length) skip(wait.due + 1 - performance.now());
  }

  performance.now = () => now() + skipped;
  window.requestAnimationFrame = (draw) => requestFrame((time) => draw(time + skipped));
  Object.assign(window, { setTimeout, clearTimeout, pageClock: { skip, endWaits } });
}

export const installPageClock = (page: Page) => page.evaluateOnNewDocument(replaceClock);

/** Puts the clock forward, and runs the timers that are then due. */
export const skipTime = (page: Page, milliseconds: number) =>
  page.evaluate((time) => pageClock.skip(time), milliseconds);

/** Skips to the end of the timers of that length, if there are any. In a poll, it does not race to later expiries. */
export const endWaits = (page: Page, milliseconds: number) =>
  page.evaluate((length) => pageClock.endWaits(length), milliseconds);
