// Brings a snapshot of versions 1 to 3 up to version 4, which every later one only adds to.

import { cornerOf, moved, type Point, relativeTo, sameSize, type Size } from '../base/geometry.ts';
import { isSoupStart } from '../cells/shaped-starts.ts';
import { DEFAULTS, parseOptions } from '../simulation/options.ts';
import { isUnbounded, sameEdges, unboundedAxesOf, type Wraps } from '../topology/topology.ts';
import type { StoredChange, StoredRoom, StoredSnapshot } from './snapshot-schema.ts';

type OldSetup = StoredRoom & { readonly edges: string };

const ZERO: Point = { x: 0, y: 0 };

function shapeOf({ size, edges }: OldSetup): { size: Size; unbounded: Wraps } {
  const parsed = parseOptions({ size, edges });
  return { size: parsed.size!, unbounded: unboundedAxesOf({ edges: parsed.edges! }) };
}

/** Golly's coordinates of a room's top left cell. A bounded side was always about 0. */
function originOf(setup: OldSetup, room: StoredRoom = setup): Point {
  const { size, unbounded } = shapeOf({ ...setup, size: room.size });
  const { centre = ZERO } = room;
  return moved(cornerOf(size), { x: unbounded.x ? centre.x : 0, y: unbounded.y ? centre.y : 0 });
}

/** Where on the plane a bounded side had its middle. */
function offsetOf(setup: OldSetup): Point {
  const { unbounded } = shapeOf(setup);
  const { centre = ZERO } = setup;
  return { x: unbounded.x ? 0 : centre.x, y: unbounded.y ? 0 : centre.y };
}

/** The changes with their places, and the setup after each of them, from none on. */
function placed(
  first: OldSetup,
  changes: readonly StoredChange[],
): { changes: StoredChange[]; setups: OldSetup[] } {
  const setups = [first];
  const placedChanges = changes.map((change): StoredChange => {
    const before = setups.at(-1)!;
    setups.push('edges' in change ? change : { edges: before.edges, ...(change.room ?? before) });
    if ('edges' in change) return { ...change, shift: relativeTo(offsetOf(change), offsetOf(before)) };
    return { ...change, origin: originOf(before, change.room) };
  });
  return { changes: placedChanges, setups };
}

/** Whatever differs from the defaults, unless a file brought it. On the plane, the size and edges were kept aside as `home`. */
function choicesOf({ origin }: StoredSnapshot, present: OldSetup): StoredSnapshot['settings']['chosen'] {
  const isEndless = isUnbounded({ edges: parseOptions({ edges: present.edges }).edges! });
  const kept = isEndless ? origin.home : origin.loaded ? undefined : present;
  const { size, edges } = parseOptions({ size: kept?.size, edges: kept?.edges });
  return {
    size: size && !sameSize(size, DEFAULTS.size) ? kept!.size : undefined,
    edges: edges && !sameEdges({ edges }, DEFAULTS) ? edges : undefined,
    density: origin.density === DEFAULTS.density ? undefined : origin.density,
  };
}

export function fromVersion3(old: StoredSnapshot): StoredSnapshot {
  const { origin, base, shortcut, future, pose } = old;
  const { changes, setups } = placed(base, old.changes);
  const present = setups.at(-1)!;
  const { size, unbounded } = shapeOf(present);
  const corner = cornerOf(size);
  const soup = base.soup && { ...base.soup, size: base.size };
  return {
    ...old,
    // An origin's density was that of the next soup.
    origin: {
      ...origin,
      density: soup && !origin.loaded && isSoupStart(origin.start) ? soup.density : origin.density,
    },
    base: { ...base, soup, origin: originOf(base) },
    changes,
    shortcut: shortcut && { ...shortcut, origin: originOf(setups[shortcut.changes] ?? base, shortcut.room) },
    future: future && { ...future, changes: placed(present, future.changes).changes },
    settings: { ...old.settings, chosen: choicesOf(old, present) },
    // Along a bounded side the pose was counted from the corner.
    pose: moved(pose, { x: unbounded.x ? 0 : corner.x, y: unbounded.y ? 0 : corner.y }),
  };
}
