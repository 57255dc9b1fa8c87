import { checkCensusRule } from '../../analysis/census/check-rule.ts';
import { clamp, type Point, type Rect } from '../../base/geometry.ts';
import { coloursOf } from '../../render/themes.ts';
import type { App } from '../shell/app.ts';
import { type Aim, HAND, type Tool } from '../shell/pointer.ts';
import { summaryOf, titleOf } from './descriptions.ts';
import { spotAllIn, spotNear } from './find-objects.ts';
import { drawHighlight } from './highlight.ts';
import type { Tour } from './tour.ts';
import { boxAt, type TrackedObject } from './tracked-object.ts';

/** How far from the pointer an object may be, in CSS pixels. Keys aim less finely. */
const POINTER_REACH = 14;
const KEYBOARD_REACH = 120;
const LONGEST_REACH_CELLS = 64;
/** A press that moves further than this, in CSS pixels, is a drag of the world. */
const LONGEST_CLICK = 6;

/** Names what is under the pointer, and shows what is clicked. Dragging still moves the world. */
export class IdentifyTool implements Tool {
  readonly cursor = 'help';
  readonly #app: App;
  readonly #tour: Tour;
  #pressedAt: Point | undefined;
  #aim: Aim | undefined;
  #hovered: TrackedObject | undefined;
  #isLooking = false;

  constructor(app: App, tour: Tour) {
    [this.#app, this.#tour] = [app, tour];
    const { simulation, view, pointer, statusFeed, messages } = app;
    view.canvas.addEventListener('pointerup', ({ offsetX: x, offsetY: y }) => {
      const from = this.#pressedAt;
      this.#pressedAt = undefined;
      if (from && Math.hypot(x - from.x, y - from.y) <= LONGEST_CLICK)
        messages.attempt(() => this.identifyAt(from));
    });
    pointer.on('hover', (aim) => {
      this.#aim = aim;
      void this.#lookUnderPointer();
    });
    pointer.on('tool', () => void this.#lookUnderPointer());
    statusFeed.on('status', () => void this.#lookUnderPointer());
    view.addOverlay((context, camera) => {
      if (!this.#hovered) return;
      const { species } = this.#hovered;
      const box = boxAt(this.#hovered, view.shownGeneration, simulation.setup);
      const caption = species && !species.name ? species.apgcode : titleOf(species);
      drawHighlight(context, camera, box, coloursOf(simulation.appearance), caption);
    });
  }

  get isInHand(): boolean {
    return this.#app.pointer.tool === this;
  }

  press({ pixel }: Aim): undefined {
    this.#pressedAt = pixel;
  }

  toggle(): void {
    const { simulation, pointer, messages } = this.#app;
    if (!this.isInHand) checkCensusRule(simulation.setup.rule);
    pointer.tool = this.isInHand ? HAND : this;
    if (this.isInHand) messages.notice('Point at an object to name it, and click or tap it for more.');
  }

  /** With no pixel, takes what is nearest to the middle of the screen. */
  async identifyAt(pixel?: Point): Promise<void> {
    const tracked = await (pixel
      ? this.#spot(pixel, POINTER_REACH)
      : this.#spot(this.#app.motion.middle, KEYBOARD_REACH));
    if (tracked) return this.#tour.show([tracked]);
    this.#tour.end();
    this.#app.messages.notice(`Nothing lives ${pixel ? 'there' : 'near the middle of the screen'}.`);
  }

  async identifyAllIn(region: Rect): Promise<void> {
    const all = await spotAllIn(this.#app.simulation, region);
    if (all.length === 0) return this.#app.messages.notice('Nothing lives in the selection.');
    this.#tour.show(all, all.length > 1 ? `Selected: ${summaryOf(all.map(({ species }) => species))}` : '');
  }

  #spot(pixel: Point, reach: number): Promise<TrackedObject | undefined> {
    const { camera } = this.#app.view;
    const cells = clamp(Math.ceil(reach / camera.pose.zoom), 1, LONGEST_REACH_CELLS);
    return spotNear(this.#app.simulation, camera.pick(pixel), cells);
  }

  /** One look at a time, and then one more if the pointer has moved meanwhile. */
  async #lookUnderPointer(): Promise<void> {
    if (this.#isLooking || (!this.isInHand && !this.#hovered)) return;
    const [aim, wasInHand] = [this.#aim, this.isInHand];
    this.#isLooking = true;
    // A click would fail in the same way, and say why.
    this.#hovered =
      aim && wasInHand ? await this.#spot(aim.pixel, POINTER_REACH).catch(() => undefined) : undefined;
    this.#isLooking = false;
    this.#app.view.redraw();
    if (aim !== this.#aim || wasInHand !== this.isInHand) await this.#lookUnderPointer();
  }
}
