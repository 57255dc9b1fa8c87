// A page's clock runs as usual, but a test can put it forward, and so need not wait out a timer or an animation.

import type { Page, WebWorker } from 'puppeteer';

declare global {
  /** Inside `evaluate`, once the clock is installed. */
  const pageClock: { skip(milliseconds: number): void; endWaits(length: number): void };
}

function replaceClock() {
  const HURRY_MS = 500;
  const LONGEST_HURRIED_MS = 1000;
  const [now, set, clear] = [performance.now.bind(performance), self.setTimeout, self.clearTimeout];
  const requestFrame = self.requestAnimationFrame;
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
  function advance(animation: Animation, milliseconds: number) {
    // A pending one may be about to turn round.
    if (animation.playState !== 'running' || animation.pending) return;
    const time = Number(animation.currentTime) + milliseconds * animation.playbackRate;
    if (time > 0 && time < Number(animation.effect!.getComputedTiming().endTime))
      animation.currentTime = time;
    else animation.finish();
  }
  function skip(milliseconds: number) {
    if (milliseconds > 0) {
      skipped += milliseconds;
      for (const animation of self.document?.getAnimations() ?? []) advance(animation, milliseconds);
    }
    const ended = [...waits].filter(([, { due }]) => due <= performance.now());
    // One timer may clear another.
    for (const [handle] of ended.sort(([, a], [, b]) => a.due - b.due)) waits.get(handle)?.end();
  }
  function hurry() {
    for (const wait of waits.values()) if (wait.length > LONGEST_HURRIED_MS) wait.due += HURRY_MS;
    skip(HURRY_MS);
  }
  function endWaits(length: number) {
    for (const wait of Array.from(waits.values()))
      if (wait.length === length) skip(wait.due + 1 - performance.now());
  }

  performance.now = () => now() + skipped;
  self.requestAnimationFrame = (draw) => requestFrame((time) => draw(time + skipped));
  Object.assign(self, { setTimeout, clearTimeout, pageClock: { skip, hurry, endWaits } });
}

export const installPageClock = (page: Page) => page.evaluateOnNewDocument(replaceClock);
export const installWorkerClock = (worker: WebWorker) => worker.evaluate(replaceClock);

/** Puts the clock and the animations forward, and runs the timers that are then due. */
export const skipTime = (page: Page, milliseconds: number) =>
  page.evaluate((time) => pageClock.skip(time), milliseconds);

/**
 * Skips half a second, which timers of over a second do not count. Those are deadlines, such as a message's life or
 * the patience for a worker, and a poll on a busy machine would race to them.
 */
export const hurry = (owner: Page | WebWorker) => owner.evaluate('pageClock.hurry()');

/** Skips to the end of the timers of that length, if there are any. In a poll, it does not race to later expiries. */
export const endWaits = (page: Page, milliseconds: number) =>
  page.evaluate((length) => pageClock.endWaits(length), milliseconds);
