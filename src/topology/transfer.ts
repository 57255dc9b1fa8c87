// Cells on their way into and out of a world, across its seams.

import type { Point, Rect } from '../base/geometry.ts';
import { CellMap } from '../cells/cell-map.ts';
import { addGradually, type Clip } from '../cells/clip.ts';
import { splitAtSeams } from './regions.ts';
import type { Topology } from './topology.ts';

/** The cells of a world that lie in `rect`, counted from its corner. */
export function liftFromWorld(topology: Topology, world: CellMap, rect: Rect): CellMap {
  const lifted = new CellMap();
  for (const { inWorld, offset } of splitAtSeams(topology, rect)) {
    lifted.add(world, { x: offset.x - inWorld.x, y: offset.y - inWorld.y }, inWorld);
  }
  return lifted;
}

/** A clip's cells as they lie in a world, with its corner at a point. What is beyond a dead edge is left out. */
export async function placeClip(
  topology: Topology,
  { cells, size }: Clip,
  { x, y }: Point,
): Promise<CellMap> {
  const placed = new CellMap();
  for (const { inWorld, offset } of splitAtSeams(topology, { x, y, ...size })) {
    const shift = { x: inWorld.x - offset.x, y: inWorld.y - offset.y };
    await addGradually(placed, cells, shift, { region: { ...inWorld, ...offset } });
  }
  return placed;
}

/** Runs, each one row high, as cells of a world in one state. */
export function paintRuns(
  topology: Topology,
  runs: readonly Rect[],
  state: number,
  onto = new CellMap(),
): CellMap {
  for (const run of runs) {
    for (const { inWorld } of splitAtSeams(topology, run))
      onto.setRun(inWorld.x, inWorld.y, inWorld.width, state);
  }
  return onto;
}
