import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { systemClock } from '../../src/base/clock.ts';
import { tileKey } from '../../src/cells/tiles.ts';
import { ActiveTiles } from '../../src/engines/tiled/active-tiles.ts';
import { Pacer } from '../../src/engines/tiled/pacer.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { PlayClock } from '../../src/simulation/playback/play-clock.ts';

// The clock is a fake one, so nothing here depends on this machine's speed.
beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

test('a pass that would take a slow GPU 30 seconds is sent in short slices, never more than two at once', async () => {
  const slices: number[] = [];
  let [unsent, busyUntil, inFlight, mostInFlight] = [0, 0, 0, 0];
  const finish = async () => {
    slices.push(unsent);
    busyUntil = Math.max(busyUntil, performance.now()) + unsent;
    unsent = 0;
    mostInFlight = Math.max(mostInFlight, ++inFlight);
    await new Promise((resolve) => setTimeout(resolve, busyUntil - performance.now()));
    inFlight--;
  };
  const pacer = new Pacer({ finish, flush() {} }, systemClock);
  const pass = pacer
    .run(new Uint32Array(60_000), (part) => (unsent += part.length / 2))
    .then(() => pacer.drain());
  await vi.runAllTimersAsync();
  await pass;
  expect(slices.reduce((sum, slice) => sum + slice)).toBe(30_000);
  expect(Math.max(...slices)).toBeLessThan(100);
  expect(mostInFlight).toBe(2);
});

test.each([0.2, 60, 10_000])('the player keeps to %d generations a second', async (speed) => {
  let generation = 0;
  const advance = async (count: number) => ((generation += count), count);
  const player = new PlayClock({ speed: () => speed, advance, onError: console.error }, systemClock);
  player.playing = true;
  await vi.advanceTimersByTimeAsync(20_100);
  player.playing = false;
  // The first generation comes at once.
  expect((generation - 1) / 20 / speed).toBeCloseTo(1, 1);
});

test.each([250, 10_000, 1e18])(
  'steady leaps are one power of two, and keep to %d a second',
  async (speed) => {
    const counts: number[] = [];
    const advance = async (count: number) => (counts.push(count), count);
    const subject = { speed: () => speed, wantsSteadyLeaps: () => true, advance, onError: console.error };
    const player = new PlayClock(subject, systemClock);
    player.playing = true;
    await vi.advanceTimersByTimeAsync(10_000);
    player.playing = false;
    expect([...new Set(counts)]).toEqual([2 ** Math.floor(Math.log2(speed / 60))]);
    expect((counts.length * counts[0]) / 10 / speed).toBeCloseTo(1, 2);
  },
);

test('only the tiles within reach of life are stepped, and reach carries past a narrow last tile', () => {
  const size = { width: 10 * 256 + 3, height: 10 * 256 };
  const tiles = new ActiveTiles({ size, edges: 'torus', rule: parseRule('Life') });
  tiles.noteWrite(Uint32Array.of(tileKey(0, 0)));
  expect([...tiles.take(1)]).toEqual(
    [0, 1, 9].flatMap((row) => [0, 1, 9, 10].map((column) => tileKey(column, row))),
  );
  expect([tiles.needsCountBefore(255), tiles.needsCountBefore(256)]).toEqual([false, true]);
});
