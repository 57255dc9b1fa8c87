// Writes a tree's squares from the bottom up. Equal cells give the same file, however their tree was made.

import { planesOf, TILE_LEVEL } from '../../cells/tiles.ts';
import { type Gradual, levelToHold } from '../../cells/tree/assembly.ts';
import {
  LEAF_LEVEL,
  leafCountOf,
  type Quadtree,
  QuadtreeMaker,
  type Square,
  treeOf,
} from '../../cells/tree/quadtree.ts';
import { boundsOfTree } from '../../cells/tree/tree-measures.ts';
import { looseTilesOf, planting, squareHolding } from '../../cells/tree/tree-tiles.ts';
import { MAX_MACROCELL_NODES } from '../limits.ts';
import type { AnyPattern, Pattern } from '../pattern.ts';
import type { PatternStats } from '../writing/pattern-stats.ts';
import {
  type Chunk,
  infoLines,
  ruleToWrite,
  usesStates,
  type WarnUnreadable,
  type Writer,
} from '../writing/writer.ts';
import { DRAWING_LEVEL, DRAWING_SIDE } from './file-nodes.ts';
import { NodeLines } from './node-lines.ts';

const PIECE_LENGTH = 1 << 16;
const SQUARES_BETWEEN_PAUSES = 4096;

function* quadtreeOfCells(pattern: Pattern): Generator<Chunk, Quadtree> {
  const planes = [...pattern.cells.tiles.values()].reduce((most, tile) => Math.max(most, planesOf(tile)), 1);
  const maker = new QuadtreeMaker(planes);
  const work = planting(looseTilesOf(pattern), maker);
  for (let step = work.next(); ; step = work.next()) {
    if (step.done) return maker.finish(step.value);
    yield ['', 0];
  }
}

/** Pauses whenever there is a piece of text to take. */
function* addNodes(quadtree: Quadtree, lines: NodeLines): Gradual<void> {
  const tree = treeOf(quadtree);
  const bounds = boundsOfTree(tree);
  if (!bounds) return;
  const leafCount = leafCountOf(quadtree);
  const nodes = new Int32Array(leafCount + 1 + quadtree.branches.length / 4);
  let done = 0;
  let doneAtPause = 0;
  const nodeOf = (square: Square, level: number): number => {
    if (square === 0 || nodes[leafCount + square] !== 0) return nodes[leafCount + square];
    done++;
    return (nodes[leafCount + square] =
      level === LEAF_LEVEL
        ? lines.partOfLeaf(tree.rows(square), LEAF_LEVEL, 0, 0)
        : lines.branch(
            level,
            nodeOf(tree.quarter(square, 0), level - 1),
            nodeOf(tree.quarter(square, 1), level - 1),
            nodeOf(tree.quarter(square, 2), level - 1),
            nodeOf(tree.quarter(square, 3), level - 1),
          ));
  };
  function* add(square: Square, level: number): Gradual<number> {
    if (square !== 0 && level > TILE_LEVEL && nodes[leafCount + square] === 0)
      for (let index = 0; index < 4; index++) yield* add(tree.quarter(square, index), level - 1);
    const node = nodeOf(square, level);
    if (lines.length >= PIECE_LENGTH || done - doneAtPause >= SQUARES_BETWEEN_PAUSES)
      yield (doneAtPause = done) / nodes.length;
    return node;
  }

  const first = squareHolding(bounds, 0);
  const across = levelToHold(first.x, first.x + bounds.width - 1n, 0, LEAF_LEVEL);
  const rootLevel = levelToHold(first.y, first.y + bounds.height - 1n, 0, across);
  const quarters: number[] = [];
  for (let index = 0; index < 4; index++) {
    // The smallest root is made of the squares that touch the centre.
    let square = tree.quarter(tree.root, index);
    for (let level = tree.level - 1; level >= rootLevel && level > LEAF_LEVEL; level--)
      square = tree.quarter(square, 3 - index);
    if (rootLevel > LEAF_LEVEL || square === 0) quarters.push(yield* add(square, rootLevel - 1));
    else {
      const inner = { x: index & 1 ? 0 : DRAWING_SIDE, y: index & 2 ? 0 : DRAWING_SIDE };
      quarters.push(lines.partOfLeaf(tree.rows(square), DRAWING_LEVEL, inner.x, inner.y));
    }
  }
  lines.branch(rootLevel, quarters[0], quarters[1], quarters[2], quarters[3]);
}

function* write(pattern: AnyPattern, stats: PatternStats, warnUnreadable: WarnUnreadable): Generator<Chunk> {
  const { generation } = pattern;
  const rule = ruleToWrite(pattern, stats);
  const settings = (rule && `#R ${rule}\n`) + (generation > 0 ? `#G ${generation}\n` : '');
  yield [`[M2] (torus-life)\n${settings}${infoLines(pattern.info, '#N ', '#O ', '#C ')}`, 0];
  const quadtree = 'tree' in pattern ? pattern.tree : yield* quadtreeOfCells(pattern);
  const lines = new NodeLines(usesStates(pattern, stats));
  for (const share of addNodes(quadtree, lines)) yield [lines.take(), share];
  if (lines.count > MAX_MACROCELL_NODES) warnUnreadable(`${MAX_MACROCELL_NODES} nodes`);
  yield [lines.take(), 1];
}

export const macrocellWriter: Writer<AnyPattern> = { leastLength: () => 0, write };
