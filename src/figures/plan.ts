// What a figure can be, and which generations it shows.

import { parseGeneration } from '../base/checks.ts';
import { misuse, quoted, tooLarge } from '../base/errors.ts';
import type { Rect } from '../base/geometry.ts';
import { formatGeneration } from '../base/large-numbers.ts';

export const FIGURE_TYPES = { png: 'image/png', svg: 'image/svg+xml', gif: 'image/gif' } as const;
export type FigureFormat = keyof typeof FIGURE_TYPES;

/** The whole world, the box round its life, or a rectangle, which may cross the seams. */
export type Framing = 'world' | 'life' | Rect;

export interface FigureStyle {
  /** A GIF shows its generations one after another, and the others side by side. */
  readonly format: FigureFormat;
  /** Pixels to a cell. Without it, the figure gets a size that suits a page. */
  readonly cell?: number;
  readonly hasGrid?: boolean;
  readonly hasCaption?: boolean;
  /** How many boards a row of a strip has. */
  readonly columns?: number;
  readonly framesPerSecond?: number;
}

export const CELL_RANGE = { min: 1, max: 256 } as const;
/** A GIF counts in hundredths of a second, and browsers slow down one that is faster than this. */
export const FRAME_RATE_RANGE = { min: 1, max: 50 } as const;
export const USUAL_FRAME_RATE = 10;
export const MOST_BOARDS = 100;
const MOST_FRAMES = 10_000;

/** Every so many generations, and the last one, though it may come sooner. */
export function framesBetween(first: bigint, last: bigint, every: bigint): bigint[] {
  if (every === 0n) throw misuse('The step must be at least 1.');
  if (last < first)
    throw misuse(
      `The GIF would end at generation ${formatGeneration(last)}, before it begins at ${formatGeneration(first)}.`,
    );
  const count = (last - first + every - 1n) / every + 1n;
  if (count > MOST_FRAMES) {
    const fitting = (last - first + BigInt(MOST_FRAMES - 2)) / BigInt(MOST_FRAMES - 1);
    throw tooLarge(
      `The GIF would have ${formatGeneration(count)} frames, and the limit is ${formatGeneration(MOST_FRAMES)}. Show one generation in every ${formatGeneration(fitting)}, or fewer.`,
    );
  }
  return [...Array.from({ length: Number(count) - 1 }, (_, index) => first + BigInt(index) * every), last];
}

function tooManyBoards(): never {
  throw tooLarge(`A strip has up to ${MOST_BOARDS} generations. For more, make a GIF.`);
}

function generationsInItem(item: string): bigint[] {
  if (/^0\d\d$/.test(item))
    throw misuse('Commas part the generations of a strip, so write 1000 and not 1,000.');
  const numbers = item.split(/\.\.|:/).map((text) => parseGeneration('generation', text));
  const first = numbers[0];
  const last = numbers.at(-1)!;
  const step = numbers.length === 3 ? numbers[1] : 1n;
  if (numbers.length > 3 || last < first || step === 0n)
    throw misuse(`${quoted(item)} is no range of generations. Write 0..4, or 0:10:50 for every tenth.`);
  const count = (last - first) / step + 1n;
  if (count > MOST_BOARDS) tooManyBoards();
  return Array.from({ length: Number(count) }, (_, index) => first + BigInt(index) * step);
}

/** The generations of a list such as `0, 1, 30`, `0..4` or MATLAB's `0:10:50`, in rising order. */
export function parseStrip(text: string): bigint[] {
  const items = text.replace(/\s*(\.\.|:)\s*/g, '$1').match(/[^\s,;]+/g) ?? [];
  if (items.length === 0) throw misuse('Name a generation, or several, as in 0, 1, 30 or 0..4.');
  const generations = [...new Set(items.flatMap(generationsInItem))];
  if (generations.length > MOST_BOARDS) tooManyBoards();
  return generations.sort((a, b) => (a < b ? -1 : 1));
}
