// The scenes of a first minute.

import { hasCode } from '../../base/errors.ts';
import type { Point } from '../../base/geometry.ts';
import type { LifeOptions } from '../../simulation/options.ts';
import type { Simulation } from '../../simulation/simulation.ts';

export interface Scene {
  readonly name: string;
  /** What to look at. */
  readonly line: string;
  /** It differs from `PLAIN_WORLD` in these. Without it the scene leaves the world alone. */
  readonly world?: LifeOptions;
  /** Whether it is made as large as the device can take. */
  readonly isGiant?: boolean;
  /** How many cells the shorter side of the view shows. Without it, the first view is the usual one. */
  readonly span?: number;
  /** The id of a command that the scene runs. If that is a switch, it goes off again with the scene. */
  readonly command?: string;
  /** What happens before the world is left to play. */
  readonly plunge?: Plunge;
}

/** The world is grown to a generation, and the view then dives to the cells at a place. */
export interface Plunge {
  readonly generation: number;
  readonly place: Point;
}

/** Everything that a scene may change, so that none inherits from the last. */
const PLAIN_WORLD = {
  rule: 'Life',
  edges: 'torus',
  view: 'flat',
  start: 'random',
  density: 0.375,
  speed: 30,
  paused: true,
} as const satisfies LifeOptions;

export const SCENES: readonly Scene[] = [
  {
    name: 'The rules',
    line: 'A cell with three neighbours is born (a ring), and it dies (a cross) unless it has two or three. So these five glide.',
    world: { start: 'glider', size: 12, speed: 0.5 },
    span: 12,
    command: 'explain',
  },
  {
    name: 'A gun',
    line: 'Every 30 generations it fires a glider. This world has no edges: zoom out, and follow the stream.',
    world: { start: 'gosper-gun', size: 256, edges: 'open' },
    span: 80,
  },
  {
    name: 'A giant soup',
    line: 'Random cells burn down to ash, with a few fires that last. Zoom in anywhere.',
    world: { speed: 120 },
    isGiant: true,
  },
  {
    name: 'A trillion generations',
    line: 'One cell, under another rule, grows in ever larger leaps to generation one trillion. Then we dive to its cells.',
    world: { start: 'sierpinski-seed', rule: 'B1/S12', edges: 'open', speed: 4 },
    // Triangles of every size lead to a corner, which then grows across the screen.
    plunge: { generation: 1e12, place: { x: 1e12 - 12, y: 12 - 1e12 } },
  },
  {
    name: 'The doughnut',
    line: 'Join the top to the bottom and the left to the right, and the world is a doughnut. Drag to spin it.',
    world: { size: '240x100', view: 'torus', speed: 15 },
  },
  {
    name: 'Bugs',
    line: 'Here a cell counts 121 cells, not 8. Look for hollow bugs that crawl out of the boiling soup.',
    world: { rule: 'Bugs', size: 512, density: 0.5 },
  },
  {
    name: 'The atlas',
    line: 'Life is one of 262,144 such rules, and each is a point on this map. Pick one to see what it does.',
    command: 'atlas',
  },
  {
    name: 'A virtual Uno',
    line: 'An emulated Arduino runs the real firmware, with an LED for each cell of this world. Try its buttons.',
    world: { start: 'glider', size: 8, speed: 3 },
    command: 'virtualUno',
  },
];

/** The largest side at which that kind of device burns a soup down in about a minute. */
function giantSideFor({ engineName, emulated }: Simulation['device'], isHandheld: boolean): number {
  if (engineName === 'reference') return 256;
  if (emulated) return 2048;
  return (engineName === 'cpu' ? 4096 : 16384) / (isHandheld ? 2 : 1);
}

/** Replaces the world with the scene's, paused, as one step of undo. */
export async function startWorldOf(
  simulation: Simulation,
  { world, isGiant }: Scene,
  isHandheld: boolean,
): Promise<void> {
  for (let side = giantSideFor(simulation.device, isHandheld); ; side /= 2) {
    try {
      await simulation.start.showOff(
        { ...PLAIN_WORLD, ...world, ...(isGiant && { size: side }) },
        { goal: {}, reseed: false },
      );
      // The glider is meant to cross the seam, so that is no news.
      return await simulation.watchSeams(false);
    } catch (error) {
      if (!isGiant || !hasCode(error, 'too-large') || side <= 256) throw error;
    }
  }
}
