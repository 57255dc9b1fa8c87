import type { StopReason } from '../analysis/stop/stop-conditions.ts';
import { type Edges, unboundedAxesOf } from '../topology/topology.ts';
import type { WorkingEngine } from '../world/switching/switching-universe.ts';
import { soupStartOf } from './history/journal.ts';
import type { Parts } from './parts.ts';

/** What the last stop found out, as far as it is true of the world now. */
export interface Findings {
  /** Known once a `repeat` or `still` condition has been met. */
  readonly period?: number;
  /**
   * After `settled`, the first generation from which the population is periodic for ever. After `repeat` or `still`, the
   * first generation of the cycle. A stop comes later than this, since a cycle takes time to show.
   */
  readonly stableSince?: number;
  /** The condition that stopped the world at this generation, if one did. */
  readonly stoppedBy?: StopReason;
}

/** A world at one moment: every field is of the same generation. */
export interface Status extends Findings {
  /** The one at work. Under `auto` it may change during a run. */
  readonly engine: WorkingEngine['engineName'];
  /** On an unbounded side, that of the box round the live cells. */
  readonly width: number;
  readonly height: number;
  readonly edges: Edges;
  readonly rule: string;
  readonly generation: number;
  /** Every cell that is not in state 0. */
  readonly population: number;
  /** The two above are rounded past 2⁵³. Here they are in full, in decimal. */
  readonly exact: { readonly generation: string; readonly population: string };
  readonly playing: boolean;
  /** The seed of the soup, if the world began as one. */
  readonly seed?: number;
}

/** Call it from within the queue. */
export async function statusOf(
  { world, history }: Parts<'world' | 'history'>,
  engine: WorkingEngine['engineName'],
  playing: boolean,
  findings: Findings,
): Promise<Status> {
  const population = await world.population();
  history.notePopulation(population);
  const { size, edges, rule } = world.setup;
  const { origin } = history.head;
  const unbounded = unboundedAxesOf({ edges });
  const life = unbounded.x || unbounded.y ? await world.bounds() : undefined;
  return {
    engine,
    width: unbounded.x ? (life?.width ?? 0) : size.width,
    height: unbounded.y ? (life?.height ?? 0) : size.height,
    edges,
    rule: rule.name,
    generation: Number(world.generation),
    population: Number(population),
    exact: { generation: String(world.generation), population: String(population) },
    playing,
    ...(soupStartOf(origin) !== undefined && { seed: origin.seed }),
    ...findings,
  };
}
