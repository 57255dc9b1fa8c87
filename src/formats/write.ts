import { misuse, quoted, tooLarge } from '../base/errors.ts';
import { clamp } from '../base/geometry.ts';
import { createYielder, stage, type TaskControl } from '../base/tasks.ts';
import { MOST_LOOSE_LEAVES } from '../cells/tree/loose-leaves.ts';
import { matWriter, npyWriter } from './arrays/write-arrays.ts';
import { csvWriter, life106Writer, plaintextWriter } from './board/write-rows.ts';
import { MAX_FILE_BYTES, MAX_TEXT_LENGTH, MEBIBYTE } from './limits.ts';
import { macrocellWriter } from './macrocell/write-macrocell.ts';
import type { AnyPattern } from './pattern.ts';
import { rleWriter } from './rle/write-rle.ts';
import { concatenate } from './text/bytes.ts';
import { checkScannable, isWide, unfoldedToWrite } from './writing/fitting-tree.ts';
import { omissionsOf } from './writing/omissions.ts';
import { statsOf } from './writing/pattern-stats.ts';
import type { FilePiece, Writer } from './writing/writer.ts';

export type TextFormat = 'rle' | 'cells' | 'life106' | 'mc' | 'csv';
export type Format = TextFormat | 'mat' | 'npy';

/** A whole file in a format: text, or the bytes of a binary one. */
export type FileIn<F extends Format> = F extends TextFormat ? string : Uint8Array<ArrayBuffer>;

interface FormatFacts {
  /** Its name for people. */
  readonly label: string;
  /** Without the dot. */
  readonly extension: string;
  readonly writer: Writer | Writer<AnyPattern>;
  /** What it does with a tree. One that is unfolded never reaches the writer. */
  readonly trees: 'kept' | 'scanned' | 'unfolded';
  /** Besides dead and live cells. */
  readonly holds: readonly ('states' | 'comments')[];
}

export const FORMATS: Readonly<Record<Format, FormatFacts>> = {
  rle: { label: 'RLE', extension: 'rle', writer: rleWriter, trees: 'scanned', holds: ['states', 'comments'] },
  cells: {
    label: 'Plaintext',
    extension: 'cells',
    writer: plaintextWriter,
    trees: 'unfolded',
    holds: ['comments'],
  },
  life106: {
    label: 'Life 1.06',
    extension: 'lif',
    writer: life106Writer,
    trees: 'scanned',
    holds: ['comments'],
  },
  mc: {
    label: 'Macrocell',
    extension: 'mc',
    writer: macrocellWriter,
    trees: 'kept',
    holds: ['states', 'comments'],
  },
  csv: { label: 'CSV', extension: 'csv', writer: csvWriter, trees: 'unfolded', holds: [] },
  mat: { label: 'MATLAB', extension: 'mat', writer: matWriter, trees: 'unfolded', holds: [] },
  npy: { label: 'NumPy', extension: 'npy', writer: npyWriter, trees: 'unfolded', holds: [] },
};

export interface WriteOptions extends TaskControl {
  /** Told what the format leaves out, and if the file is too large to be opened here again. */
  readonly onWarning?: (warning: string) => void;
}

export function parseFormat(text: string): Format {
  const name = String(text).trim().toLowerCase();
  if (Object.hasOwn(FORMATS, name)) return name as Format;
  throw misuse(
    `There is no format called ${quoted(String(text))}. Choose from ${Object.keys(FORMATS).join(', ')}.`,
  );
}

/** Refuses a format of two states for a pattern or a rule that has more, which `subject` names. */
export function checkHoldsStates(format: Format, subject: string): void {
  if (FORMATS[format].holds.includes('states')) return;
  throw misuse(
    `The ${FORMATS[format].label} format holds only dead and live cells, and ${subject} has more states. Choose rle or mc.`,
  );
}

export async function patternToFile<F extends Format>(
  pattern: AnyPattern,
  format: F,
  options?: WriteOptions,
): Promise<FileIn<F>> {
  let text = '';
  const parts: Uint8Array[] = [];
  for await (const piece of writePattern(pattern, format, options, MAX_TEXT_LENGTH)) {
    if (typeof piece === 'string') text += piece;
    else parts.push(piece);
  }
  return (
    parts.length > 0 ? await concatenate(parts, stage(createYielder(options), 1, 1)) : text
  ) as FileIn<F>;
}

/** A pattern's file in pieces, by default of any total length. What it cannot hold is refused before the first piece. */
export async function* writePattern(
  given: AnyPattern,
  formatName: Format,
  options?: WriteOptions,
  longest: number = Infinity,
): AsyncGenerator<FilePiece> {
  const format = parseFormat(formatName);
  const { label, holds, trees } = FORMATS[format];
  const pattern = 'tree' in given && trees === 'unfolded' ? unfoldedToWrite(given, label) : given;
  const writer = FORMATS[format].writer as Writer<AnyPattern>;
  const checkLength = (length: number): void => {
    if (length <= longest) return;
    const other = format === 'rle' || format === 'mc' ? '' : ', or choose rle or mc';
    throw tooLarge(
      `As ${label} this is too large to return whole: the limit is ${longest / 1e6} MB. Save it to a file${other}.`,
    );
  };

  const yieldIfDue = createYielder(options);
  const stats = await statsOf(pattern, stage(yieldIfDue, 0, 0.05));
  if (stats.multiState) checkHoldsStates(format, 'this pattern');
  const leastLength = writer.leastLength(pattern, stats);
  if ('tree' in pattern && trees === 'scanned') checkScannable(pattern, stats, leastLength, label);
  checkLength(leastLength);
  const { onWarning } = options ?? {};
  const omissions = !holds.includes('comments') && omissionsOf(pattern);
  if (omissions)
    onWarning?.(`A ${label} file holds only the cells, so it leaves out ${omissions}. RLE keeps everything.`);
  if (pattern.ruleFile && format !== 'rle') {
    (onWarning ?? console.warn)(
      `${label} cannot hold the table of the rule ${pattern.rule}, so keep ${pattern.rule}.rule with it. RLE holds both.`,
    );
  }
  let hasWarned = false;
  const warnUnreadable = (limit: string): void => {
    const better = isWide(stats) ? 'mc' : 'rle';
    const advice = format === better ? '' : ` ${FORMATS[better].label} may be small enough.`;
    if (!hasWarned)
      onWarning?.(
        `This ${label} file is too large for Torus Life to open again: the limit is ${limit}.${advice}`,
      );
    hasWarned = true;
  };
  if (trees === 'scanned' && isWide(stats) && stats.leafCount! > MOST_LOOSE_LEAVES)
    warnUnreadable(`${MOST_LOOSE_LEAVES} squares of 16x16 with cells in them`);
  let length = 0;
  for (const [piece, share] of writer.write(pattern, stats, warnUnreadable)) {
    checkLength((length += piece.length));
    if (length > MAX_FILE_BYTES) warnUnreadable(`${MAX_FILE_BYTES / MEBIBYTE} MiB, before any gzip`);
    if (piece.length > 0) yield piece;
    await yieldIfDue(0.05 + 0.95 * clamp(share || 0, 0, 1));
  }
}
