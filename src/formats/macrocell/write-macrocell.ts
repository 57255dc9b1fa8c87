// Writes the quadtree from the bottom up: each block of up to 256×256 cells, and then the levels above them.

import { clamp, intersect, type Point, type Rect, relativeTo } from '../../base/geometry.ts';
import { CellMap } from '../../cells/cell-map.ts';
import {
  stateInTile,
  type Tile,
  TILE_LEVEL,
  TILE_ROW_WORDS,
  tileRect,
  tilesUnder,
} from '../../cells/tiles.ts';
import { MAX_MACROCELL_LEAVES, MAX_MACROCELL_NODES } from '../limits.ts';
import type { Pattern } from '../pattern.ts';
import type { PatternStats } from '../writing/pattern-stats.ts';
import {
  type Chunk,
  infoLines,
  ruleToWrite,
  usesStates,
  type WarnUnreadable,
  type Writer,
} from '../writing/writer.ts';

const LEAF_LEVEL = 3;
/** A soup has few repeats to find. Forgetting them bounds the memory, and the file stays valid. */
const REMEMBERED_NODES = 1 << 19;

const LEAF_ROWS = Array.from({ length: 256 }, (_, bits) => {
  let row = '';
  for (let rest = bits; rest !== 0; rest >>= 1) row += rest & 1 ? '*' : '.';
  return `${row}$`;
});

/** Numbers nodes as they are written, and writes equal ones once. Node 0 is empty at every level. */
class NodeWriter {
  count = 0;
  #text = '';
  readonly #numbers = new Map<string, number>();
  readonly #manyStates: boolean;

  constructor(manyStates: boolean) {
    this.#manyStates = manyStates;
  }

  take(): string {
    const text = this.#text;
    this.#text = '';
    return text;
  }

  branch(level: number, quarters: readonly number[]): number {
    return quarters.some((node) => node !== 0) ? this.#add(`${level} ${quarters.join(' ')}`) : 0;
  }

  /** The node for a square of a tile. At level 0 that is a cell's state. */
  square(tile: Tile, level: number, x: number, y: number): number {
    const word = y * TILE_ROW_WORDS + (x >> 5);
    if (level === 0) return stateInTile(tile, word, x & 31);
    if (level === LEAF_LEVEL && !this.#manyStates) {
      const rows: number[] = [];
      for (let row = 0; row < 8; row++) rows.push((tile[word + row * TILE_ROW_WORDS] >>> (x & 31)) & 255);
      while (rows.at(-1) === 0) rows.pop();
      return rows.length === 0 ? 0 : this.#add(rows.map((bits) => LEAF_ROWS[bits]).join(''));
    }
    const half = 1 << (level - 1);
    return this.branch(level, [
      this.square(tile, level - 1, x, y),
      this.square(tile, level - 1, x + half, y),
      this.square(tile, level - 1, x, y + half),
      this.square(tile, level - 1, x + half, y + half),
    ]);
  }

  #add(line: string): number {
    const known = this.#numbers.get(line);
    if (known) return known;
    if (this.#numbers.size >= REMEMBERED_NODES) this.#numbers.clear();
    this.#numbers.set(line, ++this.count);
    this.#text += `${line}\n`;
    return this.count;
  }
}

/** A node, and its place among the squares of its level. The four squares round the centre are at -1 and 0. */
interface Placed extends Point {
  readonly node: number;
}

/** The places of the blocks that the cells touch. */
function blocksOver(cells: CellMap, bounds: Rect, offset: Point, side: number): Point[] {
  const blocks = new Map<string, Point>();
  for (const key of cells.tiles.keys()) {
    const part = intersect(tileRect(key), bounds);
    if (!part) continue;
    const [left, top] = [offset.x + part.x, offset.y + part.y];
    for (let y = Math.floor(top / side); y * side < top + part.height; y++) {
      for (let x = Math.floor(left / side); x * side < left + part.width; x++)
        blocks.set(`${x},${y}`, { x, y });
    }
  }
  return [...blocks.values()];
}

/** A region as one tile. Cropping only the tiles under it keeps the whole job linear. */
function tileOf(cells: CellMap, bounds: Rect, region: Rect): Tile | undefined {
  const nearby = new CellMap();
  for (const key of tilesUnder(intersect(region, bounds) ?? bounds)) {
    const tile = cells.tiles.get(key);
    if (tile) nearby.tiles.set(key, tile);
  }
  return nearby.crop(region).tiles.get(0);
}

/** Joins squares in fours. `shift` is 1 for the root, which straddles the centre. */
function parentsOf(squares: readonly Placed[], level: number, shift: number, nodes: NodeWriter): Placed[] {
  const parents = new Map<string, Point & { quarters: number[] }>();
  for (const square of squares) {
    const [x, y] = [Math.floor((square.x + shift) / 2), Math.floor((square.y + shift) / 2)];
    const parent = parents.get(`${x},${y}`) ?? { x, y, quarters: [0, 0, 0, 0] };
    parent.quarters[square.x + shift - 2 * x + 2 * (square.y + shift - 2 * y)] = square.node;
    parents.set(`${x},${y}`, parent);
  }
  return [...parents.values()].map(({ x, y, quarters }) => ({ x, y, node: nodes.branch(level, quarters) }));
}

function* write(pattern: Pattern, stats: PatternStats, warnUnreadable: WarnUnreadable): Generator<Chunk> {
  const { cells, origin, generation } = pattern;
  const { bounds } = stats;
  const rule = ruleToWrite(pattern, stats);
  const settings = (rule && `#R ${rule}\n`) + (generation > 0 ? `#G ${generation}\n` : '');
  yield [`[M2] (torus-life)\n${settings}${infoLines(pattern.info, '#N ', '#O ', '#C ')}`, 0];

  // The tree's centre is the top left corner of Golly's cell (0, 1).
  const offset = { x: origin.x, y: origin.y - 1 };
  let level = clamp(Math.floor(Math.log2(Math.max(bounds.width, bounds.height))), LEAF_LEVEL, TILE_LEVEL);
  const side = 1 << level;
  const nodes = new NodeWriter(usesStates(pattern, stats));
  const blocks = blocksOver(cells, bounds, offset, side);
  let squares: Placed[] = [];
  for (const [index, { x, y }] of blocks.entries()) {
    const block = { x: x * side, y: y * side, width: side, height: side };
    const tile = tileOf(cells, bounds, relativeTo(offset, block));
    if (tile) squares.push({ x, y, node: nodes.square(tile, level, 0, 0) });
    yield [nodes.take(), index / blocks.length];
  }
  while (squares.some(({ x, y }) => x < -1 || x > 0 || y < -1 || y > 0)) {
    squares = parentsOf(squares, ++level, 0, nodes);
  }
  parentsOf(squares, level + 1, 1, nodes);
  if (nodes.count > MAX_MACROCELL_NODES) warnUnreadable(`${MAX_MACROCELL_NODES} nodes`);
  else if (usesStates(pattern, stats) && stats.population > MAX_MACROCELL_LEAVES)
    warnUnreadable(`${MAX_MACROCELL_LEAVES} cells, with many states`);
  yield [nodes.take(), 1];
}

export const macrocellWriter: Writer = { leastLength: () => 0, write };
