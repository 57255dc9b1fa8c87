import { intersect, type Point } from '../../base/geometry.ts';
import { withinWalls } from '../../topology/regions.ts';
import type { App } from '../shell/app.ts';
import { nearestLife } from '../shell/nearest-life.ts';

/** The live cell on the screen that is nearest to its middle. */
export async function lifeInView({ simulation, view: { camera } }: App): Promise<Point | undefined> {
  const visible = withinWalls(simulation.setup, camera.visibleRect());
  const area = visible && intersect(visible, camera.middleCopy);
  return area && nearestLife(simulation.read, area);
}
