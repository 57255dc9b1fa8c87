// Golly's quadtrees. Each line is a node: an 8×8 drawing, or a level and the numbers of its four quarters.

import { quoted, tooLarge } from '../../base/errors.ts';
import { stage } from '../../base/tasks.ts';
import { gradually } from '../../cells/tree/assembly.ts';
import { HIGHEST_ROOT_LEVEL } from '../../cells/tree/quadtree.ts';
import { MAX_MACROCELL_NODES } from '../limits.ts';
import type { TreePattern } from '../pattern.ts';
import type { Draft } from '../reading/draft.ts';
import { damaged, interrupted } from '../refusals.ts';
import { type Lines, NEWLINE } from '../text/lines.ts';
import { DRAWING_SIDE, DRAWN, FileNodes } from './file-nodes.ts';

const encoder = new TextEncoder();
const [DEAD, ALIVE, ROW_END] = encoder.encode('.*$');
/** The one bit in which the two kinds of cell differ. It is set in a dead one. */
const DEAD_BIT = DEAD ^ ALIVE;

/** Adds the drawing on a line, unless something else is there too, or it is too large. */
function addDrawing(bytes: Uint8Array, start: number, nodes: FileNodes): boolean {
  let upper = 0;
  let lower = 0;
  let at = start;
  for (let y = 0; ; y++, at++) {
    let row = 0;
    // In a soup, a branch on whether each cell is alive would be mispredicted half the time.
    for (let x = 0; at < bytes.length && (bytes[at] | DEAD_BIT) === DEAD; x++, at++)
      row |= Number(bytes[at] === ALIVE) << Math.min(x, DRAWING_SIDE);
    if (row >> DRAWING_SIDE !== 0 || (y >= DRAWING_SIDE && row !== 0)) return false;
    if (y < 4) upper |= row << (8 * y);
    else lower |= row << (8 * (y - 4));
    if (bytes[at] !== ROW_END) break;
  }
  if (at === start || (at < bytes.length && bytes[at] !== NEWLINE)) return false;
  nodes.add(DRAWN, upper, lower, 0, 0);
  return true;
}

function addUntidyDrawing(text: string, line: number, nodes: FileNodes): void {
  const [stray] = /[^.*$]/u.exec(text) ?? [];
  if (stray) throw damaged(line, `${quoted(stray)} has no meaning in a macrocell leaf.`);
  if (!addDrawing(encoder.encode(text), 0, nodes)) throw damaged(line, 'the leaf is larger than 8x8.');
}

function addBranch(numbers: number[], line: number, nodes: FileNodes, draft: Draft): void {
  const level = numbers[0];
  if (level < 1 || Math.min(numbers[1], numbers[2], numbers[3], numbers[4]) < 0)
    throw damaged(line, 'a node has a number below its range.');
  if (level > HIGHEST_ROOT_LEVEL) {
    throw tooLarge(
      `Line ${line}: the tree is too large: it is 2^${level} cells wide, and the limit is 2^${HIGHEST_ROOT_LEVEL}.`,
    );
  }
  for (let index = 1; index <= 4; index++) {
    const number = numbers[index];
    if (number === 0) continue;
    if (level === 1) numbers[index] = number === 1 ? 1 : draft.stateFor(number, line);
    else if (number > nodes.count) throw damaged(line, `node ${number} is used before it is defined.`);
    else if (nodes.levelOf(number) !== level - 1)
      throw damaged(line, `node ${number} has level ${nodes.levelOf(number)}, not ${level - 1}.`);
  }
  nodes.add(level, numbers[1], numbers[2], numbers[3], numbers[4]);
}

async function readNodes(lines: Lines, draft: Draft, headerLine: number): Promise<FileNodes> {
  const nodes = new FileNodes();
  let proseLine = 0;
  let isTimeline = false;
  const readLine = (line: number): void => {
    if (line > headerLine && !proseLine && addDrawing(lines.bytes, lines.start, nodes)) return;
    const numbers = lines.integers();
    if (line === headerLine || numbers?.length === 0) return;
    const text = numbers?.length === 5 ? '' : lines.text().trim();
    if (text.startsWith('#')) {
      if (/^#R(?![a-z])/.test(text)) draft.setRule(text.slice(2), line);
      else if (/^#G\s*\d/.test(text)) draft.setGeneration(text.slice(2).trim());
      else if (text.startsWith('#FRAME')) isTimeline = true;
      else draft.addHashLine(text);
    } else if (line < headerLine || (text !== '' && /^[^.*$\d].*\p{L}|^```/u.test(text))) {
      draft.skipProse(line);
      if (nodes.count > 0) proseLine ||= line;
    } else if (proseLine) throw interrupted(proseLine, line);
    else if (numbers?.length === 5) addBranch(numbers, line, nodes, draft);
    else if (/^[.*$]/.test(text)) addUntidyDrawing(text, line, nodes);
    else throw damaged(line, `${quoted(text)} is not a node, which is a level and four numbers.`);
  };
  // To await every line would take as long as to read it.
  for (let next = lines.next(); next === true || (await next); next = lines.next()) {
    readLine(lines.number);
    if (nodes.count > MAX_MACROCELL_NODES)
      throw tooLarge(`The macrocell is too large: the limit is ${MAX_MACROCELL_NODES} nodes.`);
  }
  if (isTimeline) draft.warn('This is a timeline. Only its last frame was read.');
  for (let node = 1; !isTimeline && node < nodes.count; node++) {
    if (nodes.levelOf(node) >= nodes.levelOf(nodes.count))
      throw damaged(lines.number, 'the last node is not the root of the tree. Was the file cut short?');
  }
  return nodes;
}

export async function readMacrocell(lines: Lines, draft: Draft, headerLine: number): Promise<TreePattern> {
  const nodes = await readNodes(lines.pass(0, 0.8), draft, headerLine);
  return draft.planted(await gradually(nodes.toQuadtree(), stage(lines.yieldIfDue, 0.8, 1)));
}
