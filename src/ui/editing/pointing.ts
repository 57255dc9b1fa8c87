import { Emitter } from '../../base/emitter.ts';
import { clamp, type Point } from '../../base/geometry.ts';
import { offWalls } from '../../topology/regions.ts';
import { isUnbounded } from '../../topology/topology.ts';
import { shiftedNear, shiftTowards } from '../../topology/unrolled.ts';
import type { App } from '../shell/app.ts';
import type { Aim, Drag } from '../shell/pointer.ts';
import type { EditingTool, Gesture, ToolPoint } from './editing-tool.ts';

/** An arrow moves the cursor by one cell, or by this many pixels if that is more. */
const SHORTEST_STEP_PIXELS = 2;
/** The view follows the cursor, to keep it out of this share of the screen at each side. */
const SCREEN_MARGIN = 0.25;
/** A typed place moves the view only from this near a side, so that the rest of a construction stays in sight. */
const JUMP_MARGIN = 0.15;

/** Turns the pointer, and a cell cursor worked by the keyboard, into the gestures of a tool. */
export class Pointing extends Emitter<{ change: undefined }> {
  point: ToolPoint | undefined;
  gesture: Gesture | undefined;
  readonly #app: App;
  /** The camera wraps round the world. This is how far it has jumped, and is added back so that cells do not. */
  #laps: Point = { x: 0, y: 0 };
  #aim: Aim | undefined;
  #endsWithShift = false;

  constructor(app: App) {
    super();
    this.#app = app;
    app.pointer.on('hover', (aim) => this.#hover(aim));
    let before = app.view.camera.pose;
    app.view.camera.on('move', (pose) => {
      const lap = shiftTowards(app.simulation.setup, pose, before);
      this.#laps = { x: this.#laps.x + lap.x, y: this.#laps.y + lap.y };
      before = pose;
      if (this.#aim && this.point?.by === 'mouse') this.#hover(this.#aim);
    });
    addEventListener('keyup', ({ key }) => key === 'Shift' && this.#endsWithShift && this.#release());
  }

  /** The cell in the middle of the view. */
  get middle(): Point {
    const { camera } = this.#app.view;
    if (camera.torus) return { x: Math.floor(camera.pose.x), y: Math.floor(camera.pose.y) };
    const fitted = camera.poseFor(camera.middleCopy);
    // A world that is all in view stands clear of the cards, and so perhaps off the middle of the screen.
    if (camera.pose.zoom <= fitted.zoom && !isUnbounded(camera.setup))
      return { x: Math.floor(fitted.x), y: Math.floor(fitted.y) };
    return this.#cellAt(this.#app.motion.middle);
  }

  get isPointerDown(): boolean {
    return this.gesture !== undefined && this.point?.by !== 'keys';
  }

  pressPointer(tool: EditingTool, aim: Aim): Drag | undefined {
    this.cancel();
    this.#hover(aim);
    // Beside the torus, a drag turns it.
    if (this.#isBesideWorld(aim)) return undefined;
    const gesture = (this.gesture = tool.press(this.point!));
    // Moves arrive as hovering, which also covers the world moving under a still pointer.
    return (
      gesture && {
        move: () => undefined,
        end: () => this.gesture === gesture && this.#release(),
        cancel: () => this.gesture === gesture && this.cancel(),
      }
    );
  }

  pressEnter(tool: EditingTool): void {
    if (this.gesture) return this.#release();
    this.#takeOver();
    this.gesture = tool.press(this.point!);
    if (tool.clicksOnEnter) this.#release();
  }

  /** With Shift held, the tool is pressed for as long as it is. */
  pressArrow(tool: EditingTool, way: Point, shiftKey: boolean): void {
    const { simulation, view } = this.#app;
    // Shift may have been let go in another window.
    if (!shiftKey && this.#endsWithShift) this.#release();
    const from = this.#takeOver();
    if (shiftKey && !this.gesture) {
      this.gesture = tool.press({ ...this.point!, shiftKey });
      this.#endsWithShift = true;
    }
    const step = Math.max(1, Math.round(SHORTEST_STEP_PIXELS / view.camera.pose.zoom));
    const cell = offWalls(simulation.setup, {
      x: from.x + way.x * step,
      y: from.y + way.y * step,
      width: 1,
      height: 1,
    });
    this.#moveTo({ cell, by: 'keys', shiftKey: false });
    const { camera } = view;
    if (camera.torus) {
      // The torus turns to keep the cursor at the front, where it cannot go behind.
      this.#app.pointer.notePan();
      return camera.moveTo({ x: cell.x + 0.5, y: cell.y + 0.5, zoom: camera.pose.zoom });
    }
    const { x, y } = this.#overshoot(cell, SCREEN_MARGIN);
    if (x === 0 && y === 0) return;
    this.#app.pointer.notePan();
    view.camera.panBy(-x, -y);
  }

  /** Puts the keyboard's cursor on a cell of the world, and brings that into sight. */
  jumpTo(place: Point): void {
    const { camera } = this.#app.view;
    this.cancel();
    const cell = shiftedNear(camera.setup, place, camera.pose);
    this.#laps = { x: 0, y: 0 };
    this.#moveTo({ cell, by: 'keys', shiftKey: false });
    const away = this.#overshoot(cell, JUMP_MARGIN);
    if (!camera.torus && away.x === 0 && away.y === 0) return;
    this.#app.pointer.notePan();
    camera.moveTo({ x: cell.x + 0.5, y: cell.y + 0.5, zoom: camera.pose.zoom });
  }

  cancel(): void {
    this.#finish()?.cancel?.();
  }

  /** For when the world is replaced, or changes its size or edges. */
  reset(): void {
    this.cancel();
    this.#laps = { x: 0, y: 0 };
    this.#moveTo(undefined);
  }

  #release(): void {
    this.#finish()?.end(this.point!);
  }

  #finish(): Gesture | undefined {
    const { gesture } = this;
    this.gesture = undefined;
    this.#endsWithShift = false;
    this.emit('change', undefined);
    return gesture;
  }

  #hover(aim: Aim | undefined): void {
    this.#aim = aim;
    if (this.point?.by === 'keys' && (this.gesture || !aim)) return;
    if (!this.gesture) this.#laps = { x: 0, y: 0 };
    if (aim && !this.#isBesideWorld(aim)) {
      this.#moveTo({
        cell: this.#cellAt(aim.pixel),
        by: aim.isTouch ? 'touch' : 'mouse',
        shiftKey: aim.shiftKey,
      });
    } else if (!this.gesture) this.#moveTo(undefined);
  }

