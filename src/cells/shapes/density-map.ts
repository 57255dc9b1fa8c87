import type { Size } from '../../base/geometry.ts';
import { type DensityMap, LONGEST_MAP_SIDE } from '../shaped-soup.ts';

/** A point for each cell, as far as the limit on a map allows. */
export function mapSizeFor({ width, height }: Size): Size {
  return { width: Math.min(width, LONGEST_MAP_SIDE), height: Math.min(height, LONGEST_MAP_SIDE) };
}

export function drawMap({ width, height }: Size, thresholdAt: (x: number, y: number) => number): DensityMap {
  const thresholds = new Uint32Array(width * height);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) thresholds[y * width + x] = thresholdAt(x, y);
  return { width, height, thresholds };
}
