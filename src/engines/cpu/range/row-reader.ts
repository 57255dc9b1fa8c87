import { intersect, type Rect } from '../../../base/geometry.ts';
import { TILE_SIDE } from '../../../cells/tiles.ts';
import { inverseOf, type Isometry, mapCell } from '../../../topology/isometry.ts';
import { copiesUnder } from '../../../topology/tiling.ts';
import type { Topology } from '../../../topology/topology.ts';
import { bitOf, type CellMemory } from '../cell-memory.ts';
import { TILE_LINES } from '../layout-kernels.ts';
import { ALIGNED_LINE, chunksFor, LINES_IN, LONGEST_ROW, type Workspace } from './workspace.ts';

/** What of a rectangle lies in one copy of the world, counted from the rectangle's corner. */
class Part {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
  /** The cell of the world at its corner. */
  readonly x: number;
  readonly y: number;
  readonly isTransposed: boolean;
  /** Which way the world's coordinates run along its rows and down its columns: 1 or -1. */
  readonly along: number;
  readonly down: number;
  /** The top of the row of tiles that is in the workspace. */
  copiedTop = -1;

  /** Numbers are made integers here, since arithmetic on floats would cost as much as a row's kernels. */
  constructor(part: Rect, whole: Rect, toWorld: Isometry) {
    const { x, y } = mapCell(toWorld, part);
    [this.left, this.top, this.width, this.height, this.x, this.y] = Int32Array.of(
      part.x - whole.x,
      part.y - whole.y,
      part.width,
      part.height,
      x,
      y,
    );
    this.isTransposed = toWorld.xx === 0;
    this.along = (toWorld.xx + toWorld.yx) | 0;
    this.down = (toWorld.xy + toWorld.yy) | 0;
  }
}

/** Reads the front buffer under a rectangle, which may reach any distance beyond the world's edges. */
export class RowReader {
  readonly #cells: CellMemory;
  readonly #world: Uint8Array;
  readonly #workspace: Workspace;
  readonly #width: number;
  /** From left to right, so that each covers the overrun of the one before. */
  readonly #parts: Part[];

  constructor(cells: CellMemory, topology: Topology, rect: Rect, workspace: Workspace) {
    this.#cells = cells;
    this.#world = new Uint8Array(cells.memory.buffer);
    this.#workspace = workspace;
    this.#width = rect.width | 0;
    this.#parts = copiesUnder(topology, rect)
      .flatMap(({ frame, fromWorld }) => {
        const part = intersect(frame, rect);
        return part ? new Part(part, rect, inverseOf(fromWorld)) : [];
      })
      .sort((a, b) => a.left - b.left);
  }

  /** Puts the live cells of one of the rectangle's rows at an address in the workspace. Read them from the top down. */
  read(row: number, address: number): void {
    const { bytes } = this.#workspace;
    let filled = 0;
    for (const part of this.#parts) {
      if (row < part.top || row >= part.top + part.height) continue;
      // Beyond a wall there are no parts.
      if (part.left > filled) bytes.fill(0, address + filled, address + part.left);
      filled = part.left + part.width;
      const moved = ((row - part.top) * part.down) | 0;
      if (part.isTransposed) this.#readColumn(part, part.x + moved, address + part.left);
      else this.#readRow(part, part.y + moved, address + part.left);
    }
    if (filled < this.#width) bytes.fill(0, address + filled, address + this.#width);
  }

  #readRow(part: Part, y: number, address: number): void {
    const top = y - (y % TILE_SIDE);
    if (top !== part.copiedTop) this.#copyLines(part, top);
    const line = LINES_IN + (y % TILE_LINES) * LONGEST_ROW + part.left;
    this.#workspace.pickRow(address, line, 1 << bitOf(y), chunksFor(part.width));
  }

  /** Across a sphere's seam, a row is one of the world's columns. */
  #readColumn({ width, y, along }: Part, x: number, address: number): void {
    const [cells, { bytes }] = [this.#cells, this.#workspace];
    for (let index = 0; index < width; index++, y += along)
      bytes[address + index] = -((this.#world[cells.front + cells.offsetOf(y) + x] >> bitOf(y)) & 1);
  }

  /** Brings the part's share of a row of tiles into the workspace, where each line serves eight rows. */
  #copyLines(part: Part, top: number): void {
    const [cells, { bytes }, { x, left, width, along }] = [this.#cells, this.#workspace, part];
    for (let line = 0; line < TILE_LINES; line++) {
      const source = cells.front + cells.offsetOf(top + line) + (along < 0 ? x - width + 1 : x);
      const target = LINES_IN + line * LONGEST_ROW + left;
      // Shared memory is copied a byte at a time, unless both ends are aligned alike.
      const early = source % 8;
      bytes.set(this.#world.subarray(source - early, source + width), ALIGNED_LINE);
      bytes.copyWithin(target, ALIGNED_LINE + early, ALIGNED_LINE + early + width);
      if (along < 0) bytes.subarray(target, target + width).reverse();
    }
    part.copiedTop = top;
  }
}
