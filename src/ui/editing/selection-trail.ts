import type { Change } from '../../simulation/history/journal.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { type Rect, sameRect } from '../../base/geometry.ts';
import type { Selection } from './selection.ts';

interface Move {
  readonly from: Rect;
  readonly to: Rect;
}

/** Takes the selection along when an edit that moved it is undone or redone. */
export class SelectionTrail {
  readonly #simulation: Simulation;
  readonly #selection: Selection;
  readonly #moves = new WeakMap<Change, Move>();
  #changes: readonly Change[];
  /** The move of the edit that is being made. */
  pending: Move | undefined;

  constructor(simulation: Simulation, selection: Selection) {
    this.#simulation = simulation;
    this.#selection = selection;
    this.#changes = simulation.journal('beginning').changes;
    simulation.on('cells', ({ cause }) => cause === 'step' || this.#catchUp());
    simulation.on('task', (task) => task || (this.pending = undefined));
  }

  #catchUp(): void {
    const [before, now] = [this.#changes, this.#simulation.journal('beginning').changes];
    this.#changes = now;
    if (this.pending) return void this.#moves.set(now.at(-1)!, this.pending);
    for (const change of before.slice(now.length).reverse()) this.#follow(change, 'to', 'from');
    for (const change of now.slice(before.length)) this.#follow(change, 'from', 'to');
  }

  /** A selection that the user has since put elsewhere stays there. */
  #follow(change: Change, start: keyof Move, end: keyof Move): void {
    const [move, { rect }] = [this.#moves.get(change), this.#selection];
    if (move && rect && sameRect(rect, move[start])) this.#selection.rect = { ...move[end] };
  }
}
