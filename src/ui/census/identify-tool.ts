import { checkCensusSetup } from '../../analysis/census/check-rule.ts';
import { clamp, type Point, type Rect } from '../../base/geometry.ts';
import { Refresher } from '../../base/refresher.ts';
import { soupStartOf } from '../../simulation/history/journal.ts';
import { selectionOf } from '../editing/selection.ts';
import type { App } from '../shell/app.ts';
import { type Aim, HAND, type Tool } from '../shell/pointer.ts';
import { refusalOf, summaryOf, titleOf } from './descriptions.ts';
import { findAllIn, findNear } from './find-objects.ts';
import { addHighlight } from './highlight.ts';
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
  readonly #identifyWhole: () => void;
  #pressedAt: Point | undefined;
  #aim: Aim | undefined;
  #hovered: TrackedObject | undefined;

  constructor(app: App, tour: Tour, identifyWhole: () => void) {
    this.#app = app;
    this.#tour = tour;
    this.#identifyWhole = identifyWhole;
    const { simulation, view, pointer, statusFeed, messages } = app;
    const hover = new Refresher({
      refresh: () => this.#lookUnderPointer(),
      restAfter: () => 0,
      isWanted: () => this.isInHand || this.#hovered !== undefined,
      onError: (error) => messages.error(error),
    });
    view.canvas.addEventListener('pointerup', ({ offsetX: x, offsetY: y }) => {
      const from = this.#pressedAt;
      this.#pressedAt = undefined;
      if (from && Math.hypot(x - from.x, y - from.y) <= LONGEST_CLICK)
        messages.attempt(() => this.#identifyAt(from));
    });
    pointer.on('hover', (aim) => {
      this.#aim = aim;
      hover.markStale();
    });
    pointer.on('tool', () => hover.markStale());
    statusFeed.on('status', () => hover.markStale());
    addHighlight(app, () => {
      if (!this.#hovered) return undefined;
      const { species, isStill } = this.#hovered;
      const caption = species && !species.name ? species.apgcode : titleOf(species, isStill);
      return { box: boxAt(this.#hovered, view.shownGeneration, simulation.setup), caption };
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
    if (!this.isInHand) checkCensusSetup(simulation.setup);
    pointer.tool = this.isInHand ? HAND : this;
    if (this.isInHand) messages.notice('Point at an object to name it, and click or tap it for more.');
  }

  /**
   * Names what is selected, or else what a key was pressed at, or else the whole pattern. A soup is no one pattern, so
   * there the user is asked to point.
   */
  async identify(key?: { readonly pointedAt?: Point }): Promise<void> {
    const { simulation, view } = this.#app;
    const { rect } = selectionOf(this.#app);
    if (refusalOf(simulation.setup)) return this.#identifyWhole();
    if (rect) return this.#identifyAllIn(rect);
    const pixel = key?.pointedAt ?? view.camera.project(view.camera.pose);
    const tracked = key && (await this.#findNear(pixel, key.pointedAt ? POINTER_REACH : KEYBOARD_REACH));
    if (tracked) return this.#tour.show([tracked]);
    this.#tour.end();
    if (!soupStartOf(simulation.origin)) this.#identifyWhole();
    else if (!this.isInHand) this.toggle();
  }

  async #identifyAt(pixel: Point): Promise<void> {
    const tracked = await this.#findNear(pixel, POINTER_REACH);
    if (tracked) return this.#tour.show([tracked]);
    this.#tour.end();
    this.#app.messages.notice('Nothing lives there.');
  }

  async #identifyAllIn(region: Rect): Promise<void> {
    const all = await findAllIn(this.#app.simulation, region);
    if (all.length === 0) return this.#app.messages.notice('Nothing lives in the selection.');
    this.#tour.show(all, all.length > 1 ? `Selected: ${summaryOf(all.map(({ species }) => species))}` : '');
  }

  async #findNear(pixel: Point, reach: number): Promise<TrackedObject | undefined> {
    const { camera } = this.#app.view;
    if (camera.torus && !camera.torus.pointAt(pixel)) return undefined;
    const cells = clamp(Math.ceil(reach / camera.pose.zoom), 1, LONGEST_REACH_CELLS);
    return findNear(this.#app.simulation, camera.pick(pixel), cells);
  }

  async #lookUnderPointer(): Promise<void> {
    const aim = this.isInHand ? this.#aim : undefined;
    // A click would fail in the same way, and say why.
    this.#hovered = aim && (await this.#findNear(aim.pixel, POINTER_REACH).catch(() => undefined));
    this.#app.view.redraw();
  }
}
