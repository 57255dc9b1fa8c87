import { cornerOf, MAX_SIDE } from '../../base/geometry.ts';
import type { Yielder } from '../../base/tasks.ts';
import { gradually } from '../../cells/tree/assembly.ts';
import { LooseLeaves } from '../../cells/tree/loose-leaves.ts';
import { MAX_LISTED_PLACE } from '../limits.ts';
import type { AnyPattern } from '../pattern.ts';
import { CellWriter } from '../reading/cell-writer.ts';
import type { Draft } from '../reading/draft.ts';
import { damaged } from '../refusals.ts';

export type LiveRunVisitor = (x: number, y: number, length: number, line: number) => void;

/** Visits every run of live cells, and returns whether their coordinates are meant as positions in the world. */
export type RunSource = (visit: LiveRunVisitor, pass: 'measure' | 'fill') => Promise<boolean>;

/** A pattern of runs that may lie anywhere: one pass finds their box, and a second fills it. */
export async function placeRuns(draft: Draft, source: RunSource, yieldIfDue: Yielder): Promise<AnyPattern> {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const positioned = await source((x, y, length, line) => {
    if (Math.max(Math.abs(x), Math.abs(y)) > MAX_LISTED_PLACE)
      throw damaged(line, 'the position is too large.');
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + length);
    bottom = Math.max(bottom, y + 1);
  }, 'measure');
  if (right - left > MAX_SIDE || bottom - top > MAX_SIDE) {
    const leaves = new LooseLeaves();
    await source((x, y, length) => leaves.addRun(x - left, y - top, length, 1), 'fill');
    const origin = positioned ? { x: left, y: top } : cornerOf({ width: right - left, height: bottom - top });
    return draft.planted(await gradually(leaves.plant(origin), yieldIfDue));
  }
  const writer = new CellWriter();
  if (left === Infinity) return draft.centred(writer.cells, writer.reach);
  await source((x, y, length) => writer.addRun(x - left, y - top, length, 1), 'fill');
  return positioned
    ? draft.placed(writer.cells, { x: left, y: top })
    : draft.centred(writer.cells, writer.reach);
}
