import type { LifeOptions, Status, StopCondition } from '../../src/index.ts';

/** From published lifespans, and from a glider moving one cell in four generations. */
export const STOP_CASES: [string, LifeOptions, StopCondition, Partial<Status>][] = [
  [
    'diehard dies at 130',
    { size: 64, start: 'diehard' },
    'extinct',
    { generation: 130, population: 0, stoppedBy: 'extinct' },
  ],
  [
    'a glider laps 12x9 in 144',
    { size: '12x9', start: 'glider' },
    'repeat',
    { generation: 144, period: 144 },
  ],
  [
    'the pi-heptomino settles at 173',
    { size: 96, start: 'pi-heptomino' },
    'repeat',
    { generation: 175, period: 2, population: 55 },
  ],
  [
    'a block is still at once',
    { size: 8, start: 'block' },
    'still',
    { generation: 1, period: 1, stoppedBy: 'still' },
  ],
  [
    'a blinker is never still',
    { size: 8, start: 'blinker' },
    ['still', { generation: 37 }],
    { generation: 37, stoppedBy: 'generation' },
  ],
  [
    'a condition that already holds',
    { size: 8, start: 'glider' },
    { populationBelow: 6 },
    { generation: 0, stoppedBy: 'populationBelow' },
  ],
  [
    'an empty B0 world repeats with both its phases',
    { size: 8, start: 'empty', rule: 'B017/S01' },
    'repeat',
    { generation: 2, period: 2 },
  ],
];
