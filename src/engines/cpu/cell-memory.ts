import { lowBits } from '../../base/bits.ts';
import { tooLarge } from '../../base/errors.ts';
import { clamp, type Size } from '../../base/geometry.ts';
import {
  sizeInTiles,
  TILE_LEVEL,
  TILE_PLANE_WORDS,
  TILE_ROW_WORDS,
  TILE_SIDE,
  tileRect,
} from '../../cells/tiles.ts';
import { copyCapacityFor } from '../tiled/copy-capacity.ts';
import { type Convert, FROM_PACKED, TILE_LINES, TO_PACKED } from './layout-kernels.ts';
import { LOOKAHEAD_SCRATCH_BYTES } from './lookahead-kernels.ts';
import { instantiate, MOST_PAGES, PAGE_BYTES, VECTOR_BYTES } from './wasm.ts';

const TILE_PLANE_BYTES = 4 * TILE_PLANE_WORDS;
/** What different threads write is kept this far apart, so that it is in different lines of their caches. */
const CACHE_LINE_BYTES = 128;
/** Enough for a kernel's masks and results. */
const SCRATCH_BYTES = 2048;

/** What another thread needs to see the same cells. */
export interface SharedCells {
  readonly size: Size;
  readonly planes: number;
  readonly seats: number;
  readonly memory: WebAssembly.Memory;
}

function allocate(bytes: number, shared: boolean): WebAssembly.Memory {
  const pages = Math.ceil(bytes / PAGE_BYTES);
  if (pages > MOST_PAGES) throw tooLarge('WebAssembly addresses at most 4 GiB.');
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared });
  } catch (cause) {
    throw tooLarge('There is not enough memory.', { cause });
  }
}

/**
 * The two ping-pong buffers, in WebAssembly memory.
 *
 * A CPU loads from any byte for nothing, but pays for every shift. So here cells that are side by side are in
 * neighbouring bytes, and a byte's eight bits are eight rows of a tile, 32 apart. A row of tiles is then 32 lines of
 * bytes, in which every neighbour of a cell is the same bit of another byte. A spare line above and below, and a
 * spare byte at each end, are filled by `Margins`, so that the step kernel knows nothing of edges.
 */
export class CellMemory {
  readonly memory: WebAssembly.Memory;
  readonly size: Size;
  readonly planes: number;
  /** How many threads may work on it. Each has scratch memory of its own, at its seat. */
  readonly seats: number;
  readonly scratch: Readonly<Record<'measure' | 'mend' | 'lookahead', number>>;
  /** The density pyramid: a population and a hash for each tile, and a count for each block. */
  readonly tileStats: Uint32Array;
  readonly blockCounts: Uint16Array;
  readonly lineBytes: number;
  readonly planeBytes: number;
  /** One tile in the usual packed form, on its way in or out. */
  readonly tile: Int32Array;
  /** The address of each buffer's cell (0, 0). */
  front: number;
  back: number;
  /** The address of the slots of `CpuTileCopies`. The system commits that memory only when it is used. */
  readonly slots: number;
  readonly slotCount: number;
  /** Lines for the rows beyond the world: one that stays empty, for a dead edge, and two for `EdgeGatherer`. */
  readonly spareLines: Readonly<Record<'empty' | 'above' | 'below', number>>;
  /** Something that may be ahead of the front buffer. Call `flush` before reading that, and `drop` before changing it. */
  standIn: { flush(): void; drop(): void } | undefined;
  readonly #toPacked: Convert;
  readonly #fromPacked: Convert;

