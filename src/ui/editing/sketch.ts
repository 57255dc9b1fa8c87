import { enclosing, grown, type Point, type Rect, relativeTo } from '../../base/geometry.ts';
import { type Brush, runsAlong } from '../../cells/strokes.ts';
import type { Camera } from '../../render/camera.ts';
import { stateColoursOf } from '../../render/state-colours.ts';
import { type Appearance, coloursOf, isLight } from '../../render/themes.ts';
import { traceArea, traceCells, traceLine } from '../../render/trace-cells.ts';
import type { Rule } from '../../rules/rule.ts';
import { mapPoint } from '../../topology/isometry.ts';
import { isTooLong } from './stroke.ts';

export interface Inks {
  /** For what is about to be drawn. */
  readonly ink: string;
  readonly warning: string;
  readonly paper: string;
  /** For each state of the world's rule. */
  readonly states: readonly string[];
}

/** From this zoom, previews show single cells. */
export const CELL_ZOOM = 3;

export function inksOf(appearance: Appearance, rule: Rule): Inks {
  const colours = coloursOf(appearance);
  const [ink, warning] = isLight(colours) ? ['#b45309', '#d1122b'] : ['#ffd166', '#ff5d6c'];
  return { ink, warning, paper: colours.background, states: stateColoursOf(appearance, rule) };
}

function middleOfCell({ x, y }: Point): Point {
  return { x: x + 0.5, y: y + 0.5 };
}

function boxRound(points: readonly Point[], margin: number): Rect {
  return grown(points.map(({ x, y }) => ({ x, y, width: 1, height: 1 })).reduce(enclosing), margin);
}

/** Draws previews over the world, on every copy of the world that is on the screen. */
export class Sketch {
  readonly context: CanvasRenderingContext2D;
  readonly camera: Camera;
  readonly inks: Inks;

  constructor(context: CanvasRenderingContext2D, camera: Camera, inks: Inks) {
    this.context = context;
    this.camera = camera;
    this.inks = inks;
  }

  /** Calls `draw` once for each copy of a rectangle, with the canvas moved, mirrored or turned to it. */
  onEveryCopy(rect: Rect, draw: () => void): void {
    const matrix = this.camera.matrixAt(rect);
    for (const move of this.camera.copiesOf(rect)) {
      const { xx, xy, yx, yy } = move;
      const { x, y } = relativeTo(rect, mapPoint(move, rect));
      const { a, b, c, d, e, f } = matrix
        .multiply(new DOMMatrix([xx, yx, xy, yy, x, y]))
        .multiply(matrix.inverse());
      this.context.save();
      this.context.transform(a, b, c, d, e, f);
      draw();
      this.context.restore();
    }
  }

  shade(rect: Rect, colour: string, opacity: number): void {
    this.onEveryCopy(rect, () => {
      this.context.beginPath();
      traceArea(this.context, this.camera, rect);
      this.#fill(colour, opacity);
    });
  }

  outline(rect: Rect, colour: string, dashes: number[] = []): void {
    this.onEveryCopy(rect, () => {
      this.context.beginPath();
      traceCells(this.context, this.camera, rect);
      this.#strokeWithHalo(colour, dashes);
    });
  }

  ring(cell: Point, diameter: number): void {
    this.onEveryCopy(boxRound([cell], diameter), () => {
      this.context.beginPath();
      this.#traceDisc(cell, Math.max(3, (diameter * this.camera.pose.zoom) / 2));
      this.#strokeWithHalo(this.inks.ink);
    });
  }

  /** The keyboard's cursor: four ticks that point at a cell. */
  crosshair(cell: Point): void {
    if (this.camera.torus?.hides(middleOfCell(cell))) return;
    const { x, y } = this.camera.project(middleOfCell(cell));
    const gap = Math.max(5, this.camera.pose.zoom / 2 + 3);
    this.onEveryCopy(boxRound([cell], 0), () => {
      this.context.beginPath();
      for (let angle = 0; angle < 6; angle += Math.PI / 2) {
        this.context.moveTo(x + Math.cos(angle) * gap, y + Math.sin(angle) * gap);
        this.context.lineTo(x + Math.cos(angle) * (gap + 12), y + Math.sin(angle) * (gap + 12));
      }
      this.#strokeWithHalo(this.inks.ink);
    });
  }

  /** What a brush would cover on its way through the points. */
  stroke(points: readonly Point[], brush: Brush, colour: string, opacity: number): void {
    const { context, camera } = this;
    const runs = camera.pose.zoom >= CELL_ZOOM && !isTooLong(points) && runsAlong(points, brush);
    this.onEveryCopy(boxRound(points, brush.diameter), () => {
      context.beginPath();
      if (runs) {
        for (const run of runs) this.traceRun(run);
        return this.#fill(colour, opacity);
      }
      traceLine(context, camera, points.map(middleOfCell));
      const lineWidth = Math.max(1, brush.diameter * camera.pose.zoom);
      Object.assign(context, { lineWidth, lineCap: 'round', lineJoin: 'round' });
      Object.assign(context, { strokeStyle: colour, globalAlpha: opacity }).stroke();
    });
  }

  /** Adds some cells of one row to the path. Dots stand for hexagons. */
  traceRun(run: Rect): void {
    if (!this.camera.isHexagonal) return traceArea(this.context, this.camera, run);
    for (let x = run.x; x < run.x + run.width; x++)
      this.#traceDisc({ x, y: run.y }, this.camera.pose.zoom / 2);
  }

  #traceDisc(cell: Point, radius: number): void {
    if (this.camera.torus?.hides(middleOfCell(cell))) return;
    const { x, y } = this.camera.project(middleOfCell(cell));
    this.context.moveTo(x + radius, y);
    this.context.arc(x, y, radius, 0, 2 * Math.PI);
  }

  #fill(colour: string, opacity: number): void {
    Object.assign(this.context, { fillStyle: colour, globalAlpha: opacity }).fill();
  }

  /** The halo keeps a line visible over a dense soup. */
  #strokeWithHalo(colour: string, dashes: number[] = []): void {
    Object.assign(this.context, { strokeStyle: this.inks.paper, lineWidth: 3.5 }).stroke();
    this.context.setLineDash(dashes);
    Object.assign(this.context, { strokeStyle: colour, lineWidth: 1.5 }).stroke();
  }
}
