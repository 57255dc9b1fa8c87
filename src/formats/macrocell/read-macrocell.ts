// Golly's quadtrees. Each line is a node: an 8×8 drawing, or a level and the numbers of its four quarters.

import { lowestBit } from '../../base/bits.ts';
import { type LifeError, quoted, tooLarge } from '../../base/errors.ts';
import { MAX_SIDE } from '../../base/geometry.ts';
import { stage } from '../../base/tasks.ts';
import { MAX_MACROCELL_LEAVES, MAX_MACROCELL_NODES, MEBIBYTE } from '../limits.ts';
import type { Pattern } from '../pattern.ts';
import type { Draft } from '../reading/draft.ts';
import { boxTooLarge, damaged, interrupted } from '../refusals.ts';
import { type Lines, NEWLINE } from '../text/lines.ts';
import { type Node, unfold } from './unfold.ts';

const LEAF_LEVEL = 3;
const MAX_LEVEL = 1024;
const NODE_STARTS = new TextEncoder().encode('.*$123456789');

function emptyNode(level: number): Node {
  return { level, left: 0n, top: 0n, width: 0, height: 0, leaves: 0 };
}

function leafOf(text: string, line: number): Node {
  const rows = [0];
  let x = 0;
  for (const char of text) {
    if (char === '$') {
      rows.push((x = 0));
    } else if (char !== '.' && char !== '*') {
      throw damaged(line, `${quoted(char)} has no meaning in a macrocell leaf.`);
    } else if (char === '*' && (x >= 8 || rows.length > 8)) {
      throw damaged(line, 'the leaf is larger than 8x8.');
    } else {
      rows[rows.length - 1] |= Number(char === '*') << x++;
    }
  }
  const columns = rows.reduce((all, row) => all | row);
  if (columns === 0) return emptyNode(LEAF_LEVEL);
  const [left, top] = [lowestBit(columns), rows.findIndex((row) => row !== 0)];
  const kept = rows.slice(top, rows.findLastIndex((row) => row !== 0) + 1).map((row) => row >> left);
  const width = 32 - Math.clz32(columns) - left;
  return {
    level: LEAF_LEVEL,
    left: BigInt(left),
    top: BigInt(top),
    width,
    height: kept.length,
    leaves: 1,
    rows: kept,
  };
}

/** Joins quarters, in the order NW, NE, SW, SE. Only their boxes are looked at, so a vast tree costs nothing. */
function branchOf(level: number, quarters: readonly (Node | undefined)[]): Node {
  const half = 1n << BigInt(level - 1);
  const placed = quarters.flatMap((node, index) =>
    node?.leaves
      ? [{ node, x: node.left + (index & 1 ? half : 0n), y: node.top + (index & 2 ? half : 0n) }]
      : [],
  );
  if (placed.length === 0) return emptyNode(level);
  let { x: left, y: top } = placed[0];
  for (const { x, y } of placed) [left, top] = [x < left ? x : left, y < top ? y : top];
  const parts: (Node | number)[] = [];
  let [width, height, leaves] = [0, 0, 0];
  for (const { node, x, y } of placed) {
    const [across, down] = [Number(x - left), Number(y - top)];
    parts.push(node, across, down);
    width = Math.max(width, across + node.width);
    height = Math.max(height, down + node.height);
    leaves += node.leaves;
  }
  return { level, left, top, width, height, leaves, parts };
}

function nodeOf([level, ...numbers]: number[], nodes: readonly Node[], line: number, draft: Draft): Node {
  if (level < 1 || numbers.some((number) => number < 0))
    throw damaged(line, 'a node has a number below its range.');
  if (level > MAX_LEVEL) throw boxTooLarge(`a tree 2^${level} cells wide`, line);
  const quarters = numbers.map((number): Node | undefined => {
    if (number === 0) return undefined;
    if (level === 1) {
      const state = number === 1 ? 1 : draft.stateFor(number, line);
      return state ? { level: 0, left: 0n, top: 0n, width: 1, height: 1, leaves: 1, state } : undefined;
    }
    const node = nodes.at(number - 1);
    if (!node) throw damaged(line, `node ${number} is used before it is defined.`);
    if (node.level !== level - 1)
      throw damaged(line, `node ${number} has level ${node.level}, not ${level - 1}.`);
    return node;
  });
  return branchOf(level, quarters);
}

