// The board that a world is compared with: where it lies on the world, and what would explain a difference.

import { type BoxedCells, type Differences, differencesOf } from '../../analysis/differences.ts';
import { tooLarge } from '../../base/errors.ts';
import {
  contains,
  intersect,
  moved,
  type Point,
  type Rect,
  relativeTo,
  sameRect,
  sameSize,
  type Size,
} from '../../base/geometry.ts';
import { boundsOfPlaced, type PlacedCells, samePlacedCells } from '../../cells/placed-cells.ts';
import { TILE_PLANE_WORDS } from '../../cells/tiles.ts';
import { applyMovesAtOnce } from '../../cells/transforms.ts';
import { isQuadtree, type Quadtree, treeOf } from '../../cells/tree/quadtree.ts';
import { tileCountOf } from '../../cells/tree/tree-measures.ts';
import { unfolded } from '../../cells/tree/unfolded.ts';
import type { AnyPattern } from '../../formats/pattern.ts';
import { frameOf, isUnbounded, type Topology, unboundedAxesOf } from '../../topology/topology.ts';
import { countOf, formatCount } from '../shell/wording.ts';
import { slipIn } from './slips.ts';

/** Every cell is read for each picture. This is a full world of 16384×16384. */
export const MOST_BYTES = 2 ** 25;

/** Either the differences, or why there are none to show. */
export interface Verdict {
  readonly differences?: Differences;
  readonly remarks: readonly string[];
  /** Whether it is worth offering to swap the board's rows and columns. */
  readonly suggestsTransposing?: boolean;
}

interface Board extends BoxedCells {
  /** Whether it says where its cells are. */
  readonly isPlaced: boolean;
  /** The size of the world that it is all of, with 0 for an endless side. */
  readonly worldSize?: Size;
  /** The box that its file drew, which is a whole world if it happens to be that size. */
  readonly extent?: Size;
}

/** Takes what `Universe.contents` gives. */
export function boxed(contents: PlacedCells | Quadtree | undefined): BoxedCells {
  const bytesOf = (held: PlacedCells | Quadtree): number =>
    isQuadtree(held)
      ? tileCountOf(treeOf(held)) * treeOf(held).planes * TILE_PLANE_WORDS * 4
      : held.cells.byteLength;
  if (!contents || bytesOf(contents) > MOST_BYTES)
    throw tooLarge(
      'There is too much to compare: the limit is a full world of 16384×16384, or less with many states.',
    );
  const { cells, origin } = isQuadtree(contents) ? unfolded(contents) : contents;
  return { cells, origin, box: boundsOfPlaced({ cells, origin }) };
}

function swapped({ width, height }: Size): Size {
  return { width: height, height: width };
}

function transposed({ cells, origin, box, isPlaced, worldSize, extent }: Board): Board {
  return {
    cells: applyMovesAtOnce({ cells, size: { width: 0, height: 0 } }, ['transpose']).cells,
    origin: { x: origin.y, y: origin.x },
    box: box && { x: box.y, y: box.x, ...swapped(box) },
    isPlaced,
    worldSize: worldSize && swapped(worldSize),
    extent: extent && swapped(extent),
  };
}

function shifted({ cells, origin, box }: BoxedCells, shift: Point): BoxedCells {
  return { cells, origin: moved(origin, shift), box: box && moved(box, shift) };
}

function rowsAndColumns({ width, height }: Size, isEndless: Record<'x' | 'y', boolean>): string {
  const rows = isEndless.y ? [] : [countOf(height, 'row')];
  return [...rows, ...(isEndless.x ? [] : [countOf(width, 'column')])].join(' and ');
}

function sizeMismatch({ worldSize: size }: Board, world: Topology): string | undefined {
  if (!size) return undefined;
  const unbounded = unboundedAxesOf(world);
  const isFree = { x: unbounded.x || size.width === 0, y: unbounded.y || size.height === 0 };
  if ((isFree.x || size.width === world.size.width) && (isFree.y || size.height === world.size.height))
    return undefined;
  return `The sizes differ: the file has ${rowsAndColumns(size, isFree)}, and the world ${rowsAndColumns(world.size, isFree)}.`;
}

