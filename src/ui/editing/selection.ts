import { Emitter } from '../../base/emitter.ts';
import type { Rect } from '../../base/geometry.ts';
import type { App } from '../shell/app.ts';

/** The selected cells. It loads with the page, so that any feature can ask without loading the tools. */
export class Selection extends Emitter<{ change: Rect | undefined }> {
  #rect: Rect | undefined;

  /** Counted from the world's corner. It starts in the world and is no larger, but may cross the seams. */
  get rect(): Rect | undefined {
    return this.#rect;
  }

  set rect(rect: Rect | undefined) {
    if (rect === this.#rect) return;
    this.#rect = rect;
    this.emit('change', rect);
  }
}

const selections = new WeakMap<App, Selection>();

export function selectionOf(app: App): Selection {
  if (!selections.has(app)) selections.set(app, new Selection());
  return selections.get(app)!;
}
