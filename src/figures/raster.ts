// Draws a figure into a byte for each pixel, which is its place in the palette.

import { moved, type Point, type Rect } from '../base/geometry.ts';
import { GLYPHS } from '../cells/shapes/font.ts';
import { numbersOf, rowOf, type Shot } from './album.ts';
import { INK, type Inks, LINE, PAPER } from './inks.ts';
import { CHARACTER_DOTS, cornerOfCell, type Lattice, type Layout } from './layout.ts';

/** One row of pixels of a shape: where it begins, and where it has ended. */
type Span = readonly [from: number, to: number];

/** The points are cut so that those of neighbouring rows fit with no gap. */
function hexagonOf({ cell, rowPitch, tip, shear }: Lattice): Span[] {
  const reachAt = (row: number): number => Math.round(((row + 0.5) / tip) * shear);
  return Array.from({ length: rowPitch + tip }, (_, row) => {
    const reach = row < tip ? reachAt(row) : row < rowPitch ? shear : shear - reachAt(row - rowPitch);
    return [cell / 2 - reach, cell / 2 + reach];
  });
}

/** Without its left and upper edges, which are the grid's. */
function insideOf(shape: readonly Span[]): Span[] {
  return shape.map(([from, to], row) =>
    row === 0 ? [0, 0] : [Math.max(from + 1, shape[row - 1][0]), Math.min(to, shape[row - 1][1])],
  );
}

export class Raster {
  readonly pixels: Uint8Array;
  readonly #layout: Layout;
  readonly #area: Rect;
  readonly #inks: Inks;

  constructor(layout: Layout, area: Rect, inks: Inks) {
    this.pixels = new Uint8Array(layout.width * layout.height);
    this.#layout = layout;
    this.#area = area;
    this.#inks = inks;
  }

  /** Draws a board with its caption, on blank paper. */
  drawPanel(shot: Shot, corner: Point): void {
    const { board, hasBorder, hasGrid, lattice, caption } = this.#layout;
    if (hasBorder) {
      this.#fill(
        { x: corner.x - 1, y: corner.y - 1, width: board.width + 2, height: board.height + 2 },
        LINE,
      );
      this.#fill({ ...corner, ...board }, PAPER);
    }
    if (lattice.shear > 0) this.#drawHexagons(shot, corner);
    else {
      if (hasGrid) this.#fill({ ...corner, ...board }, LINE);
      this.#drawSquares(shot, corner);
    }
    if (!caption) return;
    numbersOf(shot).forEach((number, at) =>
      this.#write(`${caption.labels[at]} ${number}`, moved(caption.places[at], corner), caption.dot),
    );
  }

  #fill({ x, y, width, height }: Rect, ink: number): void {
    for (let row = y; row < y + height; row++) {
      const start = row * this.#layout.width + x;
      this.pixels.fill(ink, start, start + width);
    }
  }

  /** The first row of pixels of each row of cells is drawn, and the rest are copies. */
  #drawSquares(shot: Shot, corner: Point): void {
    const { pixels } = this;
    const {
      width,
      board,
      hasGrid,
      lattice: { cell },
    } = this.#layout;
    const inks = this.#inks.of(shot.rule);
    const inset = Number(hasGrid);
    const blank = Uint8Array.from({ length: board.width }, (_, x) =>
      hasGrid && x % cell === 0 ? LINE : PAPER,
    );
    for (let y = 0; y < this.#area.height; y++) {
      const first = (corner.y + y * cell + inset) * width + corner.x;
      const { start, states } = rowOf(shot, this.#area, y);
      pixels.set(blank, first);
      for (let x = 0, left = first + start * cell; x < states.length; x++, left += cell) {
        const ink = inks[states[x]];
        for (let pixel = inset; pixel < cell; pixel++) pixels[left + pixel] = ink;
      }
      for (let row = 1; row < cell - inset; row++)
        pixels.copyWithin(first + row * width, first, first + board.width);
    }
  }

  #drawHexagons(shot: Shot, corner: Point): void {
    const { pixels } = this;
    const { width, hasGrid, lattice } = this.#layout;
    const inks = this.#inks.of(shot.rule);
    const hexagon = hexagonOf(lattice);
    const paint = (shape: readonly Span[], at: Point, inkOf: (state: number) => number | undefined): void => {
      for (let y = 0; y < this.#area.height; y++) {
        const { start, states } = rowOf(shot, this.#area, y);
        const first = moved(cornerOfCell(lattice, this.#area.height, 0, y), at);
        for (let x = 0; x < this.#area.width; x++) {
          const ink = inkOf(x >= start && x - start < states.length ? states[x - start] : 0);
          if (ink === undefined) continue;
          for (let row = 0; row < shape.length; row++) {
            const left = (first.y + row) * width + first.x + x * lattice.cell;
            for (let pixel = shape[row][0]; pixel < shape[row][1]; pixel++) pixels[left + pixel] = ink;
          }
        }
      }
    };
    if (!hasGrid) return paint(hexagon, corner, (state) => inks[state] || undefined);
    // The lines on the right and below are left by the same shapes, a pixel further on.
    for (const shift of [
      { x: 0, y: 0 },
      { x: 1, y: 0 },
      { x: 0, y: 1 },
    ])
      paint(hexagon, moved(corner, shift), () => LINE);
    paint(insideOf(hexagon), corner, (state) => inks[state]);
  }

  /** Digits all take the same width, so that a counter stands still. */
  #write(text: string, { x, y }: Point, dot: number): void {
    let left = x;
    for (const character of text.toUpperCase()) {
      const rows = GLYPHS.get(character)!;
      const dots = /\d/.test(character) ? CHARACTER_DOTS : rows[0].length + 1;
      const indent = (dots - rows[0].length) >> 1;
      rows.forEach((row, down) => {
        for (const { index, 0: run } of row.matchAll(/#+/g))
          this.#fill(
            { x: left + (indent + index) * dot, y: y + down * dot, width: run.length * dot, height: dot },
            INK,
          );
      });
      left += dots * dot;
    }
  }
}
