import { LifeError, quoted } from '../base/errors.ts';
import { clamp } from '../base/geometry.ts';
import { createYielder, type TaskControl } from '../base/tasks.ts';
import { stage } from './text/bytes.ts';
import { MAX_TEXT_LENGTH } from './limits.ts';
import { statsOf } from './writing/pattern-stats.ts';
import type { Pattern } from './pattern.ts';
import { macrocellWriter } from './macrocell/write-macrocell.ts';
import { rleWriter } from './rle/write-rle.ts';
import { csvWriter, life106Writer, plaintextWriter } from './board/write-rows.ts';
import type { Writer } from './writing/writer.ts';

export type Format = 'rle' | 'cells' | 'life106' | 'mc' | 'csv';

/** Each format's name for people, and its file extension without the dot. */
export const FORMATS: Readonly<Record<Format, { readonly label: string; readonly extension: string }>> = {
  rle: { label: 'RLE', extension: 'rle' },
  cells: { label: 'Plaintext', extension: 'cells' },
  life106: { label: 'Life 1.06', extension: 'lif' },
  mc: { label: 'Macrocell', extension: 'mc' },
  csv: { label: 'CSV', extension: 'csv' },
};

const WRITERS: Record<Format, Writer> = {
  rle: rleWriter,
  cells: plaintextWriter,
  life106: life106Writer,
  mc: macrocellWriter,
  csv: csvWriter,
};

export function parseFormat(text: string): Format {
  const name = String(text).trim().toLowerCase();
  if (Object.hasOwn(FORMATS, name)) return name as Format;
  throw new LifeError(
    'invalid-option',
    `There is no format called ${quoted(String(text))}. Choose from ${Object.keys(FORMATS).join(', ')}.`,
  );
}

/** A pattern's file in pieces, of any total length. Whatever is refused is refused before the first piece. */
export function writePattern(pattern: Pattern, format: Format, control?: TaskControl): AsyncIterable<string> {
  return piecesOf(pattern, format, Infinity, control);
}

export async function patternToText(
  pattern: Pattern,
  format: Format,
  control?: TaskControl,
): Promise<string> {
  let text = '';
  for await (const piece of piecesOf(pattern, format, MAX_TEXT_LENGTH, control)) text += piece;
  return text;
}

async function* piecesOf(
  pattern: Pattern,
  formatName: Format,
  longest: number,
  control?: TaskControl,
): AsyncGenerator<string> {
  const format = parseFormat(formatName);
  const [writer, { label }] = [WRITERS[format], FORMATS[format]];
  const checkLength = (length: number): void => {
    if (length <= longest) return;
    const other = format === 'rle' || format === 'mc' ? '' : ', or choose rle or mc';
    throw new LifeError(
      'too-large',
      `As ${label} this is too large for one text: the limit is ${longest / 1e6} million characters. Save it to a file${other}.`,
    );
  };

  const yieldIfDue = createYielder(control);
  const stats = await statsOf(pattern.cells, stage(yieldIfDue, 0, 0.05));
  if (stats.multiState && !writer.holdsStates) {
    throw new LifeError(
      'invalid-option',
      `The ${label} format holds only dead and live cells, and this pattern has more states. Choose rle or mc.`,
    );
  }
  checkLength(writer.leastLength(pattern, stats));
  let length = 0;
  for (const [text, share] of writer.write(pattern, stats)) {
    checkLength((length += text.length));
    if (text !== '') yield text;
    await yieldIfDue(0.05 + 0.95 * clamp(share || 0, 0, 1));
  }
}
