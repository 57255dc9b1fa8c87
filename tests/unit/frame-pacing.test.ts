// Every clock here is a fake one, so nothing depends on this machine's speed.

import { afterEach, expect, test, vi } from 'vitest';
import { Audience } from '../../src/base/audience.ts';
import { sleep, systemClock } from '../../src/base/clock.ts';
import { Pacer } from '../../src/engines/tiled/pacer.ts';
import { CanvasView, type ViewedWorld } from '../../src/render/canvas-view.ts';
import { DEFAULT_APPEARANCE } from '../../src/render/themes.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { Simulation } from '../../src/simulation/simulation.ts';
import { centred, frameOf, torusOf } from '../../src/topology/topology.ts';
import type { Glance } from '../../src/world/universe.ts';

const FRAME_MS = 16;
const SIZE = { width: 64, height: 64 };

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

/** Two seconds of a GPU that is stepped flat out, and tells of finished work `latency` ms late. */
async function watchBusyGpu(latency: number) {
  vi.useFakeTimers({ toFake: ['setTimeout', 'performance'] });
  vi.stubGlobal('requestAnimationFrame', (frame: () => void) =>
    setTimeout(frame, FRAME_MS - (performance.now() % FRAME_MS)),
  );
  let [unsent, stepped, busyUntil, pictures, isOver] = [0, 0, 0, 0, false];
  const finish = () => {
    busyUntil = Math.max(busyUntil, performance.now()) + unsent;
    stepped += unsent;
    unsent = 0;
    return sleep(busyUntil + latency - performance.now());
  };
  const audience = new Audience(systemClock);
  const pacer = new Pacer({ finish, flush() {} }, systemClock, audience);
  const setup = centred({ ...torusOf(SIZE), rule: parseRule('Life') });
  const scene: ViewedWorld = {
    setup,
    extent: frameOf(setup),
    generation: 0n,
    appearance: DEFAULT_APPEARANCE,
    read: {
      async glance(use) {
        audience.notePicture();
        // The sample's place in the queue is behind every slice that has been sent.
        await use({ setup, sample: () => sleep(busyUntil - performance.now()) } as unknown as Glance);
        return true;
      },
    },
  };
  const presenter = { load: async () => {}, draw: () => pictures++, capture() {}, dispose() {} };
  const canvas = { ...SIZE, addEventListener() {} } as unknown as HTMLCanvasElement;
  const view = new CanvasView({ canvas, createPresenter: () => presenter }, scene);
  const play = async () => {
    if (isOver) return;
    await pacer.run(new Uint32Array(1024), (part) => (unsent += part.length / 1024));
    view.repaint();
    await play();
  };
  void play();
  await vi.advanceTimersByTimeAsync(200);
  [pictures, stepped] = [0, 0];
  await vi.advanceTimersByTimeAsync(2000);
  const shares = { framesWithPicture: pictures / (2000 / FRAME_MS), timeStepping: stepped / 2000 };
  isOver = true;
  await vi.advanceTimersByTimeAsync(100);
  return { ...shares, timersLeft: vi.getTimerCount() };
}

test.each([0, 2])(
  'a GPU with %d ms of latency shows a picture in every frame while it steps, and then rests',
  async (latency) => {
    const { framesWithPicture, timeStepping, timersLeft } = await watchBusyGpu(latency);
    expect(framesWithPicture).toBeGreaterThan(0.95);
    expect(timeStepping).toBeGreaterThan(0.95);
    expect(timersLeft).toBe(0);
  },
);

test('latency does not shrink the slices until the GPU starves', async () => {
  expect((await watchBusyGpu(16)).timeStepping).toBeGreaterThan(0.9);
});

test('play at max ends a slice in every frame while pictures are taken, and makes longer ones after', async () => {
  // Time passes only when it is looked at, which the engine does between passes.
  let now = 0;
  vi.stubGlobal('performance', { now: () => (now += 0.1) });
  const simulation = await Simulation.create({ size: 64, start: 'glider', engine: 'cpu' });
  await simulation.read.glance(async () => {});
  const ends: number[] = [];
  simulation.on('cells', () => ends.push(now));
  await simulation.playback.runUntil({ generation: 300_000 }, { speed: 'max' });
  await simulation.dispose();
  const longestSlice = (list: number[]) => Math.max(...list.slice(1).map((end, index) => end - list[index]));
  expect(longestSlice(ends.filter((end) => end < 500))).toBeLessThan(FRAME_MS);
  expect(longestSlice(ends.filter((end) => end > 500))).toBeGreaterThan(25);
});
