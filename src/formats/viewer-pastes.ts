// LifeViewer's `PASTE` adds cells to a pattern: runs, or a snippet that `RLE` has named, moved and turned. Those that
// are simply added at the start are carried out here. The others would change the world as it runs, and are reported.

import { hasCode, quoted } from '../base/errors.ts';
import { cornerOf, enclosing, MAX_SIDE, moved, type Point, type Rect, rectOf } from '../base/geometry.ts';
import { type Cell, CellMap } from '../cells/cell-map.ts';
import type { AnyPattern, Pattern, TreePattern } from './pattern.ts';
import { checkReach } from './refusals.ts';
import { parseRleBody } from './rle/read-rle.ts';
import { unfoldedPattern } from './unfolded-pattern.ts';
import { type ScriptWord, separateScripts } from './viewer-script.ts';

/** Each turns a snippet about its top left cell. */
const TURNS = new Map<string, (place: Point) => Point>([
  ['IDENTITY', ({ x, y }) => ({ x, y })],
  ['FLIP', ({ x, y }) => ({ x: -x, y: -y })],
  ['FLIPX', ({ x, y }) => ({ x: -x, y })],
  ['FLIPY', ({ x, y }) => ({ x, y: -y })],
  ['SWAPXY', ({ x, y }) => ({ x: y, y: x })],
  ['SWAPXYFLIP', ({ x, y }) => ({ x: -y, y: -x })],
  ['RCW', ({ x, y }) => ({ x: -y, y: x })],
  ['RCCW', ({ x, y }) => ({ x: y, y: -x })],
]);
/** The most cells in all the snippets and pastes of one script together. */
const MOST_CELLS = 1 << 20;
const WHOLE_NUMBER = /^-?\d{1,9}$/;
const RUNS = /^(?=.*[bo$!])(?:\d{0,9}(?:[bo.$]|[p-y]?[A-X]))+!?$/;

class Snippets {
  readonly named = new Map<string, Cell[] | undefined>();
  readonly #states: number;
  #room = MOST_CELLS;

  constructor(states: number) {
    this.#states = states;
  }