async function readTree(lines: Lines, draft: Draft, headerLine: number): Promise<Node> {
  const nodes: Node[] = [];
  let [proseLine, timeline] = [0, false];
  while (await lines.next()) {
    const line = lines.number;
    const numbers = lines.integers();
    if (line === headerLine || numbers?.length === 0) continue;
    const text = numbers?.length === 5 ? '' : lines.text().trim();
    if (text.startsWith('#')) {
      if (/^#R(?![a-z])/.test(text)) draft.setRule(text.slice(2), line);
      else if (/^#G\s*\d/.test(text)) draft.setGeneration(text.slice(2).trim());
      else if (text.startsWith('#FRAME')) timeline = true;
      else draft.addHashLine(text);
    } else if (line < headerLine || /^[^.*$\d].*\p{L}|^```/u.test(text)) {
      draft.skipProse(line);
      if (nodes.length > 0) proseLine ||= line;
    } else if (proseLine) {
      throw interrupted(proseLine, line);
    } else if (nodes.length === MAX_MACROCELL_NODES) {
      throw tooManyNodes();
    } else if (numbers?.length === 5) {
      nodes.push(nodeOf(numbers, nodes, line, draft));
    } else if (/^[.*$]/.test(text)) {
      nodes.push(leafOf(text, line));
    } else {
      throw damaged(line, `${quoted(text)} is not a node, which is a level and four numbers.`);
    }
  }
  const root = nodes.at(-1) ?? emptyNode(LEAF_LEVEL);
  if (timeline) draft.warn('This is a timeline. Only its last frame was read.');
  else if (nodes.some((node) => node !== root && node.level >= root.level)) {
    throw damaged(lines.number, 'the last node is not the root of the tree. Was the file cut short?');
  }
  return root;
}

/** Counts the lines that start as nodes do, so that a tree with too many is refused before any is built. */
async function checkNodeCount({ bytes, yieldIfDue }: Lines): Promise<void> {
  if (bytes.length < 2 * MAX_MACROCELL_NODES) return;
  let count = 0;
  for (let at = 0; at < bytes.length && count <= MAX_MACROCELL_NODES;) {
    for (const end = Math.min(bytes.length, at + MEBIBYTE); at < end; at++) {
      if (bytes[at] === NEWLINE && NODE_STARTS.includes(bytes[at + 1])) count++;
    }
    await yieldIfDue(0);
  }
  if (count > MAX_MACROCELL_NODES) throw tooManyNodes();
}

function tooManyNodes(): LifeError {
  return tooLarge(`The macrocell is too large: the limit is ${MAX_MACROCELL_NODES} nodes.`);
}

export async function readMacrocell(lines: Lines, draft: Draft, headerLine: number): Promise<Pattern> {
  await checkNodeCount(lines);
  const root = await readTree(lines.pass(0, 0.5), draft, headerLine);
  if (root.width > MAX_SIDE || root.height > MAX_SIDE) {
    throw boxTooLarge(`${root.width} cells wide and ${root.height} high`);
  }
  if (root.leaves > MAX_MACROCELL_LEAVES) {
    throw tooLarge(
      `The macrocell is too large: with many states, the limit is ${MAX_MACROCELL_LEAVES} cells.`,
    );
  }
  const { cells, reach } = await unfold(root, stage(lines.yieldIfDue, 0.5, 1));
  if (root.leaves === 0) return draft.centred(cells, reach);

  // The root's centre is the top left corner of Golly's cell (0, 1).
  const half = 1n << BigInt(root.level - 1);
  const origin = { x: Number(root.left - half), y: Number(root.top - half + 1n) };
  if (Number.isSafeInteger(origin.x) && Number.isSafeInteger(origin.y)) return draft.placed(cells, origin);
  draft.warn('The pattern lies too far out for its position to be kept, so it was centred.');
  return draft.centred(cells, reach);
}
