import type { Change } from '../../app/history/journal.ts';
import type { Life } from '../../app/life.ts';
import { type Rect, sameRect } from '../../core/geometry.ts';
import type { Selection } from './selection.ts';

interface Move {
  readonly from: Rect;
  readonly to: Rect;
}

/** Takes the selection along when an edit that moved it is undone or redone. */
export class SelectionTrail {
  readonly #life: Life;
  readonly #selection: Selection;
  readonly #moves = new WeakMap<Change, Move>();
  #changes: readonly Change[];
  /** The move of the edit that is being made. */
  pending: Move | undefined;

  constructor(life: Life, selection: Selection) {
    this.#life = life;
    this.#selection = selection;
    this.#changes = life.journal('beginning').changes;
    life.on('cells', ({ cause }) => cause === 'step' || this.#catchUp());
    life.on('task', (task) => task || (this.pending = undefined));
  }

  #catchUp(): void {
    const [before, now] = [this.#changes, this.#life.journal('beginning').changes];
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
