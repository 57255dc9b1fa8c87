import { type Point, samePoint } from '../../base/geometry.ts';
import { type Brush, snapToAxis } from '../../cells/strokes.ts';
import type { App } from '../shell/app.ts';
import { element } from '../shell/dom.ts';
import { countOf } from '../shell/wording.ts';
import type { StatePalette } from '../states/state-palette.ts';
import { group } from './controls.ts';
import type { EditingTool, Gesture, ToolPoint } from './editing-tool.ts';
import { CELL_ZOOM, type Sketch } from './sketch.ts';
import { Stroke } from './stroke.ts';

const SIZES = [1, 3, 5, 9, 17, 33];
const WIDEST_BRUSH = 1025;
const TOO_FAR = 'From this far, the widest brush would be less than a pixel. Zoom in to draw.';
const UNDO_LABELS = { pencil: 'the stroke', eraser: 'the erasing', line: 'the line' };

/** The pencil, the eraser and the line. */
export class BrushTool implements EditingTool {
  readonly options: HTMLElement;
  readonly clicksOnEnter: boolean;
  readonly #app: App;
  readonly #kind: 'pencil' | 'eraser' | 'line';
  readonly #sizeButtons: HTMLButtonElement[];
  readonly #width = element('span.muted.brush-width');
  /** The pencil and the line share one. */
  readonly #palette: StatePalette | undefined;
  #size: number;

  constructor(app: App, kind: 'pencil' | 'eraser' | 'line', palette?: StatePalette) {
    this.#app = app;
    this.#palette = palette;
    this.#kind = kind;
    this.#size = kind === 'eraser' ? 5 : 1;
    this.clicksOnEnter = kind !== 'line';
    this.#sizeButtons = SIZES.map((size, index) => {
      const dot = element('i.brush-dot');
      dot.style.width = `${4 + 3.2 * index}px`;
      const [ariaLabel, title] = [`Size ${size}`, `Size ${size} (${index + 1})`];
      const onclick = (): void => this.chooseSize(index);
      return element('button.icon-button', { type: 'button', ariaLabel, title, onclick }, dot);
    });
    this.options = group(kind, group('Size', ...this.#sizeButtons), this.#width);
  }

  /** Where a pixel holds several cells, sizes are in pixels, so that the brush always leaves a visible mark. */
  get #brush(): Brush {
    const { pose, isHexagonal } = this.#app.view.camera;
    const cellsPerPixel = pose.zoom > 0.5 ? 1 : Math.round(1 / pose.zoom);
    const diameter = Math.min(WIDEST_BRUSH, this.#size * cellsPerPixel) | 1;
    return { diameter, isHexagonal };
  }

  get #state(): number {
    return this.#palette?.state ?? 0;
  }

  chooseSize(index: number): void {
    this.#size = SIZES[index];
    this.refresh();
    this.#app.view.redraw();
  }

  refresh(): void {
    const { diameter } = this.#brush;
    SIZES.forEach((size, index) => (this.#sizeButtons[index].ariaPressed = String(size === this.#size)));
    this.#width.textContent = countOf(diameter, 'cell');
    if (!this.#palette) return;
    if (!this.options.contains(this.#palette.element)) this.options.append(this.#palette.element);
    this.#palette.refresh();
  }

  press(point: ToolPoint): Gesture | undefined {
    const { view, messages } = this.#app;
    if (view.camera.pose.zoom * WIDEST_BRUSH < 1) {
      messages.notice(TOO_FAR, { cause: TOO_FAR });
      return undefined;
    }
    const stroke = new Stroke(this.#app, this.#brush, this.#state, UNDO_LABELS[this.#kind]);
    if (this.#kind === 'line') return this.#line(stroke, point.cell);
    // With Shift and the arrows, each stretch begins on the end of the last, and must go on drawing.
    const mayErase = this.#kind === 'pencil' && !(point.by === 'keys' && point.shiftKey);
    if (mayErase && stroke.brush.diameter === 1) stroke.eraseIfDrawnAt(point.cell);
    return this.#freehand(stroke, point);
  }

  draw(sketch: Sketch, point: ToolPoint | undefined): void {
    if (!point || point.by === 'touch') return;
    const brush = this.#brush;
    const showsCells = sketch.camera.pose.zoom >= CELL_ZOOM;
    if (showsCells && this.#kind !== 'eraser') sketch.stroke([point.cell], brush, sketch.inks.ink, 0.45);
    else sketch.ring(point.cell, brush.diameter);
  }

  /** A finger's stroke is only a preview until it lifts, because a second finger may yet make it a pinch. */
  #freehand(stroke: Stroke, { cell, by }: ToolPoint): Gesture {
    const paths = [[cell]];
    const last = (): Point => paths.at(-1)!.at(-1)!;
    const isHeld = by === 'touch';
    if (!isHeld) stroke.extend([cell]);
    return {
      move: (point) => {
        if (samePoint(point.cell, last())) return;
        if (this.#app.view.camera.torus?.leapsBetween(last(), point.cell)) {
          paths.push([]);
          stroke.lift();
        }
        paths.at(-1)!.push(point.cell);
        if (!isHeld) stroke.extend([point.cell]);
      },
      end: () => {
        for (const path of isHeld ? paths : []) {
          stroke.extend(path);
          stroke.lift();
        }
      },
      draw: (sketch) => {
        for (const path of isHeld ? paths : [])
          sketch.stroke(path, stroke.brush, stroke.state ? sketch.inks.ink : sketch.inks.paper, 0.85);
        if (stroke.brush.diameter > 1) sketch.ring(last(), stroke.brush.diameter);
      },
    };
  }

  #line(stroke: Stroke, from: Point): Gesture {
    let to = from;
    return {
      move: ({ cell, shiftKey }) => (to = shiftKey ? snapToAxis(from, cell, stroke.brush.isHexagonal) : cell),
      end: () => stroke.extend([from, to]),
      draw: (sketch) => sketch.stroke([from, to], stroke.brush, sketch.inks.ink, 0.85),
    };
  }
}
