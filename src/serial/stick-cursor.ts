// Moves a cursor through a world of any size with a joystick that knows only the display's grid.
//
// The board's grid is laid over the world as a patch of real cells, and inside it the stick does just what it
// does with the board alone. Held against its end stop, it makes the patch glide, ever faster.

import { clamp, type Point, type Rect, samePoint, type Size, wrap } from '../base/geometry.ts';
import { frameOf, FURTHEST, resolve, type Topology, unboundedAxesOf, wrapsOf } from '../topology/topology.ts';
import { shiftedNear } from '../topology/unrolled.ts';
import type { StickMode } from './board-settings.ts';
import { type Stick, STICK_FULL_SCALE } from './protocol.ts';

/** A reading this near to either end counts as against the stop, which real sticks seldom quite reach. */
const END_STOP = 64;
/** Long enough to pick and click a cell on the patch's rim without sliding off it. */
const GLIDE_DELAY_MS = 800;
const FIRST_CELLS_A_SECOND = 4;
const SPEED_DOUBLES_MS = 350;
const FASTEST_CROSSING_SECONDS = 3;
/** A longer gap between reports is a stall, and must not become a leap. */
const LONGEST_STEP_MS = 100;
/** As long as the board alone shows its cursor after a move. */
const SHOWN_MS = 1500;
/** An unbounded axis is crossed as fast as a world of this side. */
const UNBOUNDED_SIDE = 2048;

/** Farther out, cells cannot be told apart, and a cursor would never move again. */
export function isInReach({ x, y }: Point): boolean {
  return Math.max(Math.abs(x), Math.abs(y)) <= FURTHEST;
}

class StickAxis {
  readonly span: number;
  start: number;
  #offset: number;
  readonly #first: number;
  readonly #side: number;
  readonly #leds: number;
  readonly #wraps: boolean;
  #mode?: StickMode;
  #boardCell?: number;
  #push = 0;
  #pushedMs = 0;
  #partialCell = 0;

