import { Numbering } from '../../base/numbering.ts';
import { LEAF_SIDE } from '../../cells/tree/quadtree.ts';
import { stateInLeaf } from '../../cells/tree/tree-measures.ts';
import { NEWLINE, textOf } from '../text/lines.ts';
import { DRAWING_LEVEL, DRAWING_SIDE, DRAWN } from './file-nodes.ts';

/** A soup has few repeats to find. Forgetting them bounds the memory, and the file stays valid. */
const REMEMBERED_NODES = 1 << 21;
/** A piece, and then all the nodes of one tile with many states. */
const BUFFER_LENGTH = 1 << 20;
const [DEAD, ALIVE, ROW_END, SPACE, ZERO] = new TextEncoder().encode('.*$ 0');

/** Numbers a macrocell's nodes as they are written, and writes equal ones once. Node 0 is empty at every level. */
export class NodeLines {
  count = 0;
  /** Of the text that waits to be taken. */
  length = 0;
  #remembered = new Numbering();
  readonly #bytes = new Uint8Array(BUFFER_LENGTH);
  readonly #hasManyStates: boolean;

  constructor(hasManyStates: boolean) {
    this.#hasManyStates = hasManyStates;
  }

  take(): string {
    const text = textOf(this.#bytes, 0, this.length);
    this.length = 0;
    return text;
  }

  branch(level: number, nw: number, ne: number, sw: number, se: number): number {
    if ((nw | ne | sw | se) === 0) return 0;
    if (this.#remembered.count === REMEMBERED_NODES) this.#remembered = new Numbering();
    const forgotten = this.count - this.#remembered.count;
    const node = forgotten + this.#remembered.numberOf(level, nw, ne, sw, se) + 1;
    if (node <= this.count) return node;
    if (level === DRAWN) this.#spellDrawing(nw, ne);
    else {
      this.#spellNumber(level, SPACE);
      this.#spellNumber(nw, SPACE);
      this.#spellNumber(ne, SPACE);
      this.#spellNumber(sw, SPACE);
      this.#spellNumber(se, NEWLINE);
    }
    return ++this.count;
  }

  /** The node for a square within one of a tree's leaves. At level 0 that is a cell's state. */
  partOfLeaf(rows: Uint16Array, level: number, x: number, y: number): number {
    if (level === 0) return stateInLeaf(rows, x, y);
    if (level === DRAWING_LEVEL && !this.#hasManyStates)
      return this.branch(DRAWN, halfOfDrawing(rows, x, y), halfOfDrawing(rows, x, y + 4), 0, 0);
    if (level === DRAWING_LEVEL && isBlank(rows, x, y)) return 0;
    const half = 1 << (level - 1);
    return this.branch(
      level,
      this.partOfLeaf(rows, level - 1, x, y),
      this.partOfLeaf(rows, level - 1, x + half, y),
      this.partOfLeaf(rows, level - 1, x, y + half),
      this.partOfLeaf(rows, level - 1, x + half, y + half),
    );
  }

  #spellDrawing(upper: number, lower: number): void {
    const bytes = this.#bytes;
    let at = this.length;
    for (; (upper | lower) !== 0; upper = (upper >>> 8) | (lower << 24), lower >>>= 8) {
      for (let row = upper & 255; row !== 0; row >>= 1) bytes[at++] = DEAD + (row & 1) * (ALIVE - DEAD);
      bytes[at++] = ROW_END;
    }
    bytes[at++] = NEWLINE;
    this.length = at;
  }

  #spellNumber(number: number, ending: number): void {
    for (let rest = number; rest >= 10; rest = (rest / 10) | 0) this.length++;
    for (let rest = number, at = this.length; rest > 0 || at === this.length; rest = (rest / 10) | 0)
      this.#bytes[at--] = ZERO + (rest % 10);
    this.#bytes[this.length + 1] = ending;
    this.length += 2;
  }
}

/** Four rows of eight cells, a byte to a row. */
function halfOfDrawing(rows: Uint16Array, x: number, y: number): number {
  let half = 0;
  for (let row = 0; row < DRAWING_SIDE / 2; row++) half |= ((rows[y + row] >> x) & 255) << (8 * row);
  return half;
}

function isBlank(rows: Uint16Array, x: number, y: number): boolean {
  for (let at = y; at < rows.length; at += LEAF_SIDE)
    if ((halfOfDrawing(rows, x, at) | halfOfDrawing(rows, x, at + 4)) !== 0) return false;
  return true;
}
