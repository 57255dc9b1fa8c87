import { Emitter } from '../../base/emitter.ts';
import type { Point } from '../../base/geometry.ts';
import type { CanvasView } from '../../render/canvas-view.ts';
import { Grip, pixelOf, zoomByWheel } from '../../render/gestures.ts';
import type { CameraMotion } from './camera-motion.ts';

/** Where a tool is pointed. */
export interface Aim {
  /** In CSS pixels. */
  readonly pixel: Point;
  /** Counted from the world's corner and not wrapped, so that a stroke runs straight across a seam. */
  readonly cell: Point;
  readonly shiftKey: boolean;
  readonly isTouch: boolean;
}

export interface Drag {
  move(aim: Aim): void;
  end(aim: Aim): void;
  /** A second finger has turned the drag into a pinch. */
  cancel(): void;
}

export interface Tool {
  /** A CSS cursor. */
  readonly cursor: string;
  /** The primary button went down. With no drag returned, the pointer moves the world. */
  press?(aim: Aim): Drag | undefined;
}

export const HAND: Tool = { cursor: 'grab' };

interface PointerEvents {
  tool: Tool;
  /** The pointer moved over the world, or (undefined) left it. */
  hover: Aim | undefined;
  /** The keyboard moved a tool's cursor to this cell. */
  cursor: Point;
  /** The user moved the world by hand. */
  pan: undefined;
}

/** Turns mouse, pen and fingers into moves of the camera and drags of the current tool. */
export class Pointer extends Emitter<PointerEvents> {
  readonly #view: CanvasView;
  readonly #grip = new Grip();
  #tool = HAND;
  #drag: Drag | undefined;

  constructor(view: CanvasView, motion: CameraMotion) {
    super();
    this.#view = view;
    const { canvas } = view;
    canvas.style.cursor = HAND.cursor;
    canvas.onpointerdown = (event): void => this.#onDown(event);
    canvas.onpointermove = (event): void => this.#onMove(event);
    canvas.onpointerup = canvas.onpointercancel = (event): void => this.#onUp(event);
    canvas.onpointerleave = (): void => this.emit('hover', undefined);
    canvas.oncontextmenu = (event): void => event.preventDefault();
    zoomByWheel(canvas, (event, factor) => motion.zoomAbout(pixelOf(event), factor));
  }

  get tool(): Tool {
    return this.#tool;
  }

  set tool(tool: Tool) {
    this.#cancelDrag();
    this.#tool = tool;
    this.#view.canvas.style.cursor = tool.cursor;
    this.emit('tool', tool);
  }

  /** Whether a tool is being dragged over the cells. */
  get isAtWork(): boolean {
    return this.#drag !== undefined;
  }

  /** For moves by hand that do not come through here, such as the arrow keys' and the minimap's. */
  notePan(): void {
    this.emit('pan', undefined);
  }

  noteCursor(cell: Point): void {
    this.emit('cursor', cell);
  }

  #aimOf(event: MouseEvent): Aim {
    const { offsetX: x, offsetY: y, shiftKey } = event;
    const isTouch = event instanceof PointerEvent && event.pointerType === 'touch';
    return { pixel: { x, y }, cell: this.#view.camera.pick({ x, y }), shiftKey, isTouch };
  }

  #onDown(event: PointerEvent): void {
    const aim = this.#aimOf(event);
    this.#grip.press(event, aim.pixel);
    if (this.#grip.size > 1) this.#cancelDrag();
    else if (event.button === 0) this.#drag = this.#tool.press?.(aim);
    if (!this.#drag) this.#view.canvas.style.cursor = 'grabbing';
  }

  #onMove(event: PointerEvent): void {
    const isDown = this.#grip.has(event.pointerId);
    if (isDown && this.#drag) {
      this.#grip.set(event.pointerId, pixelOf(event));
      this.#drag.move(this.#aimOf(event));
    } else if (isDown) {
      this.notePan();
      this.#grip.pull(this.#view.camera, event.pointerId, pixelOf(event));
    }
    this.emit('hover', this.#aimOf(event));
  }

  #onUp(event: PointerEvent): void {
    if (!this.#grip.delete(event.pointerId)) return;
    this.#view.canvas.style.cursor = this.#tool.cursor;
    if (event.type === 'pointercancel') this.#cancelDrag();
    const drag = this.#drag;
    this.#drag = undefined;
    drag?.end(this.#aimOf(event));
  }

  #cancelDrag(): void {
    this.#drag?.cancel();
    this.#drag = undefined;
  }
}
