// The setup that a running world takes when it is given another size, rule or edges.

import { tooLarge } from '../base/errors.ts';
import { formatSize, MAX_SIDE, type Point, type Rect, type Size } from '../base/geometry.ts';
import { sizeToHold } from '../topology/check-topology.ts';
import { centred, isUnbounded, unboundedAxesOf } from '../topology/topology.ts';
import type { Universe, WorldSetup } from '../world/universe.ts';
import { DEFAULTS, type Options } from './options.ts';
import type { Choices } from './start/choices.ts';
import { roomySide } from './start/placement.ts';

/** Along one axis, the middle of the stretch of plane that a side takes: 0, unless that would cut off life. */
function middleAlong(start: number, length: number, side: number): number {
  const first = -Math.floor(side / 2);
  return start >= first && start + length <= first + side ? 0 : start + Math.floor(length / 2);
}

/** `shift` is added to every cell's place. Call it from within the queue. */
export async function setupAfter(
  world: Universe,
  asked: Partial<Options>,
  { size: wanted = DEFAULTS.size }: Choices,
): Promise<{ setup: WorldSetup; shift?: Point }> {
  const from = world.setup;
  const was = unboundedAxesOf(from);
  const { rule = from.rule, edges = asked.size && was.x && was.y ? 'torus' : from.edges } = asked;
  const is = unboundedAxesOf({ edges });
  const life: Rect = (isUnbounded(from) && (await world.bounds())) || { x: 0, y: 0, width: 0, height: 0 };
  if ((!is.x && life.width > MAX_SIDE) || (!is.y && life.height > MAX_SIDE)) {
    const limit = `a world with edges is at most ${MAX_SIDE} cells on a side`;
    throw tooLarge(`The pattern is ${formatSize(life)}, and ${limit}, so it stays as it is.`);
  }
  // A side that had no end takes the chosen length, or a greater one if life needs it.
  const sideFor = (axis: 'x' | 'y', side: keyof Size): number =>
    !was[axis] ? from.size[side] : life[side] > wanted[side] ? roomySide(life[side]) : wanted[side];
  const free = { width: sideFor('x', 'width'), height: sideFor('y', 'height') };
  const size = asked.size ?? (isUnbounded(from) ? sizeToHold({ size: free, edges }) : free);
  const shiftAlong = (axis: 'x' | 'y', side: keyof Size): number =>
    was[axis] && !is[axis] ? 0 - middleAlong(life[axis], life[side], size[side]) : 0;
  const shift = { x: shiftAlong('x', 'width'), y: shiftAlong('y', 'height') };
  return { setup: centred({ size, rule, edges }), ...((shift.x !== 0 || shift.y !== 0) && { shift }) };
}
