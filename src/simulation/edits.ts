import { lowBits } from '../base/bits.ts';
import { enclosing, intersect, type Point, type Rect, relativeTo } from '../base/geometry.ts';
import { createYielder, type TaskControl } from '../base/tasks.ts';
import { CellMap } from '../cells/cell-map.ts';
import type { Stamping } from '../cells/clip.ts';
import { PackedCells } from '../cells/packed-cells.ts';
import { boundsOfPlaced, type PlacedCells } from '../cells/placed-cells.ts';
import {
  flipBits,
  isEmptyTile,
  occupiedWord,
  type Tile,
  TILE_PLANE_WORDS,
  TILE_ROW_WORDS,
  tileRect,
} from '../cells/tiles.ts';
import { splitAtSeams } from '../topology/regions.ts';
import { isUnbounded } from '../topology/topology.ts';
import { paintRuns, placeClip } from '../topology/transfer.ts';
import { readRegion, tilesThatMatter } from '../world/reading.ts';
import type { CellWindow, Universe, WindowNeeds } from '../world/universe.ts';
import type { Change } from './history/journal.ts';
import type { UndoNote } from './history/undo-stack.ts';
import type { Parts } from './parts.ts';
import { checkStates } from './start/placement.ts';

const RUNS_BETWEEN_YIELDS = 256;

/** An edit as data. Its parts are applied in this order, and all may cross the seams. */
export interface Edit {
  /** Rectangles to empty. */
  readonly clear?: readonly Rect[];
  /** Runs of cells, each one row high, to put in one state. */
  readonly paint?: { readonly runs: readonly Rect[]; readonly state: number };
  /** Each covers those before it, wherever it has cells. */
  readonly stamp?: readonly Stamping[];
}

export function editOfCell({ x, y }: Point, state: number): Edit {
  return { paint: { runs: [{ x, y, width: 1, height: 1 }], state } };
}

function needsOf({ clear = [], paint, stamp = [] }: Edit): WindowNeeds {
  const around = (boxes: readonly Rect[]): Rect | undefined =>
    boxes.length > 0 ? boxes.reduce(enclosing) : undefined;
  const stamped = stamp.flatMap(({ cells, corner }) => boundsOfPlaced({ cells, origin: corner }) ?? []);
  const runs = paint?.runs ?? [];
  return paint?.state
    ? { reads: around(clear), draws: around([...runs, ...stamped]) }
    : { reads: around([...clear, ...runs]), draws: around(stamped) };
}

/** The cells that an edit sets, as they lie in a window, from the lowest layer up. Those of `erased` become empty. */
async function layersOf(
  { paint, stamp = [] }: Edit,
  grid: CellWindow,
): Promise<{ erased: CellMap; drawn: CellMap[] }> {
  const painted = new CellMap();
  const yieldIfDue = createYielder();
  for (let at = 0; paint && at < paint.runs.length; at += RUNS_BETWEEN_YIELDS) {
    const runs = paint.runs.slice(at, at + RUNS_BETWEEN_YIELDS).map((run) => relativeTo(grid.origin, run));
    paintRuns(grid, runs, paint.state || 1, painted);
    await yieldIfDue(0);
  }
  const drawn = paint?.state ? [painted] : [];
  for (const clip of stamp) drawn.push(await placeClip(grid, clip, relativeTo(grid.origin, clip.corner)));
  return { erased: paint?.state ? new CellMap() : painted, drawn };
}

/** The cells of a tile whose old state goes. */
function replacedIn(key: number, rects: readonly Rect[], map: CellMap): Uint32Array {
  const mask = new Uint32Array(TILE_PLANE_WORDS);
  const tile = tileRect(key);
  for (const part of rects.flatMap((rect) => intersect(rect, tile) ?? [])) {
    for (let word = 0; word < TILE_ROW_WORDS; word++) {
      const left = part.x - tile.x - 32 * word;
      const bits = lowBits(left + part.width) & ~lowBits(left);
      for (let y = part.y - tile.y; y < part.y - tile.y + part.height; y++)
        mask[y * TILE_ROW_WORDS + word] |= bits;
    }
  }
  const cells = map.tiles.get(key);
  for (let index = 0; cells && index < TILE_PLANE_WORDS; index++) mask[index] |= occupiedWord(cells, index);
  return mask;
}

