// The world as other parts of the program want to see it. Each of these is called from within the queue.

import type { CensusWorld } from '../analysis/census/census.ts';
import { cornerOf, type Point, type Size } from '../base/geometry.ts';
import type { Pattern, PatternInfo } from '../formats/pattern.ts';
import { wholeNumber } from './options.ts';
import type { World } from './world.ts';

export async function patternOf(world: World, info: PatternInfo): Promise<Pattern> {
  const { size, rule, edges } = world.setup;
  return {
    cells: await world.snapshot(),
    origin: cornerOf(size),
    positioned: true,
    rule: rule.name,
    grid: { ...size, edges },
    generation: world.generation,
    info,
    warnings: [],
  };
}

export async function censusWorldOf(world: World): Promise<CensusWorld> {
  return {
    ...world.setup,
    generation: world.generation,
    occupiedTiles: await world.occupiedTiles(),
    readTiles: (keys) => world.readTiles(keys),
  };
}

/** Checks Golly's coordinates, and counts them from the world's corner instead. */
export function cellAt(x: unknown, y: unknown, size: Size): Point {
  const corner = cornerOf(size);
  return {
    x: wholeNumber('x coordinate', x, corner.x, corner.x + size.width - 1) - corner.x,
    y: wholeNumber('y coordinate', y, corner.y, corner.y + size.height - 1) - corner.y,
  };
}

export async function stateAt(world: World, cell: Point): Promise<number> {
  return (await world.readRegion({ ...cell, width: 1, height: 1 })).get(0, 0);
}