/** A board with no position is tried where it would open, and with each corner of its box on that of the world's life. */
function shiftsToTry(board: Board, life: Rect | undefined, world: Topology): Point[] {
  const { box, isPlaced, worldSize, extent } = board;
  const isWhole = worldSize !== undefined || (extent !== undefined && sameSize(extent, world.size));
  const unbounded = unboundedAxesOf(world);
  const along = (axis: 'x' | 'y', side: keyof Size): number[] => {
    if (isPlaced || !box || !life || (isWhole && !unbounded[axis])) return [0];
    const toStart = life[axis] - box[axis];
    return [...new Set([toStart, toStart + life[side] - box[side]])];
  };
  const onCorners = along('y', 'height').flatMap((y) => along('x', 'width').map((x) => ({ x, y })));
  const mayStay = box && life && intersect(box, life) && !onCorners.some(({ x, y }) => x === 0 && y === 0);
  return mayStay ? [{ x: 0, y: 0 }, ...onCorners] : onCorners;
}

function inWords({ x, y }: Point): string {
  const across = x === 0 ? [] : [`${formatCount(Math.abs(x))} ${x < 0 ? 'left' : 'right'}`];
  return [...across, ...(y === 0 ? [] : [`${formatCount(Math.abs(y))} ${y < 0 ? 'up' : 'down'}`])].join(
    ' and ',
  );
}

function lay(board: Board, here: BoxedCells, world: Topology): Verdict {
  const mismatch = sizeMismatch(board, world);
  if (mismatch) return { remarks: [mismatch] };
  const [best] = shiftsToTry(board, here.box, world)
    .filter((shift) => !board.box || contains(frameOf(world), moved(board.box, shift)))
    .map((shift) => ({ shift, differences: differencesOf(here, shifted(board, shift)) }))
    .sort((a, b) => a.differences.total - b.differences.total);
  if (!best) return { remarks: ['The other board has cells beyond the edges of this world.'] };
  const { shift, differences } = best;
  if (shift.x !== 0 || shift.y !== 0)
    return { differences, remarks: ['The file gives no position, so it is laid where it fits best.'] };
  if (differences.total === 0 || !here.box || !board.box || !sameSize(here.box, board.box))
    return { differences, remarks: [] };
  const offset = relativeTo(board.box, here.box);
  const isMoved = samePlacedCells(here, shifted(board, offset));
  return { differences, remarks: isMoved ? [`The world has the same cells, moved ${inWords(offset)}.`] : [] };
}

export class OtherBoard {
  #board: Board;
  #transposed: Board | undefined;
  readonly #isFile: boolean;

  static pinned(cells: BoxedCells): OtherBoard {
    return new OtherBoard({ ...cells, isPlaced: true }, false);
  }

  static ofFile(pattern: AnyPattern): OtherBoard {
    const extent = 'tree' in pattern ? undefined : pattern.extent;
    const worldSize = pattern.grid ?? (pattern.isMatrix ? extent : undefined);
    const cells = boxed('tree' in pattern ? pattern.tree : pattern);
    return new OtherBoard({ ...cells, isPlaced: pattern.positioned, worldSize, extent }, true);
  }

  private constructor(board: Board, isFile: boolean) {
    this.#board = board;
    this.#isFile = isFile;
  }

  transpose(): void {
    [this.#board, this.#transposed] = [this.#transposed ?? transposed(this.#board), this.#board];
  }

  /** Rows taken for columns is the commonest slip in a program, so a file that does not match is tried that way too. */
  compare(here: BoxedCells, world: Topology): Verdict {
    const verdict = lay(this.#board, here, world);
    const mayHaveSlipped = this.#isFile && !isUnbounded(world) && verdict.remarks.length === 0;
    const slip = mayHaveSlipped && slipIn(this.#board, here, verdict.differences!, frameOf(world));
    if (slip) return { ...verdict, remarks: [slip] };
    const counts = verdict.differences?.counts;
    const isHopeless = counts && counts.onlyHere !== counts.onlyThere;
    if (!this.#isFile || verdict.differences?.total === 0 || isHopeless) return verdict;
    const turned = (this.#transposed ??= transposed(this.#board));
    // Transposing moves a board that has a position, perhaps out of reach.
    if (turned.isPlaced && turned.box && here.box && !sameRect(turned.box, here.box)) return verdict;
    const { differences } = lay(turned, here, world);
    if (!differences || (counts && differences.total > 0)) return verdict;
    const hint = `It ${differences.total === 0 ? 'matches' : 'would fit'} when transposed, with its rows as columns.`;
    return { ...verdict, remarks: [...verdict.remarks, hint], suggestsTransposing: true };
  }
}
