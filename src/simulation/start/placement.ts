import { CellMap } from '../../cells/cell-map.ts';
import { addGradually } from '../../cells/clip.ts';
import type { PlacedCells } from '../../cells/placed-cells.ts';
import { isQuadtree, type Quadtree, treeOf } from '../../cells/tree/quadtree.ts';
import { boundsOfTree, highestStateOf, plainRect } from '../../cells/tree/tree-measures.ts';
import { hasCode, LifeError, tooLarge } from '../../base/errors.ts';
import { formatSize, MAX_SIDE, type Rect, type Size } from '../../base/geometry.ts';
import type { AnyPattern, Pattern, TreePattern } from '../../formats/pattern.ts';
import { unfoldedPattern } from '../../formats/unfolded-pattern.ts';
import type { Rule } from '../../rules/rule.ts';
import { sizeToHold } from '../../topology/check-topology.ts';
import { centred, FURTHEST, unboundedAxesOf } from '../../topology/topology.ts';
import type { WorldSetup } from '../../world/universe.ts';
import type { Ground } from './choices.ts';

/** A world grows up to this side to keep a pattern where its file put it. Farther out, it is centred instead. */
const LARGEST_SIDE_FOR_POSITION = 16384;

export interface Placement {
  readonly setup: WorldSetup;
  readonly contents: PlacedCells | Quadtree;
  /** Where the cells are in the world, if there are any. */
  readonly box: Rect | undefined;
  readonly warnings: readonly string[];
}

/** Along one axis: the world's side, and the pattern's start. */
interface Fit {
  readonly side: number;
  readonly start: number;
}

/** The shortest world side that holds cells from `start`, in Golly's coordinates. */
function sideToHold(start: number, length: number): number {
  return Math.max(-2 * start, 2 * (start + length) - 1);
}

/** A power of two with some room round the pattern. */
export function roomySide(needed: number): number {
  return Math.min(MAX_SIDE, 2 ** Math.ceil(Math.log2(needed * 1.125)));
}

/** Picks a world's side and a pattern's start along one axis. `asked` is 0 when the side is free. */
function fitAlong(start: number, length: number, asked: number, least: number): Fit {
  const needed = sideToHold(start, length);
  const side = asked || least;
  if (needed <= side) return { side, start };
  const mayGrowTo = Math.max(LARGEST_SIDE_FOR_POSITION, roomySide(length));
  if (!asked && needed <= mayGrowTo) return { side: roomySide(needed), start };
  return { side: asked || (length <= side ? side : roomySide(length)), start: -Math.floor(length / 2) };
}

export function checkStates(cells: CellMap | Quadtree, rule: Rule): void {
  const highest = isQuadtree(cells) ? highestStateOf(cells) : cells.highestState();
  if (highest < rule.states) return;
  const message = `The pattern has cells in state ${highest}, but the rule ${rule.name} has only states 0 to ${rule.states - 1}.`;
  throw new LifeError('invalid-pattern', message);
}

/** Settles the sides that the ground leaves free, and where the pattern goes. */
export async function placePattern(
  pattern: AnyPattern,
  rule: Rule,
  ground: Ground,
  signal?: AbortSignal,
): Promise<Placement> {
  if (!('tree' in pattern)) return placeCells(pattern, rule, ground, signal);
  const { x, y } = unboundedAxesOf(ground);
  return x && y
    ? placeTree(pattern, rule, ground)
    : placeCells(unfoldedForEdges(pattern), rule, ground, signal);
}

/** On the open plane a tree stays as it is, and where it is. */
function placeTree({ tree, warnings }: TreePattern, rule: Rule, { edges }: Ground): Placement {
  checkStates(tree, rule);
  const bounds = boundsOfTree(treeOf(tree));
  const setup = centred({ size: { width: MAX_SIDE, height: MAX_SIDE }, rule, edges });
  return { setup, contents: tree, box: bounds && plainRect(bounds), warnings };
}

function unfoldedForEdges(pattern: TreePattern): Pattern {
  try {
    return unfoldedPattern(pattern);
  } catch (cause) {
    if (!hasCode(cause, 'too-large')) throw cause;
    throw tooLarge(`${cause.message} Only the open plane has no such limit.`, { cause });
  }
}

async function placeCells(
  pattern: Pattern,
  rule: Rule,
  ground: Ground,
  signal?: AbortSignal,
): Promise<Placement> {
  checkStates(pattern.cells, rule);
  const { edges, least } = ground;
  const unbounded = unboundedAxesOf({ edges });
  const asked: Size = ground.size ?? { width: 0, height: 0 };
  const bounds = pattern.cells.bounds();
  const { x, y, width, height } = bounds ?? {
    x: -pattern.origin.x,
    y: -pattern.origin.y,
    width: 0,
    height: 0,
  };
  const wanted = { x: pattern.origin.x + x, y: pattern.origin.y + y };
  const fitFor = (axis: 'x' | 'y', side: keyof Size, length: number): Fit => {
    if (!unbounded[axis]) return fitAlong(wanted[axis], length, asked[side], least[side]);
    return {
      side: MAX_SIDE,
      start: Math.abs(wanted[axis]) > FURTHEST ? 0 - Math.floor(length / 2) : wanted[axis],
    };
  };
  const across = fitFor('x', 'width', width);
  const down = fitFor('y', 'height', height);
  const fitted = { width: across.side, height: down.side };
  const size = asked.width || asked.height ? fitted : sizeToHold({ size: fitted, edges });
  if (width > size.width || height > size.height) {
    const sizes = `The pattern is ${formatSize({ width, height })}, which does not fit a ${formatSize(size)} world.`;
    throw tooLarge(`${sizes} Ask for a larger size.`);
  }

  const warnings = [...pattern.warnings, ...(ground.notice ? [ground.notice] : [])];
  if (pattern.positioned && (across.start !== wanted.x || down.start !== wanted.y)) {
    warnings.push(
      `The pattern's position (${wanted.x}, ${wanted.y}) does not fit the world, so it was moved to the middle.`,
    );
  }
  const setup = centred({ size, rule, edges });
  const box = { x: across.start, y: down.start, width, height };
  // Along an endless side the cells stay as they are in their map, and need not be copied.
  const origin = { x: unbounded.x ? box.x - x : setup.corner.x, y: unbounded.y ? box.y - y : setup.corner.y };
  const shift = { x: box.x - x - origin.x, y: box.y - y - origin.y };
  const cells =
    shift.x === 0 && shift.y === 0
      ? pattern.cells
      : await addGradually(new CellMap(), pattern.cells, shift, { signal });
  return { setup, contents: { origin, cells }, box: bounds && box, warnings };
}
