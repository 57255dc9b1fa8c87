import { clamp, middleOf, type Point, type Size } from '../../base/geometry.ts';
import { ONE_MODULE } from '../../serial/leds.ts';
import { STICK_FULL_SCALE } from '../../serial/protocol.ts';
import { element } from '../shell/dom.ts';

const CENTRE: Point = { x: 512, y: 512 };
/** As in the sketch, this near an end is the outermost cell, and the others share the rest equally. */
const RIM = 128;
/** Let go, the stick eases off its stops by this much. It is then on the same cell, but no longer glides. */
const EASE_OFF = 80;
/** A key can be tapped between two of the sketch's readings, so every push lasts at least this long. */
const SHORTEST_PUSH_MS = 60;
/** A press on the knob that moves fewer pixels than this is a click. */
const CLICK_SLOP = 4;
const ARROWS: Record<string, [axis: keyof Point, direction: number]> = {
  ArrowLeft: ['x', -1],
  ArrowRight: ['x', 1],
  ArrowUp: ['y', -1],
  ArrowDown: ['y', 1],
};

export interface StickListener {
  move(reading: Point): void;
  click(): void;
}

const offTheStops = (reading: number): number => clamp(reading, EASE_OFF, STICK_FULL_SCALE - EASE_OFF);

/** A drawn joystick, for a pointer or the arrow keys. */
export class VirtualStick {
  readonly #knob = element('div.uno-knob');
  readonly element = element(
    'div.uno-stick',
    {
      tabIndex: 0,
      role: 'application',
      ariaLabel: 'Joystick',
      title: 'Drag it or use the arrow keys; hold it at the rim to travel. Tap it or press Enter to click.',
    },
    this.#knob,
  );
  readonly #listener: StickListener;
  #leds = ONE_MODULE;
  #springsBack = false;
  #reading = CENTRE;
  #grip: { readonly pixel: Point; readonly reading: Point; isClick: boolean } | undefined;
  #releaseTimer = 0;

  constructor(listener: StickListener) {
    this.#listener = listener;
    const pad = this.element;
    pad.onpointerdown = (event): void => this.#grab(event);
    pad.onpointermove = (event): void => this.#drag(event);
    pad.onpointerup = pad.onpointercancel = ({ type }): void => {
      if (this.#grip?.isClick && type === 'pointerup') listener.click();
      this.#grip = undefined;
      this.#letGo();
    };
    pad.onkeydown = (event): void => this.#onKey(event);
    pad.onkeyup = ({ key }): void => {
      if (key in ARROWS) this.#letGo();
    };
    pad.onblur = (): void => this.#letGo();
  }

  /** Each of the firmware's modes gets the stick that it is meant for: one that stays put, or one with a spring. */
  fit(leds: Size, springsBack: boolean): void {
    this.#leds = leds;
    this.#springsBack = springsBack;
    if (springsBack) this.#moveTo(CENTRE);
  }

  #grab(event: PointerEvent): void {
    if (event.button !== 0) return;
    this.element.setPointerCapture(event.pointerId);
    const isOnKnob = event.target === this.#knob;
    const knob = this.#knob.getBoundingClientRect();
    // Pressed beside the knob, the stick is dragged there from where it stands.
    const pixel = isOnKnob ? { x: event.x, y: event.y } : middleOf(knob);
    this.#grip = { pixel, reading: this.#reading, isClick: isOnKnob };
    this.#drag(event);
  }

  #drag({ x, y }: PointerEvent): void {
    const grip = this.#grip;
    if (!grip) return;
    const [right, down] = [x - grip.pixel.x, y - grip.pixel.y];
    grip.isClick &&= Math.hypot(right, down) < CLICK_SLOP;
    if (grip.isClick) return;
    const perPixel = STICK_FULL_SCALE / (this.element.clientWidth - this.#knob.offsetWidth);
    this.#moveTo({ x: grip.reading.x + right * perPixel, y: grip.reading.y + down * perPixel });
  }

  #onKey(event: KeyboardEvent): void {
    const { key, repeat } = event;
    if (key === 'Enter') {
      if (!repeat) this.#listener.click();
    } else if (key in ARROWS) {
      const [axis, direction] = ARROWS[key];
      const cells = this.#leds[axis === 'x' ? 'width' : 'height'];
      const perCell = (STICK_FULL_SCALE + 1 - 2 * RIM) / (cells - 2);
      const cell = clamp(1 + Math.floor((this.#reading[axis] - RIM) / perCell), 0, cells - 1) + direction;
      const isToTheStop = this.#springsBack || cell < 0 || cell >= cells;
      const reading = isToTheStop ? direction * Infinity : offTheStops(RIM + (cell - 0.5) * perCell);
      this.#moveTo({ ...this.#reading, [axis]: reading });
    } else return;
    event.preventDefault();
  }

  #letGo(): void {
    clearTimeout(this.#releaseTimer);
    this.#releaseTimer = window.setTimeout(() => {
      const { x, y } = this.#reading;
      this.#moveTo(this.#springsBack ? CENTRE : { x: offTheStops(x), y: offTheStops(y) });
    }, SHORTEST_PUSH_MS);
  }

  #moveTo({ x, y }: Point): void {
    clearTimeout(this.#releaseTimer);
    this.#reading = { x: clamp(x, 0, STICK_FULL_SCALE), y: clamp(y, 0, STICK_FULL_SCALE) };
    this.element.style.setProperty('--x', String(this.#reading.x / STICK_FULL_SCALE));
    this.element.style.setProperty('--y', String(this.#reading.y / STICK_FULL_SCALE));
    this.#listener.move(this.#reading);
  }
}
