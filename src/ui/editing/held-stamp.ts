// A stamp in hand, as it has been turned and run on by itself.

import { type Point, wrap } from '../../base/geometry.ts';
import type { Clip } from '../../cells/clip.ts';
import type { Rule } from '../../rules/rule.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { checkStates } from '../../simulation/start/placement.ts';
import { phaseOf } from '../../world/alone.ts';
import { ClipPicture } from './clip-picture.ts';

export interface Stamp {
  readonly name: string;
  readonly clip: Clip;
  /** The rule that it was made for, if that is known. */
  readonly rule?: string;
  readonly ruleFile?: string;
  /** The generation that it was copied at, which matters where a B0 rule's background blinks. */
  readonly generation?: bigint;
}

/** Puts a clip's cells in the world. */
export type Placer = (clip: Clip, corner: Point, overwrites: boolean) => Promise<void>;

export interface Held {
  readonly stamp: Stamp;
  readonly place: Placer;
  /** The stamp as it has been turned, at phase 0. It is this that follows the pointer. */
  readonly start: ClipPicture;
  readonly phase: number;
  /** The rule that it was run under. */
  readonly rule: Rule;
  /** The stamp at its phase, and how far its corner has got from the start's. */
  readonly ghost: ClipPicture;
  readonly drift: Point;
}

const NO_DRIFT: Point = { x: 0, y: 0 };

export function atStart(
  simulation: Simulation,
  { stamp, place }: Pick<Held, 'stamp' | 'place'>,
  start: ClipPicture,
): Held {
  const { rule } = simulation.setup;
  return { stamp, place, start, phase: 0, rule, ghost: start, drift: NO_DRIFT };
}

export async function atPhase(simulation: Simulation, held: Held, phase: number): Promise<Held> {
  const { setup, edit } = simulation;
  const { rule } = setup;
  const first = atStart(simulation, held, held.start);
  if (phase === 0) return first;
  checkStates(held.start.clip.cells, rule);
  const from = held.rule.id === rule.id && phase >= held.phase ? held : first;
  const course = {
    rule,
    generation: BigInt(wrap(Number((held.stamp.generation ?? 0n) % 2n) + from.phase, 2)),
  };
  const { corner, ...clip } = await edit.prepare('Running the stamp', (control) =>
    phaseOf({ ...from.ghost.clip, corner: from.drift }, course, phase - from.phase, control),
  );
  return { ...first, phase, ghost: await ClipPicture.of(clip), drift: corner };
}
