import type { Size } from '../base/geometry.ts';
import { type BlockWindow, sizeInBlocks } from './block-window.ts';
import type { Setup } from './engine.ts';
import { LastSamples, type BlockMemories, recallerFor } from './recall.ts';
import {
  type ColourMeaning,
  FRESH,
  isEnlargement,
  isToneState,
  joinsOf,
  type Sample,
  type SampleRequest,
} from './sampling.ts';
import { stateTonesOf } from './state-tones.ts';
import {
  ashOf,
  densityOf,
  flameOf,
  HAD_LIFE,
  isTimed,
  larger,
  nextMemory,
  stirOf,
  toneByActivity,
  toneByDensity,
  toneOfCell,
  toneOfDyingCell,
  UNKNOWN,
} from './tones.ts';
import { contrastOf, heatOf, lightLoneBlocks, LONE_LEVEL, WarmthRows, warmthOf } from './warmth.ts';

/** The activity of the largest block, with every column of its four bands changing. */
const MOST_ACTIVITY = 1024;
/** Bits of an index into `nextMemories`, above the memory itself. */
const HAS_LIFE = 512;
const IS_STIRRED = 1024;

/** A function's values from 0 up. Looking them up spares the loops below their branches and divisions. */
function tableOf(length: number, valueAt: (index: number) => number): Uint8Array {
  const table = new Uint8Array(length);
  for (let index = 0; index < length; index++) table[index] = valueAt(index);
  return table;
}

const ASHES = tableOf(256, ashOf);
/** By memory, then warmth. */
const cellTones: Partial<Record<ColourMeaning, Uint8Array>> = {};

/** What the rows of one sample are made from, and where they go. */
interface Shading {
  readonly colourBy: ColourMeaning;
  readonly states: number;
  readonly blocks: Uint32Array;
  readonly densities: Uint8Array;
  /** Each block's activity or density, whichever colour means. */
  readonly strengths: Uint16Array;
  /** By strength. */
  readonly flames: Uint8Array;
  readonly stirs: Uint8Array;
  readonly nextMemories: Uint8Array;
  readonly tones: Uint8Array;
  readonly memories: Uint8Array;
}

/** What an engine reads for a sample. */
export interface SampleSource {
  /** As `readBlocks` gives them. */
  readonly blocks: Uint32Array;
  /** Not called when colour means density. */
  readonly readActivity: () => Uint16Array;
  /** Called only when tones are states. The tile need last only until the next call. */
  readonly readTile: (key: number) => ArrayLike<number>;
}

/** Finds the tones of blocks, for the engines that have no shaders to do it. `tones.ts` explains the words. */
export class CpuSampler {
  readonly #last = new LastSamples<BlockMemories>();

