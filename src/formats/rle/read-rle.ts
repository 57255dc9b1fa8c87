// Reads run-length encoded files: comments, an optional `x = 3, y = 3, rule = B3/S23` header, then the runs.

import { quoted } from '../../base/errors.ts';
import { cornerOf, formatSize, MAX_SIDE, sameSize, type Size } from '../../base/geometry.ts';
import { stage } from '../../base/tasks.ts';
import type { CellMap } from '../../cells/cell-map.ts';
import { gradually } from '../../cells/tree/assembly.ts';
import { LooseLeaves } from '../../cells/tree/loose-leaves.ts';
import type { BigPoint } from '../../cells/tree/tree-measures.ts';
import { FURTHEST } from '../../topology/topology.ts';
import type { AnyPattern } from '../pattern.ts';
import type { Draft } from '../reading/draft.ts';
import { checkReach, damaged, interrupted } from '../refusals.ts';
import { HEAD_BYTES, type Lines, textOf } from '../text/lines.ts';
import { RleDecoder } from './rle-decoder.ts';
import { findInlineRuns, findRleHeader, looksLikeRuns, strayRule } from './rle-header.ts';

/** The highest root holds any place of this many digits. */
const POSITION = /Pos\s*=\s*([+-]?\d{1,300})\s*,\s*([+-]?\d{1,300})(?!\d)/i;
const FORUM_TAG = /^(\[code\]|<pre>|<code>|Code: Select all)\s*/i;
/** What follows one of these belongs to the post or the program that quotes the pattern. */
const END_OF_QUOTATION = /^(`|~~~|\[\/|<\/|["'][),;.\s]*$)/;

/** Reads bare runs such as `bo$2bo$3o!`, all at once. */
export function parseRleBody(body: string): CellMap {
  const decoder = new RleDecoder(new TextEncoder().encode(body));
  for (let stop = decoder.decode(); stop !== 'bang' && stop !== 'end';) stop = decoder.decode();
  checkReach(decoder.reach.width, decoder.reach.height, 1);
  return decoder.writer.cells;
}

/** `firstLine` holds the header or, if there is none, the first runs. */
export async function readRle(lines: Lines, draft: Draft, firstLine: number): Promise<AnyPattern> {
  const { position, size } = await readPreamble(lines, draft, firstLine);
  const { decoder, closed } = await readRuns(lines, draft);
  const { writer, reach, beyond } = decoder;
  if (!closed && size?.width && reach.width === 0) {
    throw damaged(firstLine, 'the RLE header has no pattern after it.');
  }
  if (!closed && size && decoder.y + 1 < size.height) {
    draft.warn(
      `The pattern ends after ${decoder.y + 1} of its ${size.height} rows, with no "!". Was it cut short?`,
    );
  }
  const extent = extentOf(size, reach, beyond ? 2 ** 53 : MAX_SIDE, draft);
  const isFarOut = position && [position.x, position.y].some((place) => Math.abs(Number(place)) > FURTHEST);
  if (beyond || isFarOut) {
    const leaves = beyond ?? new LooseLeaves();
    const yieldIfDue = stage(lines.yieldIfDue, 1, 1);
    await gradually(leaves.addMap(writer.cells), yieldIfDue);
    return draft.planted(await gradually(leaves.plant(position ?? cornerOf(extent)), yieldIfDue));
  }
  if (!position) return draft.centred(writer.cells, extent);
  return draft.placed(writer.cells, { x: Number(position.x), y: Number(position.y) }, extent);
}

/** Reads the comments and the header, and leaves the cursor where the runs start. */
async function readPreamble(
  lines: Lines,
  draft: Draft,
  firstLine: number,
): Promise<{ position?: BigPoint; size?: Size }> {
  let position: BigPoint | undefined;
  const readNote = (written: string): void => {
    const text = written.trim().replace(FORUM_TAG, '');
    const rule = /^#r\s+(\S*[/sS].*)/.exec(text)?.[1] ?? strayRule(text);
    if (rule) draft.setRule(rule, lines.number);
    else if (/^#CXRLE\b/i.test(text)) position = readExtension(text, draft) ?? position;
    else if (text.startsWith('#')) draft.addHashLine(text);
    else if (text !== '') draft.skipProse(lines.number);
  };
  while ((await lines.next()) && lines.number < firstLine) readNote(lines.text());

  const text = lines.text(HEAD_BYTES);
  const header = findRleHeader(text);
  const from = header?.from ?? (looksLikeRuns(text.trim()) ? 0 : Math.max(0, findInlineRuns(text)));
  // Comments share the header's line when a chat or a web form has joined the lines.
  for (const note of text.slice(0, from).split(/\s(?=#[A-Z])/)) readNote(note);
  if (header?.rule !== undefined) draft.setRule(header.rule, lines.number);
  const skipped = new TextEncoder().encode(text.slice(0, header?.to ?? from));
  lines.moveTo(lines.start + skipped.length, lines.number);
  return { position, size: header?.size };
}

/** Golly's `#CXRLE Pos=x,y Gen=n`. */
function readExtension(text: string, draft: Draft): BigPoint | undefined {
  const generation = /Gen\s*=\s*(\S+)/i.exec(text);
  if (generation) draft.setGeneration(generation[1]);
  if (!/Pos\s*=/i.test(text)) return undefined;
  const [, x, y] = POSITION.exec(text) ?? [];
  if (y) return { x: BigInt(x), y: BigInt(y) };
  draft.warn(`The position in ${quoted(text)} cannot be used, so the pattern was centred.`);
  return undefined;
}

async function readRuns(lines: Lines, draft: Draft): Promise<{ decoder: RleDecoder; closed: boolean }> {
  const { bytes } = lines;
  const [firstRuns] = textOf(bytes, lines.start, lines.start + HEAD_BYTES).split('!');
  // Under any other rule, or none, B and O are states 2 and 15.
  const capitals = draft.states === 2 && /^[\dB$\s]*O[\dBO$\s]*$/.test(firstRuns);
  if (capitals) draft.warn('The capitals B and O were read as dead and live cells.');

  const decoder = new RleDecoder(bytes, { capitals, stateFor: (state, line) => draft.stateFor(state, line) });
  [decoder.offset, decoder.line] = [lines.start, lines.number];
  let stop = decoder.decode();
  for (; stop === 'slice' || stop === 'foreign'; stop = decoder.decode()) {
    if (stop === 'foreign') {
      lines.moveTo(decoder.offset, decoder.line);
      const head = lines.head().replace(/^[>\s]+/, '');
      const rule = decoder.reach.width === 0 && !findRleHeader(head) && strayRule(head);
      if (head.startsWith('#') || rule) {
        if (rule) draft.setRule(rule, lines.number);
        else draft.addHashLine(lines.text().replace(/^[>\s]+/, ''));
        decoder.offset += lines.length(Infinity);
      } else if (isProse(head)) break;
    }
    await lines.yieldIfDue(decoder.offset / bytes.length);
  }
  if (stop !== 'bang' && decoder.count > 0) {
    throw damaged(decoder.line, `the pattern is cut short after the number ${decoder.count}.`);
  }
  lines.moveTo(decoder.offset, decoder.line);
  await readTail(lines, draft, stop === 'bang');
  return { decoder, closed: stop === 'bang' };
}

/** Tells the text after a pattern that lacks its "!" from runs with a mistake in them. */
function isProse(line: string): boolean {
  if (findRleHeader(line) || /^(```|~~~|--|\[\/|<\/)/.test(line)) return true;
  return !/\$|\d[bo]/.test(line) && /\p{L}{2}/u.test(line);
}

/** Keeps the comments below the runs, and accounts for whatever else is there. As in Golly, all after "!" is comment. */
async function readTail(lines: Lines, draft: Draft, closed: boolean): Promise<void> {
  const endLine = lines.number;
  let isComment = closed;
  do {
    const head = lines.head();
    if (head.startsWith('#')) {
      draft.addHashLine(lines.text().trim());
    } else if (findRleHeader(head) || (closed && looksLikeRuns(head))) {
      draft.warn(`Only the first pattern was read; another starts at line ${lines.number}.`);
      return;
    } else if (looksLikeRuns(head)) {
      throw interrupted(endLine, lines.number);
    } else if (head !== '') {
      isComment &&= !END_OF_QUOTATION.test(head);
      if (isComment) draft.addComment(lines.text().trim());
      else draft.skipProse(lines.number);
    }
  } while (await lines.next());
}

/** A header may add blank margins. One that cannot be right gives way to the cells, so that nothing is clipped. */
function extentOf(declared: Size | undefined, reach: Size, longestSide: number, draft: Draft): Size {
  if (!declared) return reach;
  const side = (axis: keyof Size): number =>
    declared[axis] >= reach[axis] && declared[axis] <= (draft.grid?.[axis] || longestSide)
      ? declared[axis]
      : reach[axis];
  const extent = { width: side('width'), height: side('height') };
  if (!sameSize(extent, declared)) {
    draft.warn(
      `The header says ${formatSize(declared)}, but the pattern is ${formatSize(extent)}. All of it was read.`,
    );
  }
  return extent;
}
