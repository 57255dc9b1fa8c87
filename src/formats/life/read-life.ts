// Life 1.05 (blocks of `.` and `*`, each after `#P x y`) and Life 1.06 (one `x y` a line). As in Golly, one
// reader takes both, whatever the header says.

import { quoted } from '../../base/errors.ts';
import { stage } from '../../base/tasks.ts';
import { fieldsOf, isNumeric } from '../board/fields.ts';
import { forEachLiveRun, isPlaintextRow } from '../board/plaintext.ts';
import type { AnyPattern } from '../pattern.ts';
import type { Draft } from '../reading/draft.ts';
import { checkReach, damaged, interrupted } from '../refusals.ts';
import type { Lines } from '../text/lines.ts';
import { COLUMN_NAMES, type PairList, spelledPairs } from './pair-list.ts';
import { type LiveRunVisitor, placeRuns } from './place-runs.ts';

/** `list` describes a file that has coordinates and no header. */
export function readLife(lines: Lines, draft: Draft, list?: PairList): Promise<AnyPattern> {
  return placeRuns(
    draft,
    (visit, pass) =>
      pass === 'measure'
        ? scan(lines.pass(0, 0.5), draft, list, visit)
        : scan(lines.pass(0.5, 1), undefined, list, visit),
    stage(lines.yieldIfDue, 1, 1),
  );
}

/** Visits the live cells, and returns whether the file gives positions. Notes go to the draft, if there is one. */
async function scan(
  lines: Lines,
  draft: Draft | undefined,
  list: PairList | undefined,
  visit: LiveRunVisitor,
): Promise<boolean> {
  let [blockX, blockY, proseLine, pairs] = [0, 0, 0, 0];
  let [positioned, started] = [false, false];
  const [xAt, yAt] = list?.rowFirst ? [1, 0] : [0, 1];
  if (list && !list.namesLine)
    draft?.warn('There is no header. Each pair was read as the x and y of a live cell.');
  while (await lines.next()) {
    if (lines.number === list?.namesLine) continue;
    if (list?.otherLines.has(lines.number)) {
      draft?.warn(`Line ${lines.number} was read as a size, a count or an end mark, and not as a cell.`);
      continue;
    }
    let numbers = lines.integers();
    if (numbers?.length === 0) continue;
    let text = numbers?.length === 2 ? '' : lines.text().trim();
    if (list && !numbers && (numbers = spelledPairs(text))) text = '';
    // A pair with a mistake in it, such as a spreadsheet's `#DIV/0!`, is neither a comment nor a title.
    const fields = list && text !== '' ? fieldsOf(text) : [];
    if (fields.length === 2 && fields.filter(isNumeric).length >= (/^[^#].*[,;\t]/.test(text) ? 1 : 2))
      throw damaged(lines.number, `${quoted(text)} is not a cell's x and y, which are whole numbers.`);
    if (text.startsWith('#')) {
      if (/^#P(\s*[-+\d]|$)/.test(text)) {
        const [, x, y] = /^#P\s*([-+]?\d+)[\s,]+([-+]?\d+)$/.exec(text) ?? [];
        if (y) [blockX, blockY] = [Number(x) || 0, Number(y) || 0];
        else if (text !== '#P') throw damaged(lines.number, '#P needs two whole numbers, x and y.');
        positioned = true;
      } else if (draft) readNote(text, lines.number, draft);
      continue;
    }
    if (text !== '' && !isPlaintextRow(text)) {
      if (!/\p{L}{2}|^```/u.test(text.replace(/O/g, '.')) && !COLUMN_NAMES.test(text)) {
        throw damaged(lines.number, `${quoted(text)} is neither a cell's "x y" nor a row of "." and "*".`);
      }
      draft?.skipProse(lines.number);
      if (started) proseLine ||= lines.number;
      continue;
    }
    if (proseLine) throw interrupted(proseLine, lines.number);
    started = true;
    if (numbers && text === '') {
      positioned = true;
      for (let at = 0; at < numbers.length; at += 2, pairs++)
        visit(numbers[at + xAt], numbers[at + yAt], 1, lines.number);
    } else {
      checkReach(text.length, 1, lines.number);
      forEachLiveRun(text, (x, length) => visit(blockX + x, blockY, length, lines.number));
      blockY++;
    }
  }
  if (list?.count !== undefined && list.count !== pairs)
    draft?.warn(`The number above the list is ${list.count}, but ${pairs} cells follow it.`);
  return positioned;
}

function readNote(text: string, line: number, draft: Draft): void {
  if (/^#Life\b/i.test(text)) return;
  if (text === '#N') draft.setRule('B3/S23', line);
  else if (/^#R(\s|\d|B\d)/i.test(text)) draft.setRule(text.slice(2), line);
  else if (/^#[DC](\s|$)/.test(text)) draft.addLabelledComment(text.slice(2), line);
  else draft.addHashLine(text);
}
