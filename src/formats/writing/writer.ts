// What the writers have in common.

import { contains, cornerOf, formatSize, type Rect } from '../../base/geometry.ts';
import { isRule, parseRule } from '../../rules/parse-rule.ts';
import { joinGrid } from '../../topology/grid-suffix.ts';
import type { AnyPattern, Pattern, PatternFacts, PatternInfo } from '../pattern.ts';
import { badPattern } from '../refusals.ts';
import type { PatternStats } from './pattern-stats.ts';

export const CONWAY = 'B3/S23';
export const LINE_BREAK = /\r\n|[\n\r\u0085\u2028\u2029]/;

/** Text or, for a binary format, bytes. */
export type FilePiece = string | Uint8Array<ArrayBuffer>;

/** A piece of a file, and the share of the work done once it is written. It may be empty. */
export type Chunk = readonly [piece: FilePiece, share: number];

/** Tells the user that the file is past a limit of our own reader. `limit` says which, in words. */
export type WarnUnreadable = (limit: string) => void;

export type RunVisitor = (x: number, length: number, state: number, y: number) => void;

export interface Writer<Written extends AnyPattern = Pattern> {
  /** The fewest characters or bytes that the file can have. */
  readonly leastLength: (pattern: Written, stats: PatternStats) => number;
  readonly write: (pattern: Written, stats: PatternStats, warnUnreadable: WarnUnreadable) => Iterable<Chunk>;
}

/** The box to write. A pattern with no position keeps its margins, as they decide where it lands. */
export function boxToWrite(pattern: AnyPattern, { bounds }: PatternStats): Rect {
  if ('tree' in pattern || pattern.positioned || !pattern.extent) return bounds;
  const { extent } = pattern;
  const width = Math.max(extent.width, bounds.x + bounds.width);
  return { x: 0, y: 0, width, height: Math.max(extent.height, bounds.y + bounds.height) };
}

/** An empty pattern is written as one dead cell, so that it can be read again. */
export function atLeastOneCell(box: Rect): Rect {
  return { ...box, width: box.width || 1, height: box.height || 1 };
}

/** The whole grid, on each axis that has one; otherwise the pattern's own box. */
export function matrixBox(pattern: Pattern, stats: PatternStats): Rect {
  const { grid, origin } = pattern;
  const own = atLeastOneCell(boxToWrite({ ...pattern, positioned: false }, stats));
  if (!grid) return own;
  const corner = cornerOf(grid);
  const box = {
    x: grid.width ? corner.x - origin.x : own.x,
    y: grid.height ? corner.y - origin.y : own.y,
    width: grid.width || own.width,
    height: grid.height || own.height,
  };
  if (stats.population === 0 || contains(box, stats.bounds)) return box;
  throw badPattern(
    `The ${formatSize(stats.bounds)} pattern reaches outside its ${formatSize(grid)} grid, so a matrix would clip it.`,
  );
}

export function matrixArea(pattern: Pattern, stats: PatternStats): number {
  const { width, height } = matrixBox(pattern, stats);
  return width * height;
}

/** The rule with its grid. Cells in higher states cannot be Life's, so without a rule of their own they get none. */
export function ruleToWrite({ rule, grid }: PatternFacts, { multiState }: PatternStats): string {
  return joinGrid(rule ?? (multiState ? '' : CONWAY), grid);
}

/** Golly expects the many-state spelling from a many-state rule, even when no cell is dying. */
export function usesStates({ rule: name, ruleFile }: PatternFacts, stats: PatternStats): boolean {
  const rule = ruleFile ?? name;
  return stats.multiState || (rule !== undefined && isRule(rule) && parseRule(rule).states > 2);
}

/** Name, author and comments behind their prefixes. A line break in them must not start a line of cells. */
export function infoLines(info: PatternInfo, name: string, author: string, comment: string): string {
  const oneLine = (text: string): string => text.split(LINE_BREAK).join(' ');
  return [
    ...(info.name ? [name + oneLine(info.name)] : []),
    ...(info.author ? [author + oneLine(info.author)] : []),
    ...info.comments.flatMap((text) => text.split(LINE_BREAK)).map((text) => comment + text),
  ]
    .map((line) => `${line.replace(/(?!\t)\p{Cc}/gu, ' ').trimEnd()}\n`)
    .join('');
}
