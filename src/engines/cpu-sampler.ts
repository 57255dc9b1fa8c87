import { clamp, type Size, wrap } from '../base/geometry.ts';
import { type BlockWindow, sizeInBlocks } from './block-window.ts';
import { FRESH, HEAT_SIDE, heatSizeOf, type Sample, type SampleRequest } from './sampling.ts';
import {
  contrastOf,
  densityOf,
  memoryAfterZoom,
  nextMemory,
  NO_MEMORY,
  SPREAD,
  toneOfBlock,
  toneOfCell,
  warmthOf,
} from './tones.ts';

/** Finds the tones of blocks, for the engines that have no shaders to do it. `tones.ts` explains the words. */
export class CpuSampler {
  readonly #size: Size;
  #window: BlockWindow | undefined;
  #memories = new Uint8Array(0);

  constructor(size: Size) {
    this.#size = size;
  }

  /** `blocks` is what `readBlocks` gives. `readActivity` is not called when colour means density. */
  sample(
    request: SampleRequest,
    states: number,
    blocks: Uint32Array,
    readActivity: () => Uint16Array,
  ): Sample {
    const { window, colourBy, sequel = { fade: 0, isLater: false } } = request;
    const { level, width, height } = window;
    const byDensity = colourBy === 'density';
    const byAge = colourBy === 'age' && level === 0;
    const widths = extentsOf(window.x, width, this.#size.width, level);
    const heights = extentsOf(window.y, height, this.#size.height, level);
    const densityAt = (at: number, x: number, y: number): number =>
      blocks[at] === 0 ? 0 : level === 0 ? 255 : densityOf(blocks[at], widths[x] * heights[y]);
    const strengths = byDensity ? new Uint16Array(blocks.length) : readActivity();
    for (let y = 0, at = 0; byDensity && y < height; y++) {
      for (let x = 0; x < width; x++, at++) strengths[at] = densityAt(at, x, y);
    }

    const heatWidth = heatSizeOf(window).width;
    const heat = heatOf(strengths, window);
    const contrast = contrastOf(heat, heatWidth, level, colourBy);
    const warmthOfSquares = heat.map((value) => warmthOf(value, contrast));
    const flames = new Uint8Array(1025).map(
      (_, activity) => (255 * activity) / (activity + contrast.typical),
    );
    const recallRow = this.#recaller(request);
    const [tones, memories] = [new Uint8Array(blocks.length), new Uint8Array(blocks.length)];
    const warmths = new Uint8Array(width);

    for (let y = 0, at = 0; y < height; y++) {
      const recalled = recallRow(y);
      spreadRow(warmthOfSquares, heatWidth, window, y, warmths);
      for (let x = 0; x < width; x++, at++) {
        const value = blocks[at];
        const strength = strengths[at];
        const hasLife = level === 0 ? value === 1 : value > 0;
        const stir = hasLife && strength > 0 ? FRESH : 0;
        const memory = nextMemory(hasLife, stir, recalled[x], byAge, sequel);
        memories[at] = memory;
        tones[at] =
          level === 0
            ? toneOfCell(value, states, memory & FRESH, warmths[x], colourBy)
            : toneOfBlock(densityAt(at, x, y), flames[strength], memory & FRESH, warmths[x], colourBy);
      }
    }
    if (!request.isAside) [this.#window, this.#memories] = [window, memories];
    return { window, worldSize: this.#size, tones };
  }

  /** Gives the memories of a row's blocks, from wherever the previous sample had the same cells. */
  #recaller({ window, sequel }: SampleRequest): (y: number) => Uint16Array {
    const [previous, memories] = [this.#window, this.#memories];
    const row = new Uint16Array(window.width).fill(NO_MEMORY);
    if (!previous || !sequel) return () => row;
    const [now, then] = [sizeInBlocks(this.#size, window.level), sizeInBlocks(this.#size, previous.level)];
    /** Where the previous sample had the cell that is `offset` into each block, or -1. */
    const places = (axis: 'x' | 'y', side: keyof Size, offset: number): Int32Array =>
      new Int32Array(window[side]).map((_, index) => {
        const cell = Math.min(
          (((window[axis] + index) % now[side]) << window.level) + offset,
          this.#size[side] - 1,
        );
        const place = wrap((cell >> previous.level) - previous[axis], then[side]);
        return place < previous[side] ? place : -1;
      });
    const half = (1 << window.level) >> 1;
    const [lefts, rights] = [places('x', 'width', 0), places('x', 'width', half)];
    const [tops, bottoms] = [places('y', 'height', 0), places('y', 'height', half)];
    const freshness = (x: number, y: number): number =>
      x < 0 || y < 0 ? 0 : memories[y * previous.width + x] & FRESH;

    return (y) => {
      const [top, bottom] = [tops[y], bottoms[y]];
      for (let x = 0; x < row.length; x++) {
        const left = lefts[x];
        if (previous.level === window.level) {
          row[x] = left < 0 || top < 0 ? NO_MEMORY : memories[top * previous.width + left];
        } else {
          const right = rights[x];
          row[x] = memoryAfterZoom(
            Math.max(
              freshness(left, top),
              freshness(right, top),
              freshness(left, bottom),
              freshness(right, bottom),
            ),
          );
        }
      }
      return row;
    };
  }
}

/** The length in cells of each block along one axis: the world's last block may be cut short. */
function extentsOf(first: number, count: number, worldLength: number, level: number): Int32Array {
  const side = 1 << level;
  const blocks = Math.ceil(worldLength / side);
  return new Int32Array(count).map((_, index) =>
    Math.min(side, worldLength - ((first + index) % blocks) * side),
  );
}

/** Where a square reaches out of the window, the nearest block inside stands in. */
function heatOf(strengths: Uint16Array, window: BlockWindow): Int32Array {
  const { width, height } = heatSizeOf(window);
  const heat = new Int32Array(width * height);
  const nearest = (squares: number, start: number, length: number): Int32Array =>
    new Int32Array(squares * HEAT_SIDE).map((_, index) =>
      clamp(index - HEAT_SIDE - (start % HEAT_SIDE), 0, length - 1),
    );
  const [columns, rows] = [nearest(width, window.x, window.width), nearest(height, window.y, window.height)];
  for (let y = 0; y < rows.length; y++) {
    const [from, to] = [rows[y] * window.width, (y >> 2) * width];
    for (let x = 0; x < columns.length; x++) heat[to + (x >> 2)] += strengths[from + columns[x]];
  }
  return heat;
}

/** Fills `warmths` for row y of the window, from the 3×3 squares round each block. */
function spreadRow(
  squares: Int32Array,
  across: number,
  window: BlockWindow,
  y: number,
  warmths: Uint8Array,
): void {
  const down = y + (window.y % HEAT_SIDE);
  const [above, middle, below] = SPREAD[down % HEAT_SIDE];
  const first = (down >> 2) * across;
  const column = (index: number): number =>
    above * squares[first + index] +
    middle * squares[first + across + index] +
    below * squares[first + 2 * across + index];
  let [before, own] = [column(0), column(1)];
  for (let square = 2, x = -(window.x % HEAT_SIDE); square < across; square++) {
    const after = column(square);
    for (let place = 0; place < HEAT_SIDE; place++, x++) {
      const weights = SPREAD[place];
      if (x >= 0 && x < warmths.length)
        warmths[x] = (weights[0] * before + weights[1] * own + weights[2] * after) >> 14;
    }
    before = own;
    own = after;
  }
}
