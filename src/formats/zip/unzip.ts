import {
  type AsyncFlateStreamHandler,
  type FlateError,
  inflateSync,
  Unzip,
  type UnzipDecoderConstructor,
  type UnzipFileInfo,
  UnzipInflate,
  unzipSync,
} from 'fflate';
import { LifeError, tooLarge } from '../../base/errors.ts';
import type { Yielder } from '../../base/tasks.ts';
import { MAX_FILE_BYTES, MEBIBYTE } from '../limits.ts';
import { badPattern, fileTooLarge } from '../refusals.ts';
import { PACKED_PIECE } from '../text/bytes.ts';

export type ZipEntry = Pick<UnzipFileInfo, 'name' | 'originalSize'>;

/** As many as a zip could hold before its 64-bit extension. */
const MOST_ENTRIES = 65535;
const STORED = 0;
const DEFLATED = 8;

export function damagedZip(cause?: unknown): LifeError {
  if (cause instanceof LifeError) return cause;
  return badPattern(
    'The zip file is damaged, cut short, locked with a password, or packed in an unusual way. Unpack it first.',
    cause,
  );
}

/** What the zip's directory lists. Nothing is inflated. */
export function entriesOf(zip: Uint8Array): ZipEntry[] {
  const entries: ZipEntry[] = [];
  const filter = (entry: ZipEntry): false => {
    if (entries.push(entry) <= MOST_ENTRIES) return false;
    throw tooLarge(`The zip has over ${MOST_ENTRIES} files. Unpack it first.`);
  };
  try {
    unzipSync(zip, { filter });
  } catch (cause) {
    throw damagedZip(cause);
  }
  return entries;
}

/** A stream sets aside some 200 kB, which is most of the cost of a small file. So one that comes whole needs none. */
function inflaterFor(lengths: ReadonlyMap<string, number>): UnzipDecoderConstructor {
  return class {
    static readonly compression = DEFLATED;
    ondata!: AsyncFlateStreamHandler;
    readonly #length: number;
    #stream: UnzipInflate | undefined;

    constructor(name: string) {
      this.#length = lengths.get(name)!;
    }

    push(part: Uint8Array, isLast: boolean): void {
      if (this.#stream || !isLast) {
        this.#stream ??= Object.assign(new UnzipInflate(), { ondata: this.ondata });
        return this.#stream.push(part, isLast);
      }
      let whole = new Uint8Array();
      let error: FlateError | null = null;
      try {
        // The spare byte shows up a file that is longer than it should be.
        whole = inflateSync(part, { out: new Uint8Array(this.#length + 1) });
      } catch (cause) {
        error = cause as FlateError;
      }
      this.ondata(error, whole, true);
    }
  };
}

function refuseDamage(cause?: unknown): never {
  throw damagedZip(cause);
}

/**
 * The wanted files, by name. They are inflated a piece at a time, and never past the length that the directory admits
 * to. If `onDamage` does not throw, a damaged file is merely left out.
 */
export async function unzip(
  zip: Uint8Array,
  wanted: readonly ZipEntry[],
  yieldIfDue: Yielder,
  onDamage: (cause?: unknown) => void = refuseDamage,
): Promise<Map<string, Uint8Array>> {
  const total = wanted.reduce((sum, { originalSize }) => sum + originalSize, 0);
  if (total > MAX_FILE_BYTES) throw fileTooLarge(`its zip inflates to ${Math.ceil(total / MEBIBYTE)} MiB`);
  const waiting = new Map(wanted.map(({ name, originalSize }) => [name, originalSize]));
  const count = waiting.size;
  const files = new Map<string, Uint8Array>();
  const reader = new Unzip((file) => {
    const length = waiting.get(file.name);
    if (length === undefined) return;
    waiting.delete(file.name);
    if (file.compression !== STORED && file.compression !== DEFLATED) return onDamage();
    const bytes = new Uint8Array(length);
    let filled = 0;
    file.ondata = (error, part, isLast): void => {
      if (error || filled + part.length > length) {
        filled = Infinity;
        return onDamage(error);
      }
      bytes.set(part, filled);
      filled += part.length;
      if (isLast && filled === length) files.set(file.name, bytes);
    };
    file.start();
  });
  reader.register(inflaterFor(new Map(waiting)));
  try {
    for (let at = 0; at < zip.length && files.size < count; at += PACKED_PIECE) {
      reader.push(zip.subarray(at, at + PACKED_PIECE), at + PACKED_PIECE >= zip.length);
      await yieldIfDue(at / zip.length);
    }
  } catch (cause) {
    if (cause instanceof LifeError) throw cause;
    onDamage(cause);
  }
  if (files.size < count) onDamage();
  return files;
}
