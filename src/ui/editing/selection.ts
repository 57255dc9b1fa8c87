import { Emitter } from '../../base/emitter.ts';
import type { Rect } from '../../base/geometry.ts';
import type { PackedCells } from '../../cells/packed-cells.ts';
import type { App } from '../shell/app.ts';
import type { Layers } from './selection-layers.ts';

/** A step on that a selection took by itself. Most patterns have no one past, so it is kept for the way back. */
interface Step {
  /** The cells before it, and their rectangle, counted from the corner of the one after. */
  readonly cells: PackedCells;
  readonly rect: Rect;
  readonly result: PackedCells;
  readonly earlier: Step | undefined;
}

export interface Steps {
  /** The generations that a selection is ahead of the rest of the world. */
  readonly phase: number;
  readonly last?: Step;
}

/** Where a selection is, and what it lies on there. */
export interface Position {
  /** No larger than the world. It may cross the seams, or lie in the mirrored copy where it was made. */
  readonly rect: Rect;
  /** Only while the rectangle also holds cells that are not the selection's own. */
  readonly layers?: Layers;
  readonly steps?: Steps;
}

/** One selection, from when it is made until another is. It stays the same object through every move and turn. */
export interface Selected {
  position: Position;
}

/** The selected cells. It loads with the page, so that any feature can ask without loading the tools. */
export class Selection extends Emitter<{ change: Rect | undefined }> {
  #current: Selected | undefined;

  get current(): Selected | undefined {
    return this.#current;
  }

  set current(selected: Selected | undefined) {
    if (selected === this.#current) return;
    this.#current = selected;
    this.emit('change', this.rect);
  }

  get rect(): Rect | undefined {
    return this.#current?.position.rect;
  }

  /** Makes a new selection, of every cell in the rectangle. */
  set rect(rect: Rect | undefined) {
    this.current = rect && { position: { rect } };
  }

  /** The user may have selected something else since the move was asked for. */
  move(selected: Selected, position: Position): void {
    selected.position = position;
    if (selected === this.#current) this.emit('change', position.rect);
  }
}

const selections = new WeakMap<App, Selection>();

export function selectionOf(app: App): Selection {
  if (!selections.has(app)) selections.set(app, new Selection());
  return selections.get(app)!;
}
