// LifeViewer's `PASTE` lays a snippet on a pattern. Those at generation 0 are part of the pattern, and are carried out
// here. Later ones animate it, as Golly's scripts do: they are no part of a world that follows its rule, and are reported.

import { hasCode, quoted } from '../base/errors.ts';
import { cornerOf, enclosing, moved, type Rect, rectOf, relativeTo } from '../base/geometry.ts';
import { type Cell, CellMap } from '../cells/cell-map.ts';
import { CONWAYS_LIFE } from '../rules/binary/count-notation.ts';
import type { Rule } from '../rules/rule.ts';
import type { AnyPattern, Pattern, TreePattern } from './pattern.ts';
import { checkReach } from './refusals.ts';
import { unfoldedPattern } from './unfolded-pattern.ts';
import { type ScriptWord, separateScripts } from './viewer-script.ts';
import { Snippets } from './viewer-snippets.ts';

/** A mode's place in this list is its truth table: from the high bit, neither, the world alone, the snippet alone, both. */
const MODES = 'ZERO AND 0010 COPY 0100 Y XOR OR NOR XNOR NOTY 1011 NOTX 1101 NAND ONE'.split(' ');
const OR = MODES.indexOf('OR');
const COPY = MODES.indexOf('COPY');

interface Paste {
  readonly cells: readonly Cell[];
  readonly mode: number;
}

/** A mode may be named, or given as four bits or as their number. */
function modeOf(word = ''): number {
  if (/^[01]{4}$/.test(word)) return parseInt(word, 2);
  return /^(\d|1[0-5])$/.test(word) ? Number(word) : MODES.indexOf(word === 'X' ? 'COPY' : word);
}

/** The pastes to make, the words that asked for them, and the commands that are not carried out. */
function readPastes(
  words: readonly ScriptWord[],
  rule: Rule,
): { pastes: Paste[]; done: ScriptWord[]; undone: string[] } {
  const snippets = new Snippets(rule);
  const pastes: Paste[] = [];
  const done: ScriptWord[] = [];
  const undone: string[] = [];
  /** The settings in force that rule a paste out, as they are written. */
  const obstacles = new Map<string, string>();
  let mode = OR;
  for (const [at, { text: command }] of words.entries()) {
    const next = words.slice(at + 1, at + 7).map(({ text }) => text);
    if (command === 'RLE') snippets.named.set(next[0], snippets.read(next.slice(1)).cells);
    else if (command === 'PASTET' || command === 'PASTEMODE') {
      if (command === 'PASTEMODE') mode = modeOf(next[0]);
      const isFine = command === 'PASTET' ? next[0] === '0' && !/^[\da-z]/.test(next[1] ?? '') : mode >= 0;
      obstacles.set(command, isFine ? '' : `${command} ${next[0]} `);
    } else if (command === 'PASTE' && !/^COLOU?R$/.test(words[at - 1]?.text)) {
      const obstacle = [...obstacles.values()].join('');
      const { cells, wordCount } = snippets.read(next, mode !== OR);
      if (cells && !obstacle) {
        pastes.push({ cells, mode });
        done.push(...words.slice(at, at + 1 + wordCount));
      } else undone.push(`${obstacle}PASTE ${next.slice(0, wordCount).join(' ')}`);
    }
  }
  return { pastes, done, undone };
}

/** What a cell becomes. Under a History rule a mark is not alive, and only `COPY` pastes one over a live cell. */
function pasted(mode: number, state: number, under: number, isAlive: (state: number) => boolean): number {
  if (mode === COPY) return state;
  const lives = mode & (8 >> (2 * Number(isAlive(state)) + Number(isAlive(under))));
  if (lives) return [state, under].find(isAlive) ?? 1;
  return isAlive(state) || isAlive(under) ? 0 : state || under;
}

function withCells(pattern: Pattern, pastes: readonly Paste[], rule: Rule): Pattern {
  const added = pastes.flatMap(({ cells }) => cells);
  const own = pattern.extent
    ? rectOf(pattern.extent)
    : (pattern.cells.bounds() ?? rectOf({ width: 0, height: 0 }));
  const box = added.reduce<Rect>((all, { x, y }) => enclosing(all, { x, y, width: 1, height: 1 }), own);
  checkReach(box.width, box.height, 1);
  const cells = new CellMap().add(pattern.cells, { x: -box.x, y: -box.y });
  const isAlive = (state: number): boolean => (rule.kind === 'tree' && rule.base ? state % 2 : state) > 0;
  for (const paste of pastes) {
    for (const cell of paste.cells) {
      // Places are counted from the top left corner of the pattern as it is written.
      const { x, y } = relativeTo(box, cell);
      cells.set(x, y, pasted(paste.mode, cell.state, cells.get(x, y), isAlive));
    }
  }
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
export function withPastes(pattern: AnyPattern, rule: Rule = CONWAYS_LIFE): AnyPattern {
  const text = pattern.info.comments.join('\n');
  const { pastes, done, undone } = readPastes(separateScripts(text).words, rule);
  const warnings = [...pattern.warnings];
  if (undone.length > 0) {
    const others = undone.length > 1 ? `, nor were ${undone.length - 1} more` : '';
    warnings.push(
      `LifeViewer's ${quoted(undone[0])} was not carried out${others}, so the pattern runs as it does in Golly. Only a PASTE at generation 0 is.`,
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
  return { ...withCells(boxed, pastes, rule), info: { ...pattern.info, comments }, warnings };
}
