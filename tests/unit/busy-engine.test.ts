import { expect, test } from 'vitest';
import { yieldToEventLoop } from '../../src/base/tasks.ts';
import { BusyEngine } from '../../src/engines/cpu/busy-engine.ts';
import type { Engine } from '../../src/engines/engine.ts';

const AMPLE_MS = 1e6;

/** An engine that runs out of any time after five generations, and whose population is its generation. */
function countingEngine(breaksAt = Infinity) {
  let now = 0;
  const engine: Partial<Engine> = {
    async step(count, generation, milliseconds = Infinity) {
      expect(generation).toBe(now);
      const done = milliseconds === Infinity ? count : Math.min(count, 5);
      await yieldToEventLoop();
      if ((now += done) >= breaksAt) throw new Error('broken');
      return done;
    },
    fingerprint: async () => ({ population: now, hash: 0 }),
    dispose: async () => undefined,
  };
  return { busy: new BusyEngine(engine as Engine), now: () => now };
}

test('a step that runs out of time is answered early, and the next call sees all of it done', async () => {
  const { busy, now } = countingEngine();
  expect([await busy.call('step', [100, 0, AMPLE_MS]), now()]).toEqual([15, 5]);
  expect(await busy.call('step', [7, 15, AMPLE_MS])).toBe(7);
  expect(await busy.call('fingerprint', [])).toMatchObject({ population: 22 });
  expect([await busy.call('step', [100, 22]), now()]).toEqual([100, 122]);
});

test('a failure in the generations that were owed reaches the next caller, but does not prevent disposal', async () => {
  const { busy } = countingEngine(8);
  await busy.call('step', [100, 0, AMPLE_MS]);
  await expect(busy.call('fingerprint', [])).rejects.toThrow('broken');
  await expect(busy.call('dispose', [])).resolves.toBeUndefined();
});