  /** Along an unbounded axis the patch slides freely, as it does round a torus. */
  constructor(first: number, side: number, leds: number, wraps: boolean, isUnbounded: boolean) {
    this.#leds = leds;
    this.#first = first;
    this.#side = isUnbounded ? UNBOUNDED_SIDE : side;
    this.#wraps = wraps || isUnbounded;
    this.span = Math.min(this.#side, this.#leds);
    this.start = first + Math.floor((side - this.span) / 2);
    this.#offset = Math.floor(this.span / 2);
  }

  /** Not wrapped. */
  get position(): number {
    return this.start + this.#offset;
  }

  /** In a world no larger than the patch, the patch stays put and the cursor itself goes over the edge. */
  get hasLeftPatch(): boolean {
    return this.#offset < 0 || this.#offset >= this.span;
  }

  /** Whether the patch spans the world. */
  get isFixed(): boolean {
    return this.#side === this.span;
  }

  moveTo(position: number): void {
    // In position mode the stick decides the offset, and any other would make the next push jump.
    if (this.#mode === 'position') return this.#slide(position - this.#offset - this.start);
    this.#slide(position - Math.floor(this.span / 2) - this.start);
    this.#offset = Math.min(wrap(position - this.start, this.#side), this.span - 1);
  }

  /** Unlike `moveTo`, it keeps the cursor's place in a patch that can slide. */
  jumpTo(position: number): void {
    if (this.isFixed) this.#offset = position - this.#first;
    this.start = position - this.#offset;
  }

  forgetBoardCell(): void {
    this.#boardCell = undefined;
  }

  follow(reading: number, boardCell: number, mode: StickMode, elapsedMs: number): void {
    const before = this.#boardCell;
    const isAbsolute = mode === 'position' || (this.#mode === undefined && this.#side === this.#leds);
    this.#boardCell = boardCell;
    this.#mode = mode;
    if (isAbsolute) this.#offset = Math.floor((boardCell * this.span) / this.#leds);
    // The board's cursor wraps round its grid, so from the last cell to the first is one step forwards.
    else this.#nudge(wrap(boardCell - (before ?? boardCell) + this.#leds / 2, this.#leds) - this.#leds / 2);
    this.#glide(reading, elapsedMs, before === undefined);
  }

  #nudge(steps: number): void {
    const wanted = this.#offset + steps;
    this.#offset = this.#wraps && this.isFixed ? wanted : clamp(wanted, 0, this.span - 1);
    this.#slide(wanted - this.#offset);
  }

  #glide(reading: number, elapsedMs: number, isFirstReading: boolean): void {
    const push = reading < END_STOP ? -1 : reading > STICK_FULL_SCALE - END_STOP ? 1 : 0;
    if (push !== this.#push) {
      this.#push = push;
      // A stick that is found at its stop was left there, and is not being pushed.
      this.#pushedMs = isFirstReading ? -Infinity : 0;
      this.#partialCell = 0;
    }
    this.#pushedMs += elapsedMs;
    if (push === 0 || this.#pushedMs < GLIDE_DELAY_MS) return;
    const speed = Math.min(
      FIRST_CELLS_A_SECOND * 2 ** ((this.#pushedMs - GLIDE_DELAY_MS) / SPEED_DOUBLES_MS),
      this.#side / FASTEST_CROSSING_SECONDS,
    );
    this.#partialCell += (speed * elapsedMs) / 1000;
    this.#slide(push * Math.floor(this.#partialCell));
    this.#partialCell %= 1;
  }

  #slide(cells: number): void {
    const slack = this.#side - this.span;
    const start = this.start + cells;
    if (slack > 0) this.start = this.#wraps ? start : clamp(start, this.#first, this.#first + slack);
  }
}

/** Make a new one when the size, the edges or the display change. */
export class StickCursor {
  readonly #topology: Topology;
  readonly #x: StickAxis;
  readonly #y: StickAxis;
  #updatedAt?: number;
  #movedAt = -Infinity;

  constructor(topology: Topology, display: Size) {
    const [wraps, unbounded] = [wrapsOf(topology), unboundedAxesOf(topology)];
    this.#topology = topology;
    const { x, y, width, height } = frameOf(topology);
    this.#x = new StickAxis(x, width, display.width, wraps.x, unbounded.x);
    this.#y = new StickAxis(y, height, display.height, wraps.y, unbounded.y);
  }

  get cell(): Point {
    return resolve(this.#topology, this.place) ?? this.place;
  }

  /** The copy of the cell that the stick steers. Past a twisted seam it is a mirrored one, so that left stays left. */
  get place(): Point {
    return { x: this.#x.position, y: this.#y.position };
  }

  /** A real cell for each LED, round the cursor, or fewer in a smaller world. It may cross the seams. */
  get patch(): Rect {
    return { x: this.#x.start, y: this.#y.start, width: this.#x.span, height: this.#y.span };
  }

  /** Puts the cursor on a cell, if that is in reach. In position mode it falls short where the patch cannot slide that far. */
  moveTo(cell: Point): void {
    if (!isInReach(cell)) return;
    // A patch that cannot slide stays on the world itself.
    const { x, y } = ((this.#x.isFixed || this.#y.isFixed) && resolve(this.#topology, cell)) || cell;
    this.#x.moveTo(x);
    this.#y.moveTo(y);
    this.#keepNearWorld();
  }

  /** Call it when the board has been reset or has played alone: its own cursor has moved, but not by a push. */
  forgetBoardCell(): void {
    this.#x.forgetBoardCell();
    this.#y.forgetBoardCell();
  }

  /** Call it with every report. Returns whether the cursor moved. */
  update(stick: Stick, mode: StickMode, nowMs: number): boolean {
    const before = this.cell;
    const elapsedMs = clamp(nowMs - (this.#updatedAt ?? nowMs), 0, LONGEST_STEP_MS);
    this.#x.follow(stick.x, stick.cell.x, mode, elapsedMs);
    this.#y.follow(stick.y, stick.cell.y, mode, elapsedMs);
    if (this.#x.hasLeftPatch || this.#y.hasLeftPatch) this.#comeBackIn();
    this.#keepNearWorld();
    const moved = !samePoint(this.cell, before);
    if (moved && this.#updatedAt !== undefined) this.#movedAt = nowMs;
    this.#updatedAt = nowMs;
    return moved;
  }

  /** As on the board alone: only with a joystick, and then while paused or just after it moved. */
  isShown(isPlaying: boolean, nowMs: number): boolean {
    return this.#updatedAt !== undefined && (!isPlaying || nowMs - this.#movedAt < SHOWN_MS);
  }

  #comeBackIn(): void {
    const { x, y } = this.cell;
    this.#x.jumpTo(x);
    this.#y.jumpTo(y);
  }

  #keepNearWorld(): void {
    const { x, y } = shiftedNear(this.#topology, this.patch);
    [this.#x.start, this.#y.start] = [x, y];
  }
}
