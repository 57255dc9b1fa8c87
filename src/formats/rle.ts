// Reads run-length encoded files: comments, an optional `x = 3, y = 3, rule = B3/S23` header, then the runs.

import type { CellMap } from '../core/cell-map.ts';
import { formatSize, MAX_SIDE, type Point, type Size } from '../core/geometry.ts';
import type { Draft } from './draft.ts';
import { damaged, quoted } from './limits.ts';
import { HEAD_BYTES, type Lines, textOf } from './lines.ts';
import type { Pattern } from './pattern.ts';
import { RleDecoder } from './rle-decoder.ts';
import { findRleHeader, looksLikeRuns, strayRule } from './rle-header.ts';

/** Reads bare runs such as `bo$2bo$3o!`, all at once. */
export function parseRleBody(body: string): CellMap {
  const decoder = new RleDecoder(new TextEncoder().encode(body));
  for (let stop = decoder.decode(); stop !== 'bang' && stop !== 'end';) stop = decoder.decode();
  return decoder.writer.cells;
}

/** `firstLine` holds the header or, if there is none, the first runs. */
export async function readRle(lines: Lines, draft: Draft, firstLine: number): Promise<Pattern> {
  let position: Point | undefined;
  const readComment = (): void => {
    const text = lines.text().trim();
    if (/^#CXRLE\b/i.test(text)) position = readExtension(text, draft) ?? position;
    else if (/^#r\s+\S*[/sS]/.test(text)) draft.setRule(text.slice(2), lines.number);
    else draft.addHashLine(text);
  };

  while ((await lines.next()) && lines.number < firstLine) {
    const head = lines.head();
    const rule = strayRule(head);
    const tagged = /^(\[code\]|<pre>|<code>|Code: Select all)\s*(?=#)/i.exec(lines.text(HEAD_BYTES));
    if (tagged) lines.moveTo(lines.start + tagged[0].length, lines.number);
    if (tagged || head.startsWith('#')) readComment();
    else if (rule) draft.setRule(rule, lines.number);
    else if (head !== '') draft.skipProse(lines.number);
  }

  const text = lines.text(HEAD_BYTES);
  const header = findRleHeader(text);
  if (header) {
    // Comments share the header's line when a chat or a web form has joined the lines.
    const before = text.slice(0, header.from).trim();
    if (before.startsWith('#')) {
      for (const comment of before.split(/\s+(?=#[A-Z])/)) {
        if (comment.startsWith('#CXRLE')) position = readExtension(comment, draft);
        else draft.addHashLine(comment);
      }
    } else if (before !== '') draft.skipProse(lines.number);
    if (header.rule !== undefined) draft.setRule(header.rule, lines.number);
    lines.moveTo(lines.start + new TextEncoder().encode(text.slice(0, header.to)).length, lines.number);
  }

  const { writer, y: lastRow, closed } = await readRuns(lines, draft);
  if (!closed && header?.size.width && writer.reach.width === 0) {
    throw damaged(firstLine, 'the RLE header has no pattern after it.');
  }
  if (!closed && header && lastRow + 1 < header.size.height) {
    draft.warn(
      `The pattern ends after ${lastRow + 1} of its ${header.size.height} rows, with no "!". Was it cut short?`,
    );
  }
  const extent = extentOf(header?.size, writer.reach, draft);
  return position ? draft.placed(writer.cells, position, extent) : draft.centred(writer.cells, extent);
}

/** Golly's `#CXRLE Pos=x,y Gen=n`. */
function readExtension(text: string, draft: Draft): Point | undefined {
  const generation = /Gen\s*=\s*(\S+)/i.exec(text);
  if (generation) draft.setGeneration(generation[1]);
  if (!/Pos\s*=/i.test(text)) return undefined;
  const [, x, y] = (/Pos\s*=\s*([+-]?\d+)\s*,\s*([+-]?\d+)/i.exec(text) ?? []).map(
    (part) => Number(part) || 0,
  );
  if (Number.isSafeInteger(x) && Number.isSafeInteger(y)) return { x, y };
  draft.warn(`The position in ${quoted(text)} cannot be used, so the pattern was centred.`);
  return undefined;
}

async function readRuns(
  lines: Lines,
  draft: Draft,
): Promise<Pick<RleDecoder, 'writer' | 'y'> & { closed: boolean }> {
  const { bytes } = lines;
  const [sample] = textOf(bytes, lines.start, lines.start + HEAD_BYTES).split('!');
  const capitals = (draft.states ?? 2) === 2 && !draft.ruleDropped && /^[\dB$\s]*O[\dBO$\s]*$/.test(sample);
  if (capitals) draft.warn('The capitals B and O were read as dead and live cells.');

  const decoder = new RleDecoder(bytes, { capitals, stateFor: (state, line) => draft.stateFor(state, line) });
  [decoder.offset, decoder.line] = [lines.start, lines.number];
  let stop = decoder.decode();
  for (; stop === 'slice' || stop === 'foreign'; stop = decoder.decode()) {
    if (stop === 'foreign') {
      lines.moveTo(decoder.offset, decoder.line);
      const head = lines.head().replace(/^[>\s]+/, '');
      const rule = decoder.writer.reach.width === 0 && !findRleHeader(head) && strayRule(head);
      if (head.startsWith('#') || rule) {
        if (rule) draft.setRule(rule, lines.number);
        else draft.addHashLine(lines.text().replace(/^[>\s]+/, ''));
        decoder.offset += lines.length(Infinity);
      } else if (isProse(head)) break;
    }
    await lines.breathe(decoder.offset / bytes.length);
  }
  if (stop !== 'bang' && decoder.count > 0) {
    throw damaged(decoder.line, `the pattern is cut short after the number ${decoder.count}.`);
  }
  lines.moveTo(decoder.offset, decoder.line);
  await readTail(lines, draft, stop === 'bang');
  return { writer: decoder.writer, y: decoder.y, closed: stop === 'bang' };
}

/** Tells the text after a pattern that lacks its "!" from runs with a mistake in them. */
function isProse(line: string): boolean {
  if (findRleHeader(line) || /^(```|~~~|--|\[\/|<\/)/.test(line)) return true;
  return !/\$|\d[bo]/.test(line) && /\p{L}{2}/u.test(line);
}

/** Keeps the comments below the runs, and accounts for whatever else is there. */
async function readTail(lines: Lines, draft: Draft, closed: boolean): Promise<void> {
  const endLine = lines.number;
  do {
    const head = lines.head();
    if (head.startsWith('#')) {
      draft.addHashLine(lines.text().trim());
    } else if (findRleHeader(head) || (closed && looksLikeRuns(head))) {
      draft.warn(`Only the first pattern was read; another starts at line ${lines.number}.`);
      return;
    } else if (looksLikeRuns(head)) {
      throw damaged(endLine, `text interrupts the pattern, which goes on at line ${lines.number}.`);
    } else if (head !== '') {
      draft.skipProse(lines.number);
    }
  } while (await lines.next());
}

/** A header may add blank margins. One that cannot be right gives way to the cells, so that nothing is clipped. */
function extentOf(declared: Size | undefined, reach: Size, draft: Draft): Size {
  if (!declared) return reach;
  const side = (axis: keyof Size): number =>
    declared[axis] >= reach[axis] && declared[axis] <= (draft.grid?.[axis] || MAX_SIDE)
      ? declared[axis]
      : reach[axis];
  const extent = { width: side('width'), height: side('height') };
  if (formatSize(extent) !== formatSize(declared)) {
    draft.warn(
      `The header says ${formatSize(declared)}, but the pattern is ${formatSize(extent)}. All of it was read.`,
    );
  }
  return extent;
}
