// An apgcode as people paste it: alone, in a sentence, or in an address of Catagolue's that also names its rule.

import { tooLarge } from '../../base/errors.ts';
import { ruleOfAddressPart } from '../catagolue/address-rule.ts';
import type { Pattern } from '../pattern.ts';
import { CellWriter } from '../reading/cell-writer.ts';
import type { Draft } from '../reading/draft.ts';
import { checkReach, damaged } from '../refusals.ts';
import type { Lines } from '../text/lines.ts';
import { cellsOfApgcode } from './apgcode.ts';

const CODE_IN_TEXT = /\bx[spq]\d+_\w+/;
/** Catagolue's addresses put the rule after the code, as in `…/object/xq4_153/b3s23`, or else in the query. */
const RULE_IN_PATH = /^\/([^\s?#&"'<>()[\]]+)/;
const RULE_IN_QUERY = /[?&;]rule=([^\s#&"'<>()[\]]+)/i;

export function hasApgcode(line: string): boolean {
  return CODE_IN_TEXT.test(line);
}

/** Far above the longest code in any catalogue. */
const MAX_CODE_LENGTH = 100_000;
const LONGEST_REMARK = 1000;

export async function readApgcode(lines: Lines, draft: Draft, codeLine: number): Promise<Pattern> {
  const writer = new CellWriter();
  while (await lines.next()) {
    const head = lines.head();
    if (lines.number === codeLine) readCode(lines.text().trim(), lines.number, writer, draft);
    else if (head.startsWith('#')) draft.addHashLine(lines.text().trim());
    else if (hasApgcode(head)) throw damaged(lines.number, 'this is a second apgcode. Give one at a time.');
    else if (head !== '') draft.skipProse(lines.number);
  }
  return draft.centred(writer.cells, writer.reach);
}

function ruleInAddress(text: string, afterCode: string): string | undefined {
  const written = (RULE_IN_PATH.exec(afterCode) ?? RULE_IN_QUERY.exec(text))?.[1];
  return written === undefined ? undefined : ruleOfAddressPart(written);
}

/** As in "xq7_3nw17862z6952 (B36/S23)". */
function ruleBesideCode(others: string): string | undefined {
  return /(?<![\w/])(?:b[\d][\w-]*\/?s|(?:g\d+)?r\d+b|g\d+b)[\w/-]*/i.exec(
    others.slice(0, LONGEST_REMARK),
  )?.[0];
}

function readCode(text: string, line: number, writer: CellWriter, draft: Draft): void {
  const [code = ''] = CODE_IN_TEXT.exec(text) ?? [];
  if (code.length > MAX_CODE_LENGTH) {
    throw tooLarge(`Line ${line}: the limit for an apgcode is ${MAX_CODE_LENGTH} characters.`);
  }
  const others = text.replaceAll(code, '');
  if (hasApgcode(others)) throw damaged(line, 'there are several apgcodes here. Give one at a time.');
  const rule = ruleInAddress(text, text.slice(text.indexOf(code) + code.length)) ?? ruleBesideCode(others);
  if (rule) draft.setRule(rule, line);
  else if (code !== text) draft.skipProse(line);
  draft.addHashLine(`#N ${code}`);

  const cells = cellsOfApgcode(code);
  for (const { x, y } of cells) {
    checkReach(x + 1, y + 1, line);
    writer.addRun(x, y, 1, 1);
  }
  const population = /^xs(\d+)/.exec(code)?.[1];
  if (population && Number(population) !== cells.length) {
    draft.warn(`The apgcode promises ${population} cells but draws ${cells.length}. Was it cut short?`);
  }
}
