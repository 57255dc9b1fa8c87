// History as data. Each entry points to the one before, so an undone future costs nothing to keep or to return to.
// docs/architecture.md has a glossary.

import { bytesOfQuadtree, isQuadtree } from '../../cells/tree/quadtree.ts';
import { type Contents, isSoup } from '../../world/universe.ts';
import type { Change, Future, Journal, Origin } from './journal.ts';
import { PopulationSeries, type PopulationCount } from './population-series.ts';

/** The world as it was at a generation, with an entry as the last thing done to it. */
export interface Checkpoint {
  readonly generation: bigint;
  readonly contents: Contents;
  readonly bytes: number;
}

export interface Entry {
  readonly origin: Origin;
  change: Change;
  /** An entry with no parent begins a timeline, from its first checkpoint. */
  parent: Entry | undefined;
  /** In order of generation. */
  checkpoints: Checkpoint[];
  /** What was counted while this was the last thing done. */
  populations?: PopulationSeries;
}

/** A place in history, with the future that was known from there. */
export interface Moment {
  readonly head: Entry;
  readonly generation: bigint;
  readonly tip: Entry;
  readonly furthest: bigint;
}

export function checkpointOf(generation: bigint, contents: Contents): Checkpoint {
  const bytes = isSoup(contents)
    ? 0
    : isQuadtree(contents)
      ? bytesOfQuadtree(contents)
      : contents.cells.byteLength;
  return { generation, contents, bytes };
}

/** The entries from the beginning up to `tip`. */
export function lineTo(tip: Entry): Entry[] {
  const line: Entry[] = [];
  for (let entry: Entry | undefined = tip; entry; entry = entry.parent) line.push(entry);
  return line.reverse();
}

/** The latest checkpoint on the way to `generation` after `line[index]`. Those of abandoned futures do not count. */
export function checkpointBefore(
  line: readonly Entry[],
  index: number,
  generation: bigint,
): [number, Checkpoint] {
  for (let limit = generation; ; limit = line[index--].change.generation) {
    const checkpoint = line[index].checkpoints.findLast((candidate) => candidate.generation <= limit);
    if (checkpoint) return [index, checkpoint];
  }
}

export function momentOf(journal: Journal): Moment {
  const { origin, base, changes, shortcut, generation, future, populations = [] } = journal;
  const checkpoints = [checkpointOf(base.generation, base.contents)];
  let head: Entry = {
    origin,
    change: { generation: base.generation, setup: base.setup },
    parent: undefined,
    checkpoints,
  };
  for (const change of changes) head = { origin, change, parent: head, checkpoints: [] };
  if (shortcut)
    lineTo(head)[shortcut.changes].checkpoints.push(checkpointOf(shortcut.generation, shortcut.contents));
  let tip = head;
  for (const change of future?.changes ?? []) tip = { origin, change, parent: tip, checkpoints: [] };
  const line = lineTo(tip);
  let index = 0;
  for (const count of populations) {
    while (line[index + 1]?.change.generation <= count.generation) index++;
    (line[index].populations ??= new PopulationSeries()).record(count);
  }
  return { head, generation, tip, furthest: future?.furthest ?? generation };
}

/** The populations counted on the way to an entry, and from there up to a generation. */
export function populationsUpTo(last: Entry, generation: bigint): PopulationCount[] {
  return lineTo(last).flatMap(({ populations, change }, index, line) => {
    const end = line[index + 1]?.change.generation ?? generation + 1n;
    return populations?.between(change.generation, end) ?? [];
  });
}

export function futureOf({ head, generation, tip, furthest }: Moment): Future | undefined {
  if (head === tip && generation === furthest) return undefined;
  const line = lineTo(tip);
  return { changes: line.slice(line.indexOf(head) + 1).map(({ change }) => change), furthest };
}

/** The very beginning of a moment's timeline. */
export function baseOf(moment: Moment): Moment {
  const [head] = lineTo(moment.tip);
  return { ...moment, head, generation: head.change.generation };
}

/** From the `checkpoint`, a journal is quick to replay; from the `beginning`, it is often small. */
export function journalOf({ head, generation }: Moment, from: 'beginning' | 'checkpoint'): Journal {
  const line = lineTo(head);
  const [index, checkpoint] =
    from === 'checkpoint' ? checkpointBefore(line, line.length - 1, generation) : [0, line[0].checkpoints[0]];
  return {
    origin: head.origin,
    base: {
      generation: checkpoint.generation,
      setup: line[index].change.setup,
      contents: checkpoint.contents,
    },
    changes: line.slice(index + 1).map(({ change }) => change),
    generation,
  };
}
