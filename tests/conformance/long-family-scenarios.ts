// More scenarios for rule tables and Larger than Life, for `tests/slow`. In large worlds the judge is the CPU engine,
// which shares no kernel with a GPU.

import { randomRangeRule, randomTreeRule } from '../../src/engines/gpu/data-rules/data-checks.ts';
import { evolveUnder } from './family-scenarios.ts';
import { BLINKER, draw, GLIDER, placed, withAwakeTwin } from './sleep-scenarios.ts';
import { type CreateEngine, setupOf } from './twins.ts';

export const LONG_FAMILY_SCENARIOS: Record<string, (create: CreateEngine) => Promise<void>> = {
  async 'every kind of surface, in worlds larger and smaller than the neighbourhood'(create) {
    const rules = [randomTreeRule(2), randomRangeRule(2, 3, '3', 9), randomRangeRule(2, 7, 'M', 200)];
    for (const edges of [
      'torus+5',
      'torus-sides-3',
      'klein-sides+1',
      'cross',
      'sphere',
      'tube-x',
      'tube-y',
    ] as const) {
      for (const [width, height] of [
        [2, 2],
        [6, 4],
        [62, 8],
        [130, 6],
      ])
        await evolveUnder(create, width, edges === 'sphere' ? width : height, edges, rules);
    }
  },

  async '256 states, and a tree of four million entries'(create) {
    const rules = [
      randomTreeRule(256, 1800),
      randomRangeRule(256, 2, 'M', 24),
      randomRangeRule(130, 2, 'N', 12),
    ];
    await evolveUnder(create, 140, 30, 'torus', rules);
  },

  async 'trees and ranges in a world taller than a texture'(create) {
    await evolveUnder(create, 3, 16390, 'torus', [randomTreeRule(2), randomRangeRule(2, 2, 'M', 24)]);
  },

  // Half of each neighbourhood is alive, so a sum that is off by one changes many cells.
  async 'long ranges on soups, over several batches and dispatches'(create) {
    for (const setup of [
      setupOf(2100, 2060, 'R500,C0,S501000-1002000,B501001-1002000'),
      setupOf(2100, 520, 'R64,C0,S4160-8000,B4161-8000,NN', 'klein'),
      setupOf(70, 90, 'R500,C0,S250500-501000,B250501-501000,NB'),
      setupOf(90, 70, 'R500,C0,S2000-4000,B2001-4000,N*', 'cross'),
    ]) {
      await withAwakeTwin(create, setup, async (twins) => {
        await twins.both((engine) => engine.seed({ seed: 1, density: 0.5 }));
        await twins.step(1);
      });
    }
  },

  async 'tiles that are skipped, in two batches'(create) {
    await withAwakeTwin(create, setupOf(2400, 1300, 'R1,C0,S2-3,B3'), async (twins) => {
      await draw(twins, [...placed(BLINKER, 2047, 511), ...placed(GLIDER, 2396, 1296)]);
      await twins.step(16);
    });
  },

  async 'tiles that are asleep'(create) {
    await withAwakeTwin(create, setupOf(1280, 64, 'B3/S23History'), async (twins) => {
      await draw(twins, [...placed(BLINKER, 767, 30), ...placed(GLIDER, 100, 10)]);
      await twins.step(400);
    });
  },
};
