// Tells a format from its content. A signature settles it; failing that, the first lines vote.

import { BLOCK_HEADING } from '../board/matrix-display.ts';
import { isBareSeed, isSoupName } from '../catagolue/soup-name.ts';
import { isPlainPbm } from '../image/read-pbm.ts';
import { badPattern } from '../refusals.ts';
import { findInlineRuns, findRleHeader, looksLikeRuns } from '../rle/rle-header.ts';
import type { Lines } from '../text/lines.ts';
import { type Excerpt, excerptOf, isNearlyAll } from './excerpt.ts';
import type { Guess } from './votes.ts';

/** `line` is the one with the signature, the header or the code. `runs` are RLE with no header. */
export type Detected =
  | Guess
  | {
      readonly kind: 'rle' | 'runs' | 'macrocell' | 'mcell' | 'display' | 'octave' | 'pbm' | 'life' | 'soup';
      readonly line: number;
    };

/** How many lines are looked at, and as many comments again. */
const MOST_EXCERPTS = 5000;

export async function detect(lines: Lines): Promise<Detected> {
  if (isPlainPbm(lines.bytes)) return { kind: 'pbm', line: 1 };
  const excerpts: Excerpt[] = [];
  let [comments, others, lifeHeader] = [0, 0, 0];
  /** A whole RLE pattern inside a comment or a sentence, to fall back on. */
  let buriedRle = 0;
  /** The name of one of Catagolue's soups. Beside a pattern, it only says where that came from. */
  let soupLine = 0;
  /** The lines just above that could be runs, though they do not prove it. */
  let maybeRuns: number[] = [];
  while (others < MOST_EXCERPTS && (await lines.next())) {
    const excerpt = excerptOf(lines);
    const { head, number: line } = excerpt;
    if (head === '') continue;
    if (/^\[M2\]/i.test(head)) return { kind: 'macrocell', line };
    if (/^#MCell\b/i.test(head)) return { kind: 'mcell', line };
    if (BLOCK_HEADING.test(head)) return { kind: 'display', line };
    if (head.startsWith('# type: ') && excerpts.at(-1)?.head.startsWith('# name: '))
      return { kind: 'octave', line };
    if (excerpt.isComment) {
      if (/^#Life\s*1\.0\d|^#P(\s+-?\d+\s+-?\d+)?$/i.test(head)) lifeHeader ||= line;
      if (!buriedRle && head.startsWith('#') && head.endsWith('!') && findRleHeader(head)) buriedRle = line;
      if (comments++ < MOST_EXCERPTS) excerpts.push(excerpt);
      continue;
    }
    if (!soupLine && !excerpt.isCut && (isSoupName(head) || isBareSeed(head))) {
      soupLine = line;
      continue;
    }
    if (findRleHeader(head)) return { kind: 'rle', line };
    if (looksLikeRuns(head) && isNearlyAll(1, others - maybeRuns.length) && !isMarkdown(excerpts))
      return { kind: 'runs', line: maybeRuns[0] ?? line };
    if (/^[\dbo.A-X]+$/.test(head) || (!/\s/.test(head) && /[bo]\d*\$/.test(head))) maybeRuns.push(line);
    else maybeRuns = [];
    if (findInlineRuns(head) > 0) buriedRle ||= line;
    excerpts.push(excerpt);
    others++;
  }

  if (lifeHeader) return { kind: 'life', line: lifeHeader };
  // A seed is any text, so the other formats must not be guessed from it.
  if (soupLine && others === 0) return { kind: 'soup', line: soupLine };
  if (!isMarkdown(excerpts)) {
    const guess = (await import('./votes.ts')).guessFormat(excerpts, lines.bytes);
    if (guess) return guess;
    if (buriedRle && isNearlyAll(1, others - 1)) return { kind: 'rle', line: buriedRle };
    if (soupLine && isNearlyAll(1, others)) return { kind: 'soup', line: soupLine };
  }
  throw badPattern(whyNot(others, comments));
}

/** A heading and then a block of code make a README, however short. */
function isMarkdown(excerpts: readonly Excerpt[]): boolean {
  const fence = excerpts.findIndex(({ head }) => head.startsWith('```'));
  return fence > 0 && excerpts.slice(0, fence).some(({ head }) => /^#+ \w|^===/.test(head));
}

function whyNot(lines: number, comments: number): string {
  if (lines === 0)
    return comments === 0 ? 'The pattern is empty.' : 'The pattern is empty: there are only comments.';
  return 'No pattern was found. The formats are RLE, macrocell, Life 1.05 and 1.06, MCell and, without other text round them, plaintext, apgcodes, Catagolue’s soups, matrices and lists of coordinates.';
}