  sample(request: SampleRequest, setup: Setup, { blocks, readActivity, readTile }: SampleSource): Sample {
    const { window, colourBy, film, sequel = { fade: 0, isLater: false } } = request;
    if (isToneState(setup.rule))
      return { window, worldSize: setup.size, tones: stateTonesOf(window, setup.size, blocks, readTile) };
    const { level, width, height } = window;
    const { states } = setup.rule;
    const [byDensity, byAge] = [colourBy === 'density', level === 0 && isTimed(colourBy, setup.rule)];
    const densities = level > 0 || byDensity ? densitiesOf(blocks, window, setup.size) : new Uint8Array(0);
    const strengths = byDensity ? new Uint16Array(densities) : readActivity();
    const joins = joinsOf(window, setup);
    const heat = heatOf(strengths, window, joins);
    const contrast = contrastOf(heat, level, colourBy);
    const flames = tableOf(MOST_ACTIVITY + 1, (strength) => flameOf(strength, contrast.typical));
    const [tones, memories] = [new Uint8Array(blocks.length), new Uint8Array(blocks.length)];
    const shading: Shading = {
      colourBy,
      states,
      blocks,
      densities,
      strengths,
      flames,
      stirs: flames.map((flame) => (byDensity ? FRESH : stirOf(flame))),
      nextMemories: tableOf(2 * IS_STIRRED, (index) =>
        nextMemory((index & HAS_LIFE) > 0, index < IS_STIRRED ? 0 : FRESH, index % HAS_LIFE, byAge, sequel),
      ),
      tones,
      memories,
    };
    const shadeRow = level === 0 ? shadeCells : shadeBlocks;
    const recallRow = recallerFor(window, setup.size, this.#last.followedBy(request), isEnlargement(request));
    const warmth = warmthOf(heat, contrast);
    if (level >= LONE_LEVEL) lightLoneBlocks(warmth, heatOf(occupancyOf(blocks), window, joins));
    const warmths = new WarmthRows(warmth, window);
    for (let y = 0; y < height; y++) shadeRow(shading, y * width, recallRow(y), warmths.row(y));

    if (film) this.#last.keep(film, { window, memories });
    return { window, worldSize: setup.size, tones };
  }
}

/** Whether a block's tone and memory are 0, as they are to begin with. */
function isVoid(contents: number, recalled: number, warmth: number): boolean {
  return (contents | (recalled & ~UNKNOWN) | warmth) === 0;
}

function shadeCells(shading: Shading, start: number, recalled: Uint16Array, warmths: Uint8Array): void {
  const { colourBy, states, blocks, strengths, nextMemories, tones, memories } = shading;
  const table = (cellTones[colourBy] ??= tableOf(65536, (index) =>
    toneOfCell(index >> 8, index & 255, colourBy),
  ));
  for (let x = 0, at = start; x < recalled.length; x++, at++) {
    const state = blocks[at] | 0;
    if (isVoid(state, recalled[x], warmths[x])) continue;
    const isStirred = states > 2 ? 1 : strengths[at] & 1;
    const memory = nextMemories[isStirred * IS_STIRRED + (state > 1 ? 0 : state * HAS_LIFE) + recalled[x]];
    memories[at] = memory;
    tones[at] = state > 1 ? toneOfDyingCell(state, states) : table[(memory << 8) | warmths[x]];
  }
}

function shadeBlocks(shading: Shading, start: number, recalled: Uint16Array, warmths: Uint8Array): void {
  const { densities, strengths, flames, stirs, nextMemories, tones, memories } = shading;
  const byDensity = shading.colourBy === 'density';
  for (let x = 0, at = start; x < recalled.length; x++, at++) {
    const strength = strengths[at];
    if (isVoid(densities[at] | strength, recalled[x], warmths[x])) continue;
    const ash = ASHES[densities[at]];
    // All ones if the block has life, and otherwise none.
    const life = (0 - ash) >> 31;
    const memory = larger(nextMemories[(life & HAS_LIFE) | recalled[x]], life & (HAD_LIFE + stirs[strength]));
    memories[at] = memory;
    tones[at] = byDensity
      ? toneByDensity(ash, memory & FRESH, warmths[x])
      : toneByActivity(ash, flames[strength], memory & FRESH, warmths[x]);
  }
}

/** The world's last row and column of blocks may be cut short, and have less area. */
function densitiesOf(blocks: Uint32Array, window: BlockWindow, size: Size): Uint8Array {
  const { level, width, height } = window;
  const side = 1 << level;
  const densities = lookUp(
    tableOf(Math.max(256, side * side + 1), (count) => densityOf(count, side * side)),
    blocks,
  );
  const world = sizeInBlocks(size, level);
  const [lastX, lastY] = [world.width - 1 - window.x, world.height - 1 - window.y];
  const mend = (x: number, y: number): void => {
    const across = x === lastX ? size.width - (world.width - 1) * side : side;
    const down = y === lastY ? size.height - (world.height - 1) * side : side;
    densities[y * width + x] = densityOf(blocks[y * width + x], across * down);
  };
  for (let y = 0; lastX < width && y < height; y++) mend(lastX, y);
  for (let x = 0; lastY < height && x < width; x++) mend(x, lastY);
  return densities;
}

function occupancyOf(blocks: Uint32Array): Uint16Array {
  const occupancy = new Uint16Array(blocks.length);
  for (let at = 0; at < blocks.length; at++) occupancy[at] = (0 - blocks[at]) >>> 31;
  return occupancy;
}

function lookUp(table: Uint8Array, indices: Uint32Array): Uint8Array {
  const values = new Uint8Array(indices.length);
  for (let at = 0; at < values.length; at++) values[at] = table[indices[at]];
  return values;
}
