// Life 1.05 (blocks of `.` and `*`, each after `#P x y`) and Life 1.06 (one `x y` a line). As in Golly, one
// reader takes both, whatever the header says.

import { quoted } from '../../base/errors.ts';
import { CellWriter } from '../reading/cell-writer.ts';
import type { Draft } from '../reading/draft.ts';
import { checkReach, damaged } from '../limits.ts';
import type { Lines } from '../text/lines.ts';
import type { Pattern } from '../pattern.ts';
import { forEachLiveRun, isPlaintextRow } from '../board/plaintext.ts';

type RunVisitor = (x: number, y: number, length: number) => void;

/** Beyond this, sums of coordinates would no longer be exact. */
const FARTHEST = 2 ** 52;

export async function readLife(lines: Lines, draft: Draft): Promise<Pattern> {
  // Coordinates may be anywhere, so one pass finds the box, and a second fills it.
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const positioned = await scan(lines.pass(0, 0.5), draft, (x, y, length) => {
    if (Math.abs(x) > FARTHEST || Math.abs(y) > FARTHEST)
      throw damaged(lines.number, 'the position is too large.');
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + length);
    bottom = Math.max(bottom, y + 1);
    checkReach(right - left, bottom - top, lines.number);
  });
  const writer = new CellWriter();
  if (left === Infinity) return draft.centred(writer.cells, writer.reach);
  await scan(lines.pass(0.5, 1), undefined, (x, y, length) => writer.addRun(x - left, y - top, length, 1));
  return positioned
    ? draft.placed(writer.cells, { x: left, y: top })
    : draft.centred(writer.cells, writer.reach);
}

/** Visits the live cells, and returns whether the file gives positions. Notes go to the draft, if there is one. */
async function scan(lines: Lines, draft: Draft | undefined, visit: RunVisitor): Promise<boolean> {
  let [blockX, blockY, proseLine] = [0, 0, 0];
  let [positioned, started, labelled] = [false, false, false];
  while (await lines.next()) {
    const numbers = lines.integers();
    if (numbers?.length === 0) continue;
    const text = numbers?.length === 2 ? '' : lines.text().trim();
    if (text.startsWith('#')) {
      labelled ||= /^#(life|p)/i.test(text);
      if (/^#P(\s*[-+\d]|$)/.test(text)) {
        const [, x, y] = /^#P\s*([-+]?\d+)[\s,]+([-+]?\d+)$/.exec(text) ?? [];
        if (y) [blockX, blockY] = [Number(x) || 0, Number(y) || 0];
        else if (text !== '#P') throw damaged(lines.number, '#P needs two whole numbers, x and y.');
        positioned = true;
      } else if (draft) readNote(text, lines.number, draft);
      continue;
    }
    if (text !== '' && !isPlaintextRow(text)) {
      if (!/\p{L}{2}|^```|^"?x"?[\s,]+"?y"?$/iu.test(text.replace(/O/g, '.'))) {
        throw damaged(lines.number, `${quoted(text)} is neither a cell's "x y" nor a row of "." and "*".`);
      }
      draft?.skipProse(lines.number);
      if (started) proseLine ||= lines.number;
      continue;
    }
    if (proseLine)
      throw damaged(proseLine, `text interrupts the pattern, which goes on at line ${lines.number}.`);
    if (!labelled && !started)
      draft?.warn('There is no header. Each line was read as the x and y of a live cell.');
    started = true;
    if (numbers) {
      positioned = true;
      visit(numbers[0], numbers[1], 1);
    } else {
      checkReach(text.length, 1, lines.number);
      forEachLiveRun(text, (x, length) => visit(blockX + x, blockY, length));
      blockY++;
    }
  }
  return positioned;
}

function readNote(text: string, line: number, draft: Draft): void {
  if (/^#Life\b/i.test(text)) return;
  if (text === '#N') draft.setRule('B3/S23', line);
  else if (/^#R(\s|\d|B\d)/i.test(text)) draft.setRule(text.slice(2), line);
  else if (/^#[DC](\s|$)/.test(text)) draft.addLabelledComment(text.slice(2));
  else draft.addHashLine(text);
}
