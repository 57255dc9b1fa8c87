import { createReadStream } from 'node:fs';
import { LifeError, messageOf, misuse, tooLarge } from '../base/errors.ts';
import { MAX_FILE_BYTES } from '../formats/limits.ts';

/** The exit status after any failure that has a message of ours. */
export const BAD_INPUT = 2;

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EISDIR: 'it is a folder',
  EACCES: 'permission is denied',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than this system allows',
  ENOTDIR: 'a part of the path is not a folder',
  EROFS: 'the disk is read-only',
};

/** The system's name for what went wrong, such as ENOENT. */
export function errorCodeOf(error: unknown): string | undefined {
  return error instanceof LifeError ? undefined : (error as NodeJS.ErrnoException).code;
}

export function fileTrouble(verb: string, path: string, error: unknown): LifeError {
  if (error instanceof LifeError) return error;
  return misuse(`Cannot ${verb} ${path}: ${REASONS[errorCodeOf(error) ?? ''] ?? messageOf(error)}.`);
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
        throw tooLarge(`The input is too large: the limit is ${MAX_FILE_BYTES / 2 ** 20} MiB.`);
      chunks.push(chunk as Buffer);
    }
  } catch (error) {
    throw fileTrouble('read', path, error);
  }
  return Buffer.concat(chunks);
}

const PROGRESS_INTERVAL_MS = 200;
let lastProgress = performance.now();

/** Rewrites one line of a terminal. Pipes and files get nothing. Empty text clears the line. */
export function showStage(text: string): void {
  if (!process.stderr.isTTY) return;
  lastProgress = performance.now();
  process.stderr.write(`\r\x1b[K${text}`);
}

/** `showStage` for text that changes fast: most of it is dropped. Text that is dear to make is given as a function. */
export function showProgress(text: string | (() => string)): void {
  if (!process.stderr.isTTY || (text && performance.now() - lastProgress < PROGRESS_INTERVAL_MS)) return;
  showStage(typeof text === 'string' ? text : text());
}

/** A file's own words may be quoted in a message, and must not be able to drive the terminal. */
export function tell(message: string): void {
  showProgress('');
  process.stderr.write(`torus-life: ${message.replace(/\p{Cc}/gu, ' ')}\n`);
}