function cover(tile: Tile, replaced: Uint32Array, cells?: Tile): void {
  for (let index = 0; index < tile.length; index++) tile[index] &= ~replaced[index % TILE_PLANE_WORDS];
  if (cells) flipBits(tile, cells);
}

/** The bits that an edit would flip. Only the tiles that it touches are read. */
export async function flipsFor(edit: Edit, world: Universe, control?: TaskControl): Promise<PlacedCells> {
  const grid = await world.window(isUnbounded(world.setup) ? needsOf(edit) : undefined);
  const { erased, drawn } = await layersOf(edit, grid);
  for (const layer of drawn) checkStates(layer, grid.rule);
  const cleared = (edit.clear ?? []).map((rect) => relativeTo(grid.origin, rect));
  const rects = cleared.flatMap((rect) => splitAtSeams(grid, rect)).map(({ inWorld }) => inWorld);
  const keys = new Set([
    ...(await tilesThatMatter(grid, cleared)),
    ...[erased, ...drawn].flatMap(({ tiles }) => [...tiles.keys()]),
  ]);
  const flips = await grid.readTiles([...keys]);
  const yieldIfDue = createYielder(control);
  let done = 0;
  for (const [key, tile] of flips.tiles) {
    const after = tile.slice();
    if (rects.length > 0 || erased.tiles.has(key)) cover(after, replacedIn(key, rects, erased));
    for (const layer of drawn) cover(after, replacedIn(key, [], layer), layer.tiles.get(key));
    flipBits(tile, after);
    if (isEmptyTile(tile)) flips.tiles.delete(key);
    await yieldIfDue(++done / keys.size);
  }
  return { origin: grid.origin, cells: flips };
}

export type EditMaker = (
  read: (rect: Rect) => Promise<CellMap>,
  control: TaskControl,
) => Edit | Promise<Edit>;

type Needs = Parts<'world' | 'history' | 'scheduler' | 'announce'>;

export interface EditOptions extends Partial<UndoNote> {
  readonly signal?: AbortSignal;
  /** Called before listeners hear of the edit, with its entry in history. An edit that changed no cell has none. */
  readonly onMade?: (change: Change | undefined) => void;
}

/** Changes to single cells and regions. Each is made when its turn comes, so it sees the world's true size. */
export class WorldEditor {
  readonly #parts: Needs;
  #waiting = 0;

  constructor(parts: Needs) {
    this.#parts = parts;
  }

  /** Whether an edit has been asked for that is not yet in history, and so cannot be saved. */
  get isBusy(): boolean {
    return this.#waiting > 0;
  }

  /** `make` can read cells before they move on. Edits of one `group` in a row are undone together. */
  async apply(
    make: EditMaker,
    { label = 'the edit', group, signal, onMade }: EditOptions = {},
  ): Promise<void> {
    const { world, history, scheduler, announce } = this.#parts;
    this.#waiting++;
    try {
      await scheduler.runTask({ label: 'Editing', signal }, async (control) => {
        const { cells, origin } = await flipsFor(
          await make((rect) => readRegion(world, rect), control),
          world,
          control,
        );
        if (cells.tiles.size === 0) return onMade?.(undefined);
        await history.record({ setup: world.setup, flips: new PackedCells(cells), origin }, { label, group });
        onMade?.(history.head.change);
        announce({ cause: 'edit' });
      });
    } finally {
      this.#waiting--;
    }
  }

  /** Work towards an edit that is not made yet, such as a stamp's phase. It shows its progress, and can be cancelled. */
  prepare<T>(label: string, work: (control: TaskControl) => Promise<T>): Promise<T> {
    return this.#parts.scheduler.runTask({ label }, work);
  }

  /** Puts the cell in that state or, if it is in it already, empties it. */
  toggle(cell: Point, state = 1): Promise<void> {
    return this.apply(async (read) =>
      editOfCell(cell, (await read({ ...cell, width: 1, height: 1 })).get(0, 0) === state ? 0 : state),
    );
  }
}
