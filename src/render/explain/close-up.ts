import { grown, moved, type Point, type Rect } from '../../base/geometry.ts';
import type { Setup } from '../../engines/engine.ts';
import {
  type Forecast,
  type Forecaster,
  forecasterFor,
  type StateGrid,
} from '../../rules/explain/forecast.ts';
import { rectsReached } from '../../topology/regions.ts';
import { resolve } from '../../topology/topology.ts';
import type { Glance } from '../../world/universe.ts';

type PlacedPatch = Rect & StateGrid;

function holds(rect: Rect, { x, y }: Point, inset = 0): boolean {
  const [left, top] = [x - rect.x, y - rect.y];
  return left >= inset && top >= inset && left < rect.width - inset && top < rect.height - inset;
}

/** The states of a rectangle that may hang over the world's edges, by any number of laps. */
async function readPatch(glance: Glance, rect: Rect): Promise<PlacedPatch> {
  const { setup } = glance;
  const parts: (Rect & { states: ArrayLike<number> })[] = [];
  for (const part of rectsReached(setup, rect)) {
    const { origin, width, height, values } = await glance.blocks(part, 0);
    parts.push({ ...origin, width, height, states: values });
  }
  const states = new Uint8Array(rect.width * rect.height).map((_, index) => {
    const cell = resolve(setup, {
      x: rect.x + (index % rect.width),
      y: rect.y + Math.floor(index / rect.width),
    });
    const part = cell && parts.find((candidate) => holds(candidate, cell));
    return part ? part.states[(cell.y - part.y) * part.width + cell.x - part.x] : 0;
  });
  return { ...rect, states };
}

/**
 * Some cells of one generation, and what the rule is about to do to each. A cell in a copy of the world is worked out
 * in the world itself, as a copy may be mirrored and the rule may tell left from right.
 */
export class CloseUp {
  readonly setup: Setup;
  readonly generation: number;
  readonly forecaster: Forecaster;
  readonly #patches: readonly PlacedPatch[];

  /** `cells` is not wrapped. The world must not change meanwhile. */
  static async read(glance: Glance, generation: number, cells: Rect): Promise<CloseUp> {
    const { setup } = glance;
    const patches: PlacedPatch[] = [];
    for (const part of rectsReached(setup, cells))
      patches.push(await readPatch(glance, grown(part, setup.rule.range)));
    return new CloseUp(setup, generation, patches);
  }

  private constructor(setup: Setup, generation: number, patches: readonly PlacedPatch[]) {
    this.setup = setup;
    this.generation = generation;
    this.forecaster = forecasterFor(setup.rule, generation);
    this.#patches = patches;
  }

  /** The cell of the world that a cell stands for. */
  homeOf(cell: Point): Point | undefined {
    return resolve(this.setup, cell);
  }

  /** Nothing for a cell that was not read, or is beyond a wall. */
  forecastAt(cell: Point): Forecast | undefined {
    const home = this.homeOf(cell);
    const patch = home && this.#patches.find((candidate) => holds(candidate, home, this.setup.rule.range));
    return patch && this.forecaster.at(patch, home.x - patch.x, home.y - patch.y);
  }

  /** As cells of the world. In a tiny world one may be listed twice, and it then counts twice. */
  neighboursOf(cell: Point): Point[] {
    const [home, { range }] = [this.homeOf(cell), this.setup.rule];
    if (!home) return [];
    const neighbours: Point[] = [];
    for (let y = -range; y <= range; y++) {
      for (let x = -range; x <= range; x++) {
        const neighbour = this.forecaster.isNeighbour({ x, y }) && this.homeOf(moved(home, { x, y }));
        if (neighbour) neighbours.push(neighbour);
      }
    }
    return neighbours;
  }
}
