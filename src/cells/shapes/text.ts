// Typed text as a soup, as large as the world has room for. Links depend on every number here.

import { misuse } from '../../base/errors.ts';
import { formatSize, rectOf, type Size } from '../../base/geometry.ts';
import { centredOn } from '../clip.ts';
import { LONGEST_MAP_SIDE, type SoupShape, SYMMETRY } from '../shaped-soup.ts';
import { drawMap } from './density-map.ts';
import { GLYPH_HEIGHT, GLYPHS } from './font.ts';

const LINE_GAP = 3;
/** Soup in dots of fewer cells a side could not be read, so smaller dots are solid. */
const SMALLEST_SOUP_DOT = 5;
/** A map wraps round, so it has a blank dot on every side of the text. */
const BORDER = 1;
const MOST_DOTS = LONGEST_MAP_SIDE - 2 * BORDER;

/** Lines of text, with their size in dots. */
interface Typesetting extends Size {
  readonly lines: readonly string[];
}

/** One row of dots of a line, with a blank between glyphs. */
function dotsOf(line: string, row: number): string {
  return Array.from(line, (character) => GLYPHS.get(character)![row]).join('.');
}

/** Lines of at most that many characters. A word is cut only if it is longer than a line. */
function layOut(text: string, length: number): Typesetting {
  const lines = text.match(new RegExp(`\\S.{0,${length - 1}}(?= |$)|\\S{${length}}`, 'g'))!;
  const width = Math.max(...lines.map((line) => dotsOf(line, 0).length));
  return { lines, width, height: lines.length * (GLYPH_HEIGHT + LINE_GAP) - LINE_GAP };
}

/** The side of a dot in cells: what fills seven eighths of the world, or 1 if only that fits, or else 0. */
function dotSideFor(layout: Typesetting, { width, height }: Size): number {
  if (layout.width > Math.min(width, MOST_DOTS) || layout.height > Math.min(height, MOST_DOTS)) return 0;
  return Math.max(
    1,
    Math.floor(Math.min((7 * width) / (8 * layout.width), (7 * height) / (8 * layout.height))),
  );
}

/** The layout with the largest dots. Words stay whole if they can, and of equals the one with longer lines wins. */
function bestLayout(text: string, size: Size): Typesetting {
  const longestWord = Math.max(...text.split(' ').map((word) => word.length));
  let best: Typesetting | undefined;
  for (let length = text.length; length >= (best ? longestWord : 1); length--) {
    const layout = layOut(text, length);
    if (dotSideFor(layout, size) > (best ? dotSideFor(best, size) : 0)) best = layout;
  }
  if (best) return best;
  const lines = Math.floor((size.height + LINE_GAP) / (GLYPH_HEIGHT + LINE_GAP));
  const room = lines * Math.floor((size.width + 1) / (dotsOf('H', 0).length + 1));
  const message = `The text does not fit a ${formatSize(size)} world, which has room for about ${room} letters.`;
  throw misuse(message);
}

export function textShape(text: string, size: Size, threshold: number): SoupShape {
  const layout = bestLayout(text.toUpperCase(), size);
  const dotSide = dotSideFor(layout, size);
  const rows = layout.lines.flatMap((line) =>
    Array.from({ length: GLYPH_HEIGHT + LINE_GAP }, (_, row) => {
      const dots = row < GLYPH_HEIGHT ? dotsOf(line, row) : '';
      return '.'.repeat((layout.width - dots.length) >> 1) + dots;
    }),
  );
  const [across, down] = [layout.width + 2 * BORDER, layout.height + 2 * BORDER];
  const pointsToDot = Math.min(dotSide, Math.floor(LONGEST_MAP_SIDE / Math.max(across, down)));
  const ink = dotSide < SMALLEST_SOUP_DOT && threshold > 0 ? 65536 : threshold;
  const dotAt = (point: number): number => Math.floor(point / pointsToDot) - BORDER;
  const map = drawMap({ width: across * pointsToDot, height: down * pointsToDot }, (x, y) =>
    rows[dotAt(y)]?.[dotAt(x)] === '#' ? ink : 0,
  );
  const box = centredOn(rectOf(size), { width: across * dotSide, height: down * dotSide });
  return { map, box, symmetry: SYMMETRY.none };
}