  /** With a `view`, it is another thread's look at a memory that is there already. */
  constructor(
    size: Size,
    planes: number,
    seats: number = 1,
    view?: { memory: WebAssembly.Memory; seat: number },
  ) {
    const tiles = sizeInTiles(size);
    const tileCount = tiles.width * tiles.height;
    this.size = size;
    this.planes = planes;
    this.seats = seats;
    this.lineBytes = tiles.width * TILE_SIDE + 2 * VECTOR_BYTES;
    this.planeBytes = this.lineBytes * tiles.height * (TILE_LINES + 2);

    let end = 0;
    function take(bytes: number): number {
      const start = end;
      end += CACHE_LINE_BYTES * Math.ceil(bytes / CACHE_LINE_BYTES);
      return start;
    }
    const takeLine = (): number => take(this.lineBytes + VECTOR_BYTES) + VECTOR_BYTES;
    const own = Array.from({ length: seats }, () => ({
      tile: take(planes * TILE_PLANE_BYTES),
      scratch: {
        measure: take(SCRATCH_BYTES),
        mend: take(SCRATCH_BYTES),
        lookahead: take(LOOKAHEAD_SCRATCH_BYTES),
      },
      spareLines: { empty: takeLine(), above: takeLine(), below: takeLine() },
    }))[view?.seat ?? 0];
    const [tileStats, blockCounts] = [take(8 * tileCount), take(2 * tileCount * TILE_ROW_WORDS ** 2)];
    // The first row of tiles has a spare line above it.
    this.front = take(2 * planes * this.planeBytes + VECTOR_BYTES) + VECTOR_BYTES + this.lineBytes;
    this.back = this.front + planes * this.planeBytes;
    this.slots = end;
    const slotsThatFit = Math.floor((MOST_PAGES * PAGE_BYTES - this.slots) / (planes * TILE_PLANE_BYTES));
    this.slotCount = clamp(slotsThatFit, 0, copyCapacityFor(size, planes));
    this.memory =
      view?.memory ?? allocate(this.slots + this.slotCount * planes * TILE_PLANE_BYTES, seats > 1);

    const { buffer } = this.memory;
    this.scratch = own.scratch;
    this.spareLines = own.spareLines;
    this.tile = new Int32Array(buffer, own.tile, planes * TILE_PLANE_WORDS);
    this.tileStats = new Uint32Array(buffer, tileStats, 2 * tileCount);
    this.blockCounts = new Uint16Array(buffer, blockCounts, tileCount * TILE_ROW_WORDS ** 2);
    this.#toPacked = instantiate(TO_PACKED, this.memory);
    this.#fromPacked = instantiate(FROM_PACKED, this.memory);
  }

  get shared(): SharedCells {
    const { size, planes, seats, memory } = this;
    return { size, planes, seats, memory };
  }

  swap(): void {
    [this.front, this.back] = [this.back, this.front];
  }

  /** How far into a buffer the line that holds row y begins. */
  offsetOf(y: number): number {
    return ((y >> TILE_LEVEL) * (TILE_LINES + 2) + (y % TILE_LINES)) * this.lineBytes;
  }

  /** Copies a tile of the front buffer to `tile`, less the junk that the kernel leaves outside the world. */
  readTile(key: number): Int32Array {
    this.#convert(this.#toPacked, key);
    const corner = tileRect(key);
    const [width, height] = [this.size.width - corner.x, this.size.height - corner.y];
    if (width >= TILE_SIDE && height >= TILE_SIDE) return this.tile;
    for (let index = 0; index < this.tile.length; index++) {
      const isAboveEdge = index % TILE_PLANE_WORDS < height * TILE_ROW_WORDS;
      this.tile[index] &= isAboveEdge ? lowBits(width - 32 * (index % TILE_ROW_WORDS)) : 0;
    }
    return this.tile;
  }

  /** Copies `tile` into the front buffer. */
  writeTile(key: number): void {
    this.#convert(this.#fromPacked, key);
  }

  #convert(convert: Convert, key: number): void {
    const { x, y } = tileRect(key);
    for (let plane = 0; plane < this.planes; plane++) {
      const line = this.front + plane * this.planeBytes + this.offsetOf(y) + x;
      convert(line, this.tile.byteOffset + plane * TILE_PLANE_BYTES, this.lineBytes, TILE_LINES);
    }
  }
}

/** Where one bit plane of the front buffer is. A `CellMemory` is itself its plane 0. */
export type BitPlane = Readonly<
  Pick<CellMemory, 'memory' | 'size' | 'lineBytes' | 'spareLines' | 'front' | 'offsetOf'>
>;

export function planeOf(cells: CellMemory, plane: number): BitPlane {
  const { memory, size, lineBytes, spareLines } = cells;
  return {
    memory,
    size,
    lineBytes,
    spareLines,
    offsetOf: (y) => cells.offsetOf(y),
    get front(): number {
      return cells.front + plane * cells.planeBytes;
    },
  };
}

/** Which bit of its line's bytes holds row y. */
export function bitOf(y: number): number {
  return (y % TILE_SIDE) >> 5;
}
