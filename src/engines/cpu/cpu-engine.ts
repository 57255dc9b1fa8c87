import { yieldToEventLoop } from '../../base/tasks.ts';
import type { SoupKey } from '../../cells/soup.ts';
import { planesFor, sizeInTiles } from '../../cells/tiles.ts';
import { CpuSampler } from '../cpu-sampler.ts';
import { type Engine, type EngineOptions, kernelKeyOf, type Setup } from '../engine.ts';
import { type Backend, type Kernels, PYRAMID_LEVEL, type Stepper } from '../tiled/backend.ts';
import { TiledEngine } from '../tiled/tiled-engine.ts';
import { CellMemory } from './cell-memory.ts';
import { CpuActivity } from './cpu-activity.ts';
import { CpuTileCopies } from './cpu-tile-copies.ts';
import { CpuPyramid } from './cpu-pyramid.ts';
import { stepperOf } from './cpu-stepper.ts';
import { SparseStepping } from './sparse-stepping.ts';
import { type Helpers, piecesOf, Task } from './tasks.ts';

/** A slider makes hundreds of rules, and a long range's tables take megabytes. */
const MOST_STEPPERS = 16;
/** A smaller world's pass is over before a second thread could join in. */
const FEWEST_TILES_TO_SHARE = 8;
/** What seeding a tile costs, against stepping it. */
const SEED_COSTS = { seed: 50, shape: 80 };

function backendOn(cells: CellMemory, helpers: Helpers | undefined): Backend {
  const pyramid = new CpuPyramid(cells, helpers);
  const sampler = new CpuSampler();
  const activity = new CpuActivity(cells);
  const shortcut = (cells.standIn = new SparseStepping(cells));
  let lastSoup: { soup: SoupKey; task: Task } | undefined;

  return {
    shortcut,
    swap: () => cells.swap(),

    seed(tiles, soup) {
      if (soup.threshold > 0) shortcut.noteSoup();
      if (lastSoup?.soup !== soup)
        lastSoup = { soup, task: new Task(cells, { kind: 'seed', soup }, helpers) };
      lastSoup.task.run(piecesOf(tiles), SEED_COSTS.seed * tiles.length);
    },

    async shapedSeeder(soup) {
      shortcut.noteSoup();
      const task = new Task(cells, { kind: 'shape', soup }, helpers);
      return (tiles) => task.run(piecesOf(tiles), SEED_COSTS.shape * tiles.length);
    },

    write(tiles, words) {
      shortcut.noteWriting(words);
      const { tile } = cells;
      tiles.forEach((key, index) => {
        tile.set(words.subarray(index * tile.length, (index + 1) * tile.length));
        cells.writeTile(key);
      });
    },

    async read(tiles) {
      shortcut.flush();
      const { length } = cells.tile;
      const words = new Uint32Array(tiles.length * length);
      tiles.forEach((key, index) => words.set(cells.readTile(key), index * length));
      return words;
    },

    measure: (tiles) => pyramid.measure(tiles),
    readTileStats: async (firstRow, rows) => pyramid.readTileStats(firstRow, rows),

    async readBlocks(window) {
      shortcut.flush();
      return pyramid.readBlocks(window);
    },

    async sample(request, setup, generationNow) {
      shortcut.flush();
      const { window } = request;
      // The pyramid is up to date only when a sample needs it, which is also when there are many tiles to skip.
      const mayChange = window.level < PYRAMID_LEVEL ? (): boolean => true : pyramid.nearLife(setup);
      return sampler.sample(request, setup, {
        blocks: pyramid.readBlocks(window),
        readActivity: () => activity.read(window, setup, generationNow(), mayChange),
        readTile: (key) => cells.readTile(key),
      });
    },

    createTileCopies: async () => new CpuTileCopies(cells, helpers),
    // The CPU does its work as it is asked.
    flush() {},
    finish: yieldToEventLoop,
    // WebAssembly memory goes with the last reference to it.
    dispose: () => helpers?.dismiss(cells),
  };
}

/** What a `TiledEngine` is made of. */
export function createCpuParts(setup: Setup, crew?: Helpers): [Backend, Kernels] {
  const tiles = sizeInTiles(setup.size);
  const helpers = tiles.width * tiles.height >= FEWEST_TILES_TO_SHARE ? crew : undefined;
  const cells = new CellMemory(setup.size, planesFor(setup.rule.states), helpers?.seats);
  const steppers = new Map<string, Stepper>();
  const kernels: Kernels = {
    async stepperFor(current) {
      const key = kernelKeyOf(current);
      if (steppers.size > MOST_STEPPERS) steppers.clear();
      if (!steppers.has(key))
        steppers.set(key, stepperOf(new Task(cells, { kind: 'step', setup: current }, helpers), current));
      return steppers.get(key)!;
    },
    tune: () => Promise.resolve(),
    exclusively: (job) => job(),
  };
  return [backendOn(cells, helpers), kernels];
}

export function createCpuEngine(setup: Setup, options?: EngineOptions, crew?: Helpers): Engine {
  return new TiledEngine(setup, ...createCpuParts(setup, crew), options);
}
