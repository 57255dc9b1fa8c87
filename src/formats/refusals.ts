// The errors with which readers and writers refuse a file.

import { LifeError, tooLarge } from '../base/errors.ts';
import { MAX_SIDE } from '../base/geometry.ts';
import { MAX_FILE_BYTES, MEBIBYTE } from './limits.ts';

export function badPattern(message: string, cause?: unknown): LifeError {
  return new LifeError('invalid-pattern', message, cause ? { cause } : undefined);
}

export function damaged(line: number, cause: string): LifeError {
  return badPattern(`Line ${line}: ${cause}`);
}

export function interrupted(textLine: number, nextLine: number): LifeError {
  return damaged(textLine, `text interrupts the pattern: it goes on at line ${nextLine}, or another begins.`);
}

export function boxTooLarge(finding: string, line?: number): LifeError {
  const subject = line === undefined ? 'The pattern' : `Line ${line}: the pattern`;
  return tooLarge(`${subject} is too large: it is ${finding}, and the limit is ${MAX_SIDE}x${MAX_SIDE}.`);
}

/** Refuses a pattern as soon as a cell is met that lies `width` columns or `height` rows into it. */
export function checkReach(width: number, height: number, line: number): void {
  if (width > MAX_SIDE) throw boxTooLarge(`at least ${width} cells wide`, line);
  if (height > MAX_SIDE) throw boxTooLarge(`at least ${height} cells high`, line);
}

/** The same for a format that is read as a tree if it is wide, given the cell's column and row. */
export function checkWideReach(x: number, y: number, line: number): void {
  if (Math.max(x, y) > Number.MAX_SAFE_INTEGER)
    throw tooLarge(
      `Line ${line}: the pattern is too large: the limit is 2^53 cells across, except in macrocell (mc).`,
    );
}

export function fileTooLarge(finding: string): LifeError {
  return tooLarge(`The file is too large: ${finding}, and the limit is ${MAX_FILE_BYTES / MEBIBYTE} MiB.`);
}
