// What detection keeps of a file's first lines.

import { HEAD_BYTES, type Lines } from '../text/lines.ts';

export interface SampledLine {
  readonly number: number;
  /** The start of the line, with any indent and trailing tabs, which are blank cells in a sheet. */
  readonly text: string;
  /** The same, trimmed. */
  readonly head: string;
  readonly isCut: boolean;
  readonly isComment: boolean;
  /** The line's whole numbers, if it has nothing else. */
  readonly integers?: readonly number[];
}

export function sampleOf(lines: Lines): SampledLine {
  const isCut = lines.length(HEAD_BYTES) === HEAD_BYTES;
  // The cut may fall inside a character.
  const text = isCut ? lines.text(HEAD_BYTES).replace(/\ufffd$/, '') : lines.text(HEAD_BYTES);
  const head = text.trim();
  const isComment = /^(#|!|%|\/\/)/.test(head);
  return { number: lines.number, text, head, isCut, isComment, integers: lines.integers() };
}
