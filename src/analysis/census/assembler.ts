// Some objects are several clusters at once: a pentadecathlon in two halves, a queen bee between its blocks.
// This file only proposes such assemblies. Each is then classified and watched as any cluster is, so a poor
// guess here can leave an object unsettled but cannot misname one.

import {
  contains,
  distanceBetween,
  enclosing,
  fits,
  grown,
  moved,
  type Rect,
  type Size,
} from '../../base/geometry.ts';
import { anyIn, boxOf, type Cells, merged, sameShape, without, xOf, yOf } from './cells.ts';
import type { Cluster, ClusterMap } from './clusters.ts';
import { LONGEST_PERIOD, REACH } from './limits.ts';
import { LARGEST, type Plane } from './plane.ts';

interface Gathering {
  readonly reach: number;
  /** Whether clusters that are objects by themselves are taken too. */
  readonly takesObjects: boolean;
}

/**
 * Dying sparks touch nothing, so they are gathered by distance: first from near, and then from further off. Last,
 * everything is taken, for a Cordership carries blocks that nothing touches in a whole period.
 */
const GATHERINGS: readonly Gathering[] = [
  { reach: 5, takesObjects: false },
  { reach: 12, takesObjects: false },
  { reach: 24, takesObjects: true },
];

/** How far beyond a running pattern its neighbours are looked up, so that this is not done every generation. */
const NEIGHBOUR_MARGIN = 12;

/** The clusters that repeat together, or else one more that has to be there from the start, or neither. */
type Trial = { readonly members: readonly Cluster[] } | { readonly missing: Cluster } | undefined;

/** Plots meet clusters in different orders, and must still make the same choices. */
function byPlace(a: Cluster, b: Cluster): number {
  return a.cells[0] - b.cells[0];
}

export function cellsOf(clusters: readonly Cluster[]): Cells {
  return clusters.reduce<Cells>((all, { cells }) => merged(all, cells), []);
}

/** Where a live cell may affect a cluster. Of one that is not periodic this is a guess. */
function zoneOf({ cells, box, layout }: Cluster): Rect {
  return grown(layout ? moved(layout.envelope, { x: xOf(cells[0]), y: yOf(cells[0]) }) : box, REACH);
}

/** Looks for clusters that come back, together with this one, when nothing else is there. */
export type Assemble = (seed: Cluster) => readonly Cluster[] | undefined;

export function createAssembler(clusters: ClusterMap, plane: Plane, largest: Size): Assemble {
  /** The clusters of one reaction mostly lead to the same group, which is run once. */
  const trials = new Map<string, Trial>();

  function assemble(seed: Cluster): readonly Cluster[] | undefined {
    for (const gathering of GATHERINGS) {
      let group = gather([seed], gathering);
      while (group) {
        const key = group.map(({ cells }) => cells[0]).join();
        if (!trials.has(key)) trials.set(key, run(group));
        const trial = trials.get(key);
        if (trial && 'members' in trial) return trial.members;
        group = trial && gather([...group, trial.missing], gathering);
      }
    }
    return undefined;
  }

  /** Adds the clusters nearby, and those near them. */
  function gather(group: Cluster[], { reach, takesObjects }: Gathering): Cluster[] | undefined {
    let box = group.map((cluster) => cluster.box).reduce(enclosing);
    if (!fits(box, largest)) return undefined;
    for (const member of group) {
      const near = clusters
        .within(grown(member.box, reach))
        .filter((other) => (takesObjects || !other.layout) && !group.includes(other))
        .sort(
          (a, b) => distanceBetween(a.box, member.box) - distanceBetween(b.box, member.box) || byPlace(a, b),
        );
      for (const other of near) {
        const wider = enclosing(box, other.box);
        if (!fits(wider, LARGEST)) return undefined;
        // What does not fit a small torus is the group's own image, seen across the seam.
        if (!fits(wider, largest)) continue;
        box = wider;
        group.push(other);
      }
    }
    return group.sort(byPlace);
  }

  /** Runs a group alone. A stationary object that it comes near joins the run, in the phase it has by then. */
  function run(group: readonly Cluster[]): Trial {
    const members = new Set(group);
    const hasCycled = plane.cycleDetector();
    let start = cellsOf(group);
    let cells = start;
    let envelope = boxOf(start);
    let known: Rect | undefined;
    let neighbours: { cluster: Cluster; zone: Rect }[] = [];

    for (let time = 0; time <= LONGEST_PERIOD && cells.length > 0; time++) {
      if (time > 0 && time % plane.beat === 0 && sameShape(cells, start)) return { members: [...members] };
      const box = boxOf(cells);
      envelope = enclosing(envelope, box);
      if (!fits(envelope, LARGEST) || hasCycled(cells, time)) return undefined;
      if (!known || !contains(known, grown(box, NEIGHBOUR_MARGIN / 2))) {
        known = grown(box, NEIGHBOUR_MARGIN);
        neighbours = clusters
          .within(known)
          .sort(byPlace)
          .map((cluster) => ({ cluster, zone: zoneOf(cluster) }));
      }
      for (const { cluster, zone } of neighbours) {
        if (distanceBetween(zone, box) > 0 || !anyIn(cells, zone) || members.has(cluster)) continue;
        const period = cluster.layout?.stationaryPeriod;
        if (period === undefined) return { missing: cluster };
        members.add(cluster);
        start = merged(start, cluster.cells);
        if (!fits(boxOf(start), largest)) return undefined;
        const joining = plane.advance(cluster.cells, 0, time % period);
        cells = merged(without(cells, joining), joining);
      }
      cells = plane.step(cells, time);
    }
    return undefined;
  }
  return assemble;
}
