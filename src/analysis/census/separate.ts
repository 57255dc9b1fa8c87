import { type Cells, ROW } from './cells.ts';
import { DisjointSets } from './disjoint-sets.ts';
import { partition, type Truce, type Unparted } from './partition.ts';
import type { Orbit, Plane } from './plane.ts';

/** The 3×3 block round a cell, in the order of a rule table's bits from low to high. */
const AROUND = [ROW, 0, -ROW].flatMap((row) => [row + 1, row, row - 1]);

/** Calls back with the positions of each cell of `a` and each cell of `b` that it is on or next to. */
function forEachContact(a: Cells, b: Cells, visit: (inA: number, inB: number) => void): void {
  for (const row of [-ROW, 0, ROW]) {
    let first = 0;
    for (let index = 0; index < a.length; index++) {
      const centre = a[index] + row;
      while (first < b.length && b[first] < centre - 1) first++;
      for (let other = first; other < b.length && b[other] <= centre + 1; other++) visit(index, other);
    }
  }
}

function grouped(cells: Cells, groupOf: (index: number) => number): Cells[] {
  const groups: number[][] = [];
  for (let index = 0; index < cells.length; index++) (groups[groupOf(index)] ??= []).push(cells[index]);
  return groups;
}

/** The sets of cells that touch, side to side or corner to corner. */
export function islandsOf(cells: Cells): Cells[] {
  const sets = new DisjointSets(cells.length);
  forEachContact(cells, cells, (a, b) => sets.join(a, b));
  const islands = sets.numbered();
  return grouped(cells, (index) => islands[index]);
}

/**
 * Numbers each cell of each frame by its piece: the cells that touch it in space or in time. The last frame leads
 * round to the first, which is how a dying spark is known to belong to whatever made it.
 */
function piecesOf({ frames, shift }: Orbit): number[][] {
  const starts = [0];
  for (const [time, frame] of frames.entries()) starts.push(starts[time] + frame.length);
  const sets = new DisjointSets(starts[frames.length]);
  for (const [time, frame] of frames.entries()) {
    const later = (time + 1) % frames.length;
    const next = later === 0 ? frames[0].map((cell) => cell + shift) : frames[later];
    forEachContact(frame, frame, (a, b) => sets.join(starts[time] + a, starts[time] + b));
    forEachContact(frame, next, (a, b) => sets.join(starts[time] + a, starts[later] + b));
  }
  const pieces = sets.numbered();
  return frames.map((_, time) => pieces.slice(starts[time], starts[time + 1]));
}

function trucesIn(frame: Cells, pieces: readonly number[], table: Uint8Array): Truce[] {
  const sharesAt = new Map<number, Map<number, number>>();
  const borderedBy = new Map<number, number>();
  frame.forEach((cell, index) => {
    for (const offset of AROUND) {
      if ((borderedBy.get(cell - offset) ?? pieces[index]) !== pieces[index])
        sharesAt.set(cell - offset, new Map());
      borderedBy.set(cell - offset, pieces[index]);
    }
  });
  frame.forEach((cell, index) => {
    AROUND.forEach((offset, bit) => {
      const shares = sharesAt.get(cell - offset);
      shares?.set(pieces[index], (shares.get(pieces[index]) ?? 0) | (1 << bit));
    });
  });
  return [...sharesAt.values()].map((shares) => ({ table, shares }));
}

/** Cuts a periodic pattern into two or more parts that do not affect each other, if it has such parts. */
export function separate(orbit: Orbit, plane: Plane): Cells[] | Unparted {
  const pieces = piecesOf(orbit);
  const count = Math.max(...pieces[0]) + 1;
  if (count === 1) return 'whole';
  const truces = orbit.frames.flatMap((frame, time) => trucesIn(frame, pieces[time], plane.tableAt(time)));
  const groups = partition(count, truces);
  return typeof groups === 'string' ? groups : grouped(orbit.frames[0], (index) => groups[pieces[0][index]]);
}
