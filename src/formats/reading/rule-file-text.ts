// Finds Golly's rule files in a text that may hold other things too, such as a forum's post with a pattern in it.

import { findRleHeader } from '../rle/rle-header.ts';
import { plainText } from '../text/clean-text.ts';

/** What may stand before `@RULE` on its line. */
export const OPENING_TAG =
  /^[ \t]*(?:(?:\[code\]|\[CODE\]|<pre>|<code>|Code: Select all|CODE: SELECT ALL)[ \t]*){0,3}/;

const RULE_HEADING = new RegExp(`${OPENING_TAG.source}(?=@RULE\\b)`, 'gm');
const FIRST_SECTION = /^[ \t]*@(TABLE|TREE|COLORS)\b/m;
const SECTION = /^[ \t]*@[A-Z]+[ \t]*$/gm;
const CLOSING_TAG = /\[\/code\]|<\/(?:pre|code)>|^[ \t]*(?:```|~~~)/im;
const PATTERN_HEADING = /^(?:[^#\n]{0,30}?x[ \t]*=[ \t]*\d.*|[ \t]*(?:\[M2\]|#Life 1\.0|#MCell).*)/gim;
const PATTERN_COMMENT = /^#(?:[CNO]\b|CXRLE)/;
const SETTING = /^(?:[@#{\d]|var\s|(?:n_states|neighborhood|symmetries|num_\w+)\s*[:=])/i;
const MOST_LINES_BETWEEN = 200;

/** A transition begins with a state, or with a variable that the table has declared. */
function belongsToTable(line: string, file: string): boolean {
  if (SETTING.test(line)) return !PATTERN_COMMENT.test(line);
  const [word] = line.split(/[\s,]/, 1);
  const isWords = /\p{L}[\s:]|^\p{L}+$/u.test(line);
  return (
    !isWords || (file.includes(`var ${word}`) && /^([^\s,]+[\s,]+){3}/.test(line) && !/[:.]$/.test(line))
  );
}

/** Where the words and comments begin that lead up to the pattern at `start`. */
function startOfIntroduction(text: string, start: number): number {
  const file = text.slice(0, start);
  let end = start;
  for (let count = 0; count < MOST_LINES_BETWEEN; count++) {
    const lineStart = text.lastIndexOf('\n', end - 2) + 1;
    const line = text.slice(lineStart, end).trim();
    if (line !== '' && !OPENING_TAG.exec(line)![0] && belongsToTable(line, file)) break;
    end = lineStart;
  }
  return end;
}

/** `text` runs from `@RULE` to the next one. A rule may quote patterns, so its end is sought only in its last section. */
function lengthOfRuleFile(text: string): number {
  const from = text.search(FIRST_SECTION);
  if (from < 0) return text.length;
  const sections = text.slice(from);
  const closed = sections.slice(0, CLOSING_TAG.exec(sections)?.index);
  let lastSection = 0;
  for (const { index } of closed.matchAll(SECTION)) lastSection = index;
  for (const { 0: line, index } of closed.matchAll(PATTERN_HEADING)) {
    if (index < lastSection) continue;
    if (/^\s*(\[M2|#)/i.test(line) || findRleHeader(line)) return from + startOfIntroduction(closed, index);
  }
  return from + closed.length;
}

/** The rule files by name, and the rest of the text, in which each line keeps its number. */
export function cutOutRuleFiles(text: string): { ruleFiles: Map<string, string>; rest: string } {
  // The line end in front gives even a text that begins with a heading a piece before it.
  const [before, ...pieces] = `\n${text}`.split(RULE_HEADING);
  const ruleFiles = new Map<string, string>();
  let rest = before.slice(1);
  for (const piece of pieces) {
    const file = piece.slice(0, lengthOfRuleFile(piece));
    ruleFiles.set(/@RULE[ \t]*(\S*)/.exec(file)?.[1] ?? '', file);
    rest += file.replace(/.+/g, '') + piece.slice(file.length);
  }
  return { ruleFiles, rest };
}

/** The text of a .rule, .table, .tree or .colors file, as people save it. */
export function textOfRuleFile(content: string | Uint8Array): string {
  const text = plainText(content);
  const [first = text] = cutOutRuleFiles(text).ruleFiles.values();
  return first;
}
