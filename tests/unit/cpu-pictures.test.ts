import { expect, test } from 'vitest';
import { sizeInBlocks } from '../../src/engines/block-window.ts';
import { createCpuEngine } from '../../src/engines/cpu/cpu-engine.ts';
import { assertSame, setupOf, withTwins } from '../conformance/twins.ts';

test.each([
  [513, 293, 'B3/S23', 'torus'],
  [256, 512, 'B3/S23', 'klein'],
  [300, 257, 'B013/S12', 'dead'],
  [290, 300, '345/2/4', 'torus'],
] as const)(
  'whole and ragged tiles of %i×%i under %s on %s are drawn as the reference draws them',
  (...world) =>
    withTwins(
      async (setup) => createCpuEngine(setup),
      setupOf(world[0], world[1], world[2], world[3]),
      async (twins) => {
        await twins.both((engine) => engine.seed({ seed: 1, density: 0.12 }));
        await twins.step(3);
        for (let level = 0; level <= 8; level++) {
          // It begins inside a word, and goes round both seams.
          const blocks = sizeInBlocks(twins.setup.size, level);
          const window = { ...blocks, level, x: 5 % blocks.width, y: 3 % blocks.height };
          const [counts, expected] = await twins.both((engine) => engine.readBlocks(window));
          assertSame(counts, expected, `counts at level ${level}`);
          const samples = await twins.both((engine) =>
            engine.sample({ window, colourBy: 'activity', generation: 3 }),
          );
          const [tones, expectedTones] = samples.map((sample) => sample.tones as Uint8Array);
          expect(tones.some(Boolean)).toBe(true);
          assertSame(tones, expectedTones, `tones at level ${level}`);
        }
      },
    ),
);
