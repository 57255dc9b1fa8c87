import { once } from 'node:events';
import { createReadStream, createWriteStream } from 'node:fs';
import { PassThrough, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { LifeError, messageOf } from '../base/errors.ts';
import { MAX_FILE_BYTES } from '../formats/limits.ts';
import { misuse } from './arguments.ts';

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
};

export function fileTrouble(verb: string, path: string, error: unknown): LifeError {
  if (error instanceof LifeError) return error;
  return misuse(
    `Cannot ${verb} ${path}: ${REASONS[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error)}.`,
  );
}

/** A path, or `-` for standard input. */
export async function readInput(path: string): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let length = 0;
  try {
    for await (const chunk of path === '-'
      ? process.stdin
      : createReadStream(path, { highWaterMark: 2 ** 22 })) {
      length += (chunk as Buffer).length;
      if (length > MAX_FILE_BYTES)
        throw new LifeError(
          'too-large',
          `The input is too large: the limit is ${MAX_FILE_BYTES / 2 ** 20} MiB.`,
        );
      chunks.push(chunk as Buffer);
    }
  } catch (error) {
    throw fileTrouble('read', path, error);
  }
  return Buffer.concat(chunks);
}

export type Write = (text: string) => Promise<void>;

function createFile(path: string): { input: Writable; isSaved: Promise<void> } {
  const input = /\.gz$/i.test(path) ? createGzip() : new PassThrough();
  const isSaved = pipeline(input, createWriteStream(path)).catch((error: unknown) => {
    throw fileTrouble('write', path, error);
  });
  // A failure is reported by the next write, or at the end.
  isSaved.catch(() => undefined);
  return { input, isSaved };
}

/** Writes to a file, gzipped if its name says so, or to standard output. The file is not touched until there is something to put in it. */
export async function withOutput(
  path: string | undefined,
  produce: (write: Write) => Promise<void>,
): Promise<void> {
  if (path === undefined || path === '-') {
    return produce((text) => new Promise((resolve) => process.stdout.write(text, () => resolve())));
  }
  let file: { input: Writable; isSaved: Promise<void> } | undefined;
  const write: Write = async (text) => {
    const { input, isSaved } = (file ??= createFile(path));
    if (!input.write(text)) await (input.destroyed ? isSaved : once(input, 'drain').catch(() => isSaved));
  };
  try {
    await produce(write);
    await write('');
  } finally {
    file?.input.end();
    await file?.isSaved;
  }
}

const PROGRESS_INTERVAL_MS = 200;
let lastProgress = performance.now();

/** Rewrites one line of a terminal. Pipes and files get nothing. Empty text clears the line. */
export function showProgress(text: string): void {
  if (!process.stderr.isTTY || (text && performance.now() - lastProgress < PROGRESS_INTERVAL_MS)) return;
  lastProgress = performance.now();
  process.stderr.write(`\r\x1b[K${text}`);
}

/** A file's own words may be quoted in a message, and must not be able to drive the terminal. */
export function tell(message: string): void {
  showProgress('');
  process.stderr.write(`torus-life: ${message.replace(/\p{Cc}/gu, ' ')}\n`);
}
