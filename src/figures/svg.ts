// A figure as SVG: a path for each colour of each board, and captions that stay text. No user's words get into it.

import { tooLarge } from '../base/errors.ts';
import type { Rect } from '../base/geometry.ts';
import type { Yielder } from '../base/tasks.ts';
import { GLYPH_HEIGHT } from '../cells/shapes/font.ts';
import { type Album, numbersOf, rowOf, type Shot } from './album.ts';
import { INK, type Inks, LINE, PAPER } from './inks.ts';
import { type CaptionLayout, cornerOfCell, type Lattice, type Layout } from './layout.ts';

/** More than this is over 50 MB, and stalls the programs that would open it. */
const MOST_CHARACTERS = 5e7;
/** In a caption's dots. Text of this size is no wider than the bitmap font's, for which the room was made. */
const FONT_DOTS = 9;

/** The upper or lower edge of a row of hexagons. It heads left if `shear` is negative, and down first if `tip` is. */
function zigzag(shear: number, tip: number, count: number): string {
  return `l${shear} ${-tip}l${shear} ${tip}`.repeat(count);
}

/** The outline of some cells in a row. */
function runOf(lattice: Lattice, rows: number, column: number, row: number, length: number): string {
  const { cell, rowPitch, tip, shear } = lattice;
  const { x, y } = cornerOfCell(lattice, rows, column, row);
  if (shear === 0) return `M${x} ${y}h${length * cell}v${cell}h${-length * cell}z`;
  return `M${x} ${y + tip}${zigzag(shear, tip, length)}v${rowPitch - tip}${zigzag(-shear, -tip, length)}z`;
}

/** The lines between all cells, from half a pixel in, so that they are sharp. */
function gridOf(lattice: Lattice, { width, height }: Rect): string {
  const { cell, rowPitch, tip, shear } = lattice;
  const times = (count: number, draw: (index: number) => string): string =>
    Array.from({ length: count }, (_, index) => draw(index)).join('');
  if (shear === 0)
    return (
      times(width + 1, (x) => `M${x * cell} 0v${height * cell}`) +
      times(height + 1, (y) => `M0 ${y * cell}h${width * cell}`)
    );
  const side = rowPitch - tip;
  return times(height, (row) => {
    const { x, y } = cornerOfCell(lattice, height, 0, row);
    const uprights = `m${cell} ${-side}v${side}`.repeat(width - 1);
    return `${runOf(lattice, height, 0, row, width)}M${x} ${y + rowPitch}${uprights}`;
  });
}

function captionOf(shot: Shot, { dot, labels, places }: CaptionLayout): string[] {
  return numbersOf(shot).map((number, at) => {
    const place = `x="${places[at].x}" y="${places[at].y + GLYPH_HEIGHT * dot}"`;
    return `<text ${place} font-size="${FONT_DOTS * dot}">${labels[at]} ${number}</text>`;
  });
}

export async function svgOf(
  { shots, area }: Album,
  layout: Layout,
  inks: Inks,
  yieldIfDue: Yielder,
): Promise<string> {
  const { width, height, lattice, board, hasGrid, hasBorder, caption } = layout;
  let length = 0;
  const counted = (text: string): string => {
    length += text.length;
    if (length <= MOST_CHARACTERS) return text;
    throw tooLarge(
      `This SVG would be over ${MOST_CHARACTERS / 1e6} MB. Make a PNG, or show a part of the world.`,
    );
  };
  const stroke = `fill="none" stroke="${inks.colourAt(LINE)}" stroke-linecap="square"`;
  const grid = hasGrid ? gridOf(lattice, area) : '';
  const lines = [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="Helvetica, Arial, sans-serif" fill="${inks.colourAt(INK)}">`,
    `<rect width="${width}" height="${height}" fill="${inks.colourAt(PAPER)}"/>`,
  ];
  for (const [index, shot] of shots.entries()) {
    const inkOfState = inks.of(shot.rule);
    const paths = new Map<number, string>();
    for (let y = 0; y < area.height; y++) {
      const { start, states } = rowOf(shot, area, y);
      for (let x = 0, end = 0; x < states.length; x = end) {
        while (end < states.length && states[end] === states[x]) end++;
        const ink = inkOfState[states[x]];
        if (ink !== PAPER)
          paths.set(
            ink,
            (paths.get(ink) ?? '') + counted(runOf(lattice, area.height, start + x, y, end - x)),
          );
      }
      await yieldIfDue((index + y / area.height) / shots.length);
    }
    const { x, y } = layout.panels[index];
    lines.push(
      `<g transform="translate(${x} ${y})">`,
      hasGrid ? '<g transform="translate(.5 .5)">' : '<g>',
      ...Array.from(paths, ([ink, path]) => `<path fill="${inks.colourAt(ink)}" d="${path}"/>`),
      ...(hasGrid ? [`<path ${stroke} d="${counted(grid)}"/>`] : []),
      '</g>',
      ...(hasBorder ? [`<path ${stroke} d="M-.5-.5h${board.width + 1}v${board.height + 1}H-.5z"/>`] : []),
      ...(caption ? captionOf(shot, caption) : []),
      '</g>',
    );
  }
  return `${lines.join('\n')}\n</svg>\n`;
}