  /** Reads `name|runs [x y] [turn]`. It gives no cells if the words ask for anything else, as `glider[3]` does. */
  read(words: readonly string[]): { cells?: Cell[]; wordCount: number } {
    const [source = '', x, y] = words;
    const isPlaced = WHOLE_NUMBER.test(x) && WHOLE_NUMBER.test(y);
    const turn = TURNS.get(words[isPlaced ? 3 : 1]);
    const wordCount = 1 + (isPlaced ? 2 : 0) + (turn ? 1 : 0);
    const cells = this.named.get(source) ?? this.#decode(source);
    const goesOn = /^([XY]T$|[-+\d#])/.test(words[wordCount] ?? '');
    if (!cells || goesOn || (this.#room -= cells.length) < 0) return { wordCount };
    const shift = isPlaced ? { x: Number(x), y: Number(y) } : { x: 0, y: 0 };
    return { cells: cells.map((cell) => moved({ ...cell, ...turn?.(cell) }, shift)), wordCount };
  }

  #decode(runs: string): Cell[] | undefined {
    if (runs.length > MAX_SIDE || !RUNS.test(runs)) return undefined;
    const liveCounts = runs.match(/\d+(?![\db.$])/g) ?? [];
    if (liveCounts.reduce((sum, count) => sum + Number(count), 0) > this.#room) return undefined;
    const cells: Cell[] = [];
    parseRleBody(runs).forEachCell((x, y, state) => cells.push({ x, y, state }));
    if (cells.every(({ state }) => state < this.#states)) return cells;
    this.#room -= cells.length;
    return undefined;
  }
}

/** The cells to add, the words that asked for them, and the commands that are not carried out. */
function readPastes(
  words: readonly ScriptWord[],
  states: number,
): { cells: Cell[]; done: ScriptWord[]; undone: string[] } {
  const snippets = new Snippets(states);
  const pastes: Cell[][] = [];
  const done: ScriptWord[] = [];
  const undone: string[] = [];
  const settings = new Map<string, string>();
  for (const [at, { text: command }] of words.entries()) {
    const next = words.slice(at + 1, at + 7).map(({ text }) => text);
    if (command === 'RLE') snippets.named.set(next[0], snippets.read(next.slice(1)).cells);
    else if (command === 'PASTET' || command === 'PASTEMODE') {
      const isDefault =
        command === 'PASTET' ? next[0] === '0' && !/^[\da-z]/.test(next[1] ?? '') : next[0] === 'OR';
      settings.set(command, isDefault ? '' : `${command} ${next[0]} `);
    } else if (command === 'PASTE' && !/^COLOU?R$/.test(words[at - 1]?.text)) {
      const setting = [...settings.values()].join('');
      const { cells, wordCount } = snippets.read(next);
      if (cells && !setting) {
        pastes.push(cells);
        done.push(...words.slice(at, at + 1 + wordCount));
      } else undone.push(`${setting}PASTE ${next.slice(0, wordCount).join(' ')}`);
    }
  }
  return { cells: pastes.flat(), done, undone };
}

function withCells(pattern: Pattern, added: readonly Cell[]): Pattern {
  const own = pattern.extent
    ? rectOf(pattern.extent)
    : (pattern.cells.bounds() ?? rectOf({ width: 0, height: 0 }));
  const box = added.reduce<Rect>((all, { x, y }) => enclosing(all, { x, y, width: 1, height: 1 }), own);
  checkReach(box.width, box.height, 1);
  const cells = new CellMap().add(pattern.cells, { x: -box.x, y: -box.y });
  // Places are counted from the top left corner of the pattern as it is written.
  for (const { x, y, state } of added) cells.set(x - box.x, y - box.y, state);
  const extent = { width: box.width, height: box.height };
  const positioned = pattern.positioned || pattern.grid !== undefined;
  const origin = positioned ? moved(pattern.origin, box) : cornerOf(extent);
  return { ...pattern, cells, extent, origin, positioned };
}

/** A tree's cells in a map that begins at their corner, if they fit one. */
function boxedCellsOf(pattern: TreePattern): Pattern | undefined {
  try {
    const { cells, origin, ...facts } = unfoldedPattern(pattern, 'refuse');
    const bounds = cells.bounds() ?? rectOf({ width: 0, height: 0 });
    return { ...facts, cells: cells.crop(bounds), origin: moved(origin, bounds) };
  } catch (error) {
    if (hasCode(error, 'too-large')) return undefined;
    throw error;
  }
}

/** A command that was carried out is cut from the comments, or a saved copy would paste its cells again. */
export function withPastes(pattern: AnyPattern, states: number = 2): AnyPattern {
  const text = pattern.info.comments.join('\n');
  const { cells, done, undone } = readPastes(separateScripts(text).words, states);
  const warnings = [...pattern.warnings];
  if (undone.length > 0) {
    const others = undone.length > 1 ? `, nor were ${undone.length - 1} more` : '';
    warnings.push(
      `LifeViewer's ${quoted(undone[0])} was not carried out${others}, so cells are missing. Only a plain PASTE at generation 0 is.`,
    );
  }
  if (done.length === 0) return { ...pattern, warnings };
  const boxed = 'tree' in pattern ? boxedCellsOf(pattern) : pattern;
  if (!boxed) {
    warnings.push("LifeViewer's PASTE was not carried out in so large a pattern, so cells are missing.");
    return { ...pattern, warnings };
  }
  let kept = '';
  let from = 0;
  for (const word of done) {
    kept += text.slice(from, word.offset).replace(/ $/, '');
    from = word.offset + word.text.length;
  }
  const comments = (kept + text.slice(from)).split('\n');
  return { ...withCells(boxed, cells), info: { ...pattern.info, comments }, warnings };
}
