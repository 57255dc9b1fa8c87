// Clouds that repeat with the world. It is all whole numbers, so that every JavaScript engine makes the same ones.

import { scramble } from '../../base/bits.ts';
import { clamp, type Size } from '../../base/geometry.ts';
import type { DensityMap } from '../shaped-soup.ts';
import { drawMap } from './density-map.ts';

/** Positions are in parts of a lap of the world, of which there are this many. */
export const LAP = 65536;
const ONE = 1024;

export type Noise = (x: number, y: number) => number;

function ease(share: number): number {
  return (share * share * (3 * ONE - 2 * share)) >>> 20;
}

/** Gradient noise: a random slope at each corner of a lattice, blended between the corners. About ±`ONE` / 2. */
function gradientNoise(key: number, columns: number, rows: number): Noise {
  const slopeAt = (column: number, row: number, right: number, down: number): number => {
    const random = scramble(key + (row % rows) * columns + (column % columns));
    return (((random << 24) >> 24) * right + (random >> 24) * down) >> 7;
  };
  const mix = (from: number, to: number, share: number): number => from + (((to - from) * ease(share)) >> 10);
  return (x, y) => {
    const across = ((x & (LAP - 1)) * columns) >> 6;
    const along = ((y & (LAP - 1)) * rows) >> 6;
    const [column, row, right, down] = [across >> 10, along >> 10, across % ONE, along % ONE];
    const above = mix(slopeAt(column, row, right, down), slopeAt(column + 1, row, right - ONE, down), right);
    const below = mix(
      slopeAt(column, row + 1, right, down - ONE),
      slopeAt(column + 1, row + 1, right - ONE, down - ONE),
      right,
    );
    return mix(above, below, down);
  };
}

/** Layers of noise, each twice as fine and half as strong as the last, pushed about by two more so that they swirl. */
export function cloudNoise(key: number, columns: number, rows: number, layers: number): Noise {
  const layer = (index: number, fineness: number): Noise =>
    gradientNoise(scramble(key + index), columns << fineness, rows << fineness);
  const [pushRight, pushDown] = [layer(-1, 0), layer(-2, 0)];
  const noises = Array.from({ length: layers }, (_, index) => layer(index, index));
  return (x, y) => {
    const right = x + Math.trunc((48 * pushRight(x, y)) / columns);
    const down = y + Math.trunc((48 * pushDown(x, y)) / rows);
    return noises.reduce((sum, noise, index) => sum + ((16 * noise(right, down)) >> index), 0);
  };
}

/** The lowest `percents[0]` of the map are clear, and all above `percents[1]` is at the full threshold. */
export function cloudMap(
  size: Size,
  threshold: number,
  percents: [number, number],
  noiseAt: Noise,
): DensityMap {
  const heights = new Int32Array(drawMap(size, noiseAt).thresholds.buffer);
  const sorted = heights.toSorted();
  const [clear, full] = percents.map((percent) => sorted[Math.floor((sorted.length * percent) / 100)]);
  return drawMap(size, (x, y) => {
    const height = heights[y * size.width + x];
    return height >= full
      ? threshold
      : clamp(Math.floor((threshold * (height - clear)) / (full - clear || 1)), 0, threshold);
  });
}
