import { sameRect } from '../../base/geometry.ts';
import type { Change } from '../../simulation/history/journal.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import type { Position, Selection } from './selection.ts';

interface SelectionMove {
  readonly from: Position;
  readonly to: Position;
}

/** For a change that has just been made, and has already moved the selection. */
export type RecordMove = (change: Change, move: SelectionMove) => void;

/** Takes the selection along when an edit that moved it is undone, redone, rewound or replayed. */
export function trailSelection(simulation: Simulation, selection: Selection): RecordMove {
  const moves = new WeakMap<Change, SelectionMove>();
  let changes = simulation.journal('beginning').changes;
  simulation.on('cells', catchUp);

  function record(change: Change, move: SelectionMove): void {
    moves.set(change, move);
    changes = simulation.journal('beginning').changes;
  }

  function catchUp(): void {
    const [before, now] = [changes, simulation.journal('beginning').changes];
    changes = now;
    if (before.at(-1) === now.at(-1)) return;
    const [had, has] = [new Set(before), new Set(now)];
    for (const change of before.toReversed()) if (!has.has(change)) follow(change, 'to', 'from');
    for (const change of now) if (!had.has(change)) follow(change, 'from', 'to');
  }

  /** A selection that the user has since put elsewhere stays there. */
  function follow(change: Change, start: keyof SelectionMove, end: keyof SelectionMove): void {
    const move = moves.get(change);
    const { current } = selection;
    if (move && current && sameRect(current.position.rect, move[start].rect))
      selection.move(current, move[end]);
  }
  return record;
}
