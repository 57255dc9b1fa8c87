import { moved, type Point, sameSize } from '../../base/geometry.ts';
import type { PlacedCells } from '../../cells/placed-cells.ts';
import { obstacleToHashLife } from '../../engines/hashlife/reach.ts';
import type { Rule } from '../../rules/rule.ts';
import { centred } from '../../topology/topology.ts';
import { HashedUniverse } from '../../world/hashed/hashed-universe.ts';
import { allCellsOf } from '../../world/reading.ts';
import type { Universe, WorldSetup } from '../../world/universe.ts';
import { advanceTo, createUnseenUniverse } from '../../world/unseen.ts';

/** A pattern on the plane at one generation. */
export interface PlaneState extends PlacedCells {
  readonly generation: number;
}

/** What the proofs share with the run that is looking for a period. */
export interface Inquiry {
  readonly rule: Rule;
  readonly start: PlaneState;
  /** Of each generation so far, from the start's on. */
  readonly populations: readonly number[];
  /** Free for trials. The run itself is on another. */
  readonly runner: PlaneRunner;
}

/** Small steps leave much that is never wanted again, and a small memory stays in the processor's cache. */
const HASHLIFE_MEBIBYTES = 96;

/** A private world on the open plane. */
export class PlaneRunner {
  readonly world: Universe;
  readonly #setup: WorldSetup;
  readonly #checkIn: () => void;

  /** Proofs run the same cells over and over, which HashLife does once. `checkIn` is called often, and may throw. */
  static async open(rule: Rule, prefersHashLife: boolean, checkIn: () => void): Promise<PlaneRunner> {
    const setup = centred({ size: { width: 0, height: 0 }, edges: 'open' as const, rule });
    if (obstacleToHashLife(setup) || !prefersHashLife)
      return new PlaneRunner(createUnseenUniverse(), setup, checkIn);
    const world = await HashedUniverse.open('here');
    world.mebibytes = HASHLIFE_MEBIBYTES;
    return new PlaneRunner(world, setup, checkIn);
  }

  private constructor(world: Universe, setup: WorldSetup, checkIn: () => void) {
    this.world = world;
    this.#setup = setup;
    this.#checkIn = checkIn;
  }

  load(pattern: PlaneState): Promise<void> {
    return this.world.restore(this.#setup, pattern, BigInt(pattern.generation));
  }

  /** Gives the pattern that many generations on. */
  async advance(count: number): Promise<PlaneState> {
    this.#checkIn();
    await advanceTo(this.world, this.world.generation + BigInt(count), this.#checkIn);
    return { ...(await allCellsOf(this.world)), generation: Number(this.world.generation) };
  }

  async evolve(from: PlaneState, count: number): Promise<PlaneState> {
    if (count === 0) return from;
    await this.load(from);
    return this.advance(count);
  }
}

export function longestSideOf({ cells }: PlaneState): number {
  const { width = 0, height = 0 } = cells.bounds() ?? {};
  return Math.max(width, height);
}

/** How far the pattern has moved, if `later` is the same pattern cell for cell. */
export function displacementBetween(earlier: PlaneState, later: PlaneState): Point | undefined {
  const [before, after] = [earlier.cells.bounds(), later.cells.bounds()];
  if (!before || !after || !sameSize(before, after)) return undefined;
  if (!earlier.cells.crop(before).equals(later.cells.crop(after))) return undefined;
  const [from, to] = [moved(before, earlier.origin), moved(after, later.origin)];
  return { x: to.x - from.x, y: to.y - from.y };
}
