import { tooLarge } from '../../base/errors.ts';
import { MAX_SIDE, type Point } from '../../base/geometry.ts';
import { type Brush, runsAlong } from '../../cells/strokes.ts';
import type { EditMaker } from '../../simulation/edits.ts';
import { isUnbounded } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { formatCount } from '../shell/wording.ts';

const TOO_LONG = `A stroke can reach up to ${formatCount(MAX_SIDE)} cells at a time. Zoom in, or draw a shorter one.`;

/** Whether listing its cells would take too long. */
export function isTooLong(path: readonly Point[]): boolean {
  return path.some(({ x, y }) => Math.max(Math.abs(x - path[0].x), Math.abs(y - path[0].y)) > MAX_SIDE);
}

/**
 * Sends a brush's path to the world, as one step of undo. At most one edit waits in the queue, and it takes every
 * point that has come in by its turn, so a slow engine draws in larger pieces and never falls behind.
 */
export class Stroke {
  readonly brush: Brush;
  /** 0 erases. */
  state: number;
  readonly #app: App;
  readonly #label: string;
  /** Resolves when it is known whether the stroke draws or erases. */
  #decided: Promise<unknown> | undefined;
  /** One path for each time that the brush was put down. */
  #unsent: Point[][] = [[]];
  #isQueued = false;

  constructor(app: App, brush: Brush, state: number, label = 'the stroke') {
    this.#app = app;
    this.#label = label;
    this.brush = brush;
    this.state = state;
  }

  /** As in Golly, a stroke that begins on a cell in its own state erases. */
  eraseIfDrawnAt(cell: Point): void {
    this.#decided = this.#app.simulation.read.region({ ...cell, width: 1, height: 1 }).then((cells) => {
      if (cells.get(0, 0) === this.state) this.state = 0;
      this.#app.view.redraw();
    });
    // The edit that waits for this reports any failure.
    this.#decided.catch(() => undefined);
  }

  /** The next point begins a new path, and is not joined to the last. */
  lift(): void {
    this.#unsent.push([]);
  }

  extend(points: readonly Point[]): void {
    const { simulation, messages } = this.#app;
    for (const point of points) this.#unsent.at(-1)!.push(point);
    if (this.#isQueued) return;
    this.#isQueued = true;
    // An edit is made again if the GPU is lost under it.
    let paths: Point[][] | undefined;
    const make: EditMaker = async () => {
      paths ??= this.#take();
      if (isUnbounded(simulation.setup) && paths.some(isTooLong)) throw tooLarge(TOO_LONG);
      const runs = paths.flatMap((path) => runsAlong(path, this.brush));
      await this.#decided;
      return { paint: { runs, state: this.state } };
    };
    messages.attempt(() => simulation.edit.apply(make, { label: this.#label, group: this }));
  }

  /** The last point stays, for the next piece to start from. */
  #take(): Point[][] {
    const paths = this.#unsent;
    this.#unsent = [paths.at(-1)!.slice(-1)];
    this.#isQueued = false;
    return paths.filter((path) => path.length > 0);
  }
}
