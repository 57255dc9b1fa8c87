import { Emitter } from '../../base/emitter.ts';
import type { Point } from '../../base/geometry.ts';
import { forecastInWords } from '../../rules/explain/forecast-in-words.ts';
import type { Rule } from '../../rules/rule.ts';
import { sameTopology } from '../../topology/topology.ts';
import type { CanvasView, PictureReader } from '../canvas-view.ts';
import { markOpacityFor } from '../effects.ts';
import { coloursOf } from '../themes.ts';
import { CloseUp } from './close-up.ts';
import { cellsOnScreen, drawMarks, drawNeighbours, keyOf } from './draw-explanation.ts';
import { inkFor, MarkStamps } from './marks.ts';

/** More cells than this on the screen are too many to mark in a frame, however large each is. */
const MOST_CELLS = 50_000;
/** Additions in a frame, for the counts of a wide neighbourhood. */
const MOST_WORK = 2e7;

/** The CSS pixels to a cell at which the rule's longest count can be read. */
function leastZoomFor(rule: Rule): number {
  const digits = rule.kind === 'range' ? String(rule.birth.length).length : 1;
  return 10 + 4 * digits;
}

/**
 * The Explain mode of a view that has an overlay layer, from its making until `dispose`. Its cells are read in the same
 * turn as each picture, so what it says is always of the generation on show.
 */
export class Explanation extends Emitter<{ change: undefined }> {
  readonly #view: CanvasView;
  readonly #stamps = new MarkStamps();
  readonly #reader: PictureReader<CloseUp>;
  readonly #removeOverlay: () => void;
  #closeUp: CloseUp | undefined;
  #pointed: Point | undefined;
  /** At a long range a cell has a million neighbours, so they are kept for as long as they hold. */
  #neighbours: { readonly of: string; readonly keys: ReadonlySet<string> } | undefined;

  constructor(view: CanvasView) {
    super();
    this.#view = view;
    this.#removeOverlay = view.addOverlay(
      (context) => this.#draw(context),
      () => this.#current !== undefined,
    );
    this.#reader = {
      isWanted: () => this.#isClose,
      read: (...parameters) => CloseUp.read(...parameters),
      show: (closeUp) => {
        this.#closeUp = closeUp;
        this.emit('change', undefined);
      },
    };
    view.pictureReaders.add(this.#reader);
    view.repaint();
  }

  /** Whether the view must zoom in before cells are marked. */
  get isTooFar(): boolean {
    const { width, height } = this.#view.camera.visibleRect();
    return !this.#isClose || width * height * (this.#closeUp?.forecaster.cost ?? 0) > MOST_WORK;
  }

  /** A zoom at which the marks are easy to read, and a wide neighbourhood fits if it can. */
  get comfortableZoom(): number {
    const { setup, screen } = this.#view.camera;
    const fitting = Math.min(screen.width, screen.height) / (2 * setup.rule.range + 9);
    return Math.ceil(Math.max(1.2 * leastZoomFor(setup.rule), Math.min(40, fitting)));
  }

  /** The cell that is pointed at, not wrapped. */
  get pointed(): Point | undefined {
    return this.#pointed;
  }

  /** Why the cell that is pointed at does what it will, if there is one and it is close enough. */
  get sentence(): string | undefined {
    const closeUp = this.#current;
    const forecast = this.#pointed && closeUp?.forecastAt(this.#pointed);
    return forecast && forecastInWords(closeUp!.setup.rule, closeUp!.generation, forecast);
  }

  /** Takes a cell as `Camera.pick` gives it. */
  pointAt(cell: Point | undefined): void {
    if (cell?.x === this.#pointed?.x && cell?.y === this.#pointed?.y) return;
    this.#pointed = cell;
    this.#view.redraw();
    this.emit('change', undefined);
  }

  dispose(): void {
    this.#view.pictureReaders.delete(this.#reader);
    this.#removeOverlay();
  }

  get #isClose(): boolean {
    const { camera } = this.#view;
    if (camera.pose.zoom < leastZoomFor(camera.setup.rule)) return false;
    const { width, height } = camera.visibleRect();
    return width * height <= MOST_CELLS;
  }

  /** In a world of another shape, the cells that were read are no longer where they were. */
  get #current(): CloseUp | undefined {
    const closeUp = this.#closeUp;
    return closeUp && this.#isClose && sameTopology(closeUp.setup, this.#view.camera.setup)
      ? closeUp
      : undefined;
  }

  #draw(context: CanvasRenderingContext2D): void {
    const [{ camera, appearance }, closeUp] = [this.#view, this.#current!];
    const [cells, ink] = [cellsOnScreen(camera), inkFor(coloursOf(appearance))];
    if (!this.isTooFar)
      drawMarks(context, camera, closeUp, cells, ink, this.#stamps, markOpacityFor(appearance, camera));
    const home = this.#pointed && closeUp.homeOf(this.#pointed);
    if (!home) return;
    const { rule, edges, size } = closeUp.setup;
    const of = [keyOf(home), rule.id, edges, size.width, size.height].join();
    if (this.#neighbours?.of !== of)
      this.#neighbours = { of, keys: new Set(closeUp.neighboursOf(home).map(keyOf)) };
    drawNeighbours(context, camera, closeUp, cells, ink, { home, neighbours: this.#neighbours.keys });
  }
}