  #moveTo(point: ToolPoint | undefined): void {
    this.point = point;
    if (point) this.gesture?.move?.(point);
    if (point?.by === 'keys') this.#app.pointer.noteCursor(point.cell);
    this.emit('change', undefined);
  }

  /** The keyboard carries on from where the pointer was, if that is in sight. */
  #takeOver(): Point {
    // Otherwise Enter would press whichever button chose the tool.
    this.#app.view.canvas.focus();
    const away = this.point && this.#overshoot(this.point.cell, 0);
    const cell = this.point && (this.gesture || (!away!.x && !away!.y)) ? this.point.cell : this.middle;
    this.#moveTo({ cell, by: 'keys', shiftKey: false });
    return cell;
  }

  #cellAt(pixel: Point): Point {
    const { camera } = this.#app.view;
    const cell = camera.pick(pixel);
    // The torus shows each cell once, so a drag may cross from one lap to the next anywhere.
    const last = camera.torus && this.gesture && this.point?.cell;
    const lap = last ? shiftTowards(camera.setup, cell, last) : this.#laps;
    return { x: cell.x + lap.x, y: cell.y + lap.y };
  }

  #isBesideWorld({ pixel }: Aim): boolean {
    const { torus } = this.#app.view.camera;
    return torus !== undefined && !torus.pointAt(pixel);
  }

  /** By how many pixels a cell is outside the screen, less a margin. */
  #overshoot(cell: Point, margin: number): Point {
    const { camera } = this.#app.view;
    const { x, y } = camera.project({ x: cell.x - this.#laps.x + 0.5, y: cell.y - this.#laps.y + 0.5 });
    const beyond = (value: number, side: number): number =>
      value - clamp(value, side * margin, side * (1 - margin));
    return { x: beyond(x, camera.screen.width), y: beyond(y, camera.screen.height) };
  }
}
