// Checks of the places that a program names.

import { checkNames, wholeNumber } from '../base/checks.ts';
import { misuse, tooLarge } from '../base/errors.ts';
import { formatSize, MAX_SIDE, type Point, type Rect } from '../base/geometry.ts';
import { misfitOf } from '../simulation/misfit.ts';
import { FURTHEST, sidesOf } from '../topology/topology.ts';
import type { WorldSetup } from '../world/universe.ts';

/** A byte to a cell makes that 256 MiB. */
const LARGEST_SQUARE_READ = 16384;

export type Unchecked<Fields> = { readonly [Name in keyof Fields]?: unknown };

/** An object's fields as they are now, since a loop may change it before the call's turn comes. */
export function fieldsOf<Name extends string>(
  what: string,
  given: unknown,
  names: readonly Name[],
): Record<Name, unknown> {
  checkNames(what, given, names);
  return Object.fromEntries(names.map((name) => [name, Reflect.get(given, name)])) as Record<Name, unknown>;
}

export function cellAt(setup: WorldSetup, x: unknown, y: unknown): Point {
  const along = (axis: 'x' | 'y', value: unknown, side: number): number => {
    const first = setup.corner[axis];
    return wholeNumber(
      `${axis} coordinate`,
      value,
      Math.max(first, -FURTHEST),
      Math.min(first + side - 1, FURTHEST),
    );
  };
  return { x: along('x', x, setup.size.width), y: along('y', y, setup.size.height) };
}

/** It begins in the world, and may cross the seams. */
export function regionIn(setup: WorldSetup, { x, y, width, height }: Unchecked<Rect>): Rect {
  const rect = {
    ...cellAt(setup, x, y),
    width: wholeNumber('width', width, 1, MAX_SIDE),
    height: wholeNumber('height', height, 1, MAX_SIDE),
  };
  if (misfitOf(setup, rect)) {
    const region = `${formatSize(rect)} region at (${rect.x}, ${rect.y})`;
    throw misuse(`A ${region} does not fit the ${sidesOf(setup).join('x')} world.`);
  }
  if (rect.width * rect.height > LARGEST_SQUARE_READ ** 2) {
    const limit = `The limit is an area of ${LARGEST_SQUARE_READ}x${LARGEST_SQUARE_READ} cells`;
    throw tooLarge(`${limit}, and ${formatSize(rect)} is more. Read it in parts.`);
  }
  return rect;
}
