import { Emitter } from '../../base/emitter.ts';
import { clamp, grown, type Point, type Rect, samePoint, sameSize, type Size } from '../../base/geometry.ts';
import { LedFeed } from '../../serial/led-feed.ts';
import { ledShowing, regionOnScreen } from '../../serial/led-region.ts';
import type { LedPicture } from '../../serial/leds.ts';
import type { Button, Stick } from '../../serial/protocol.ts';
import { isInReach, StickCursor } from '../../serial/stick-cursor.ts';
import type { UnoLink } from '../../serial/uno-link.ts';
import { isUnbounded, resolve, sameTopology, type Topology, toWorldAt } from '../../topology/topology.ts';
import { IDENTITY, isShift } from '../../topology/isometry.ts';
import { wayAsSeen } from '../../topology/unrolled.ts';
import type { App } from '../shell/app.ts';
import { clearArea } from '../shell/clear-area.ts';
import { chosenStateOf } from '../states/chosen-state.ts';
import type { Display } from './display.ts';

export type ViewMode = 'world' | 'screen' | 'cursor';

interface BridgeEvents {
  /** The LEDs changed. */
  picture: undefined;
  /** The region or the cursor moved, appeared or went. */
  marks: undefined;
}

/** Joins a board to the world: a region's picture goes one way, and the stick and the buttons come the other. */
export class WorldBridge extends Emitter<BridgeEvents> {
  readonly #app: App;
  readonly #link: UnoLink;
  readonly #display: Display;
  readonly #feed: LedFeed;
  #testPicture?: LedPicture;
  #mode: ViewMode = 'world';
  #isPreviewed = false;
  #topology: Topology;
  #leds: Size;
  #cursor: StickCursor;
  #showsCursor = false;

  constructor(app: App, link: UnoLink, display: Display) {
    super();
    const { simulation, view, messages } = app;
    this.#app = app;
    this.#link = link;
    this.#display = display;
    this.#topology = simulation.setup;
    this.#leds = display.size;
    this.#cursor = new StickCursor(simulation.setup, this.#leds);
    this.#feed = new LedFeed(simulation);

    this.#feed.on('error', (error) => app.messages.error(error));
    this.#feed.on('picture', () => {
      // A board that greeted before there was a picture is waiting for this one.
      this.#sendFrame();
      this.emit('picture', undefined);
    });
    simulation.on('cells', ({ cause }) => cause === 'step' || this.#aim());
    // On the plane, "the whole world" grows with its life.
    app.statusFeed.on('status', () => this.#mode === 'world' && isUnbounded(simulation.setup) && this.#aim());
    view.camera.on('move', () => this.#mode === 'screen' && this.#aim());
    link.on('state', ({ status }) => {
      this.#showsCursor &&= status === 'linked';
      if (status === 'greeted') this.#cursor.forgetBoardCell();
      this.#aim();
    });
    link.on('frameWanted', () => this.#sendFrame());
    display.on('change', () => this.#aim());
    link.on('stick', (stick) => this.#steer(stick));
    link.on('button', (button) => messages.attempt(() => this.#obey(button)));
  }

  get mode(): ViewMode {
    return this.#mode;
  }

  set mode(mode: ViewMode) {
    this.#mode = mode;
    if (mode === 'cursor' && !this.#isOnScreen(this.#cursor.cell)) this.#cursor.moveTo(this.#middleCell);
    this.#aim();
  }

  set isPreviewed(isPreviewed: boolean) {
    this.#isPreviewed = isPreviewed;
    this.#aim();
  }

  /** The board shows this instead of the world, while it is set up. */
  set testPicture(picture: LedPicture | undefined) {
    this.#testPicture = picture;
    this.#sendFrame();
  }

  get picture(): LedPicture | undefined {
    return this.#feed.picture;
  }

  /** The cells on the matrix, or nothing while neither a board nor the preview shows them. */
  get region(): Rect | undefined {
    const { status } = this.#link.state;
    if (!this.#isPreviewed && status !== 'greeted' && status !== 'linked') return undefined;
    if (this.#mode === 'world') return this.#app.simulation.extent;
    if (this.#mode === 'cursor') return this.#cursor.patch;
    // A rectangle round all that can be seen of the ring would hold much of its far side too.
    const inSight = this.#app.view.camera.torus?.rectInSight();
    return inSight ? regionOnScreen(inSight, this.#topology) : this.#regionOnScreen;
  }

  /** Missing while the cursor is hidden. */
  get cursorCell(): Point | undefined {
    return this.#showsCursor ? this.#cursor.cell : undefined;
  }

  get cursorLed(): Point | undefined {
    const { cursorCell, region } = this;
    return cursorCell && region && ledShowing(cursorCell, region, this.#topology, this.#leds);
  }

  centreCursor(): void {
    const middle = this.#middleCell;
    if (!isInReach(middle))
      return this.#app.messages.notice(
        'The cursor goes no farther than 2⁵¹ cells from the middle of the world.',
      );
    this.#cursor.moveTo(middle);
    this.#aim();
    if (
      this.#display.settings.stickMode === 'position' &&
      !samePoint(this.#cursor.cell, resolve(this.#topology, middle) ?? middle)
    ) {
      this.#app.messages.notice('The cursor is as near to the middle as it goes with the stick where it is.');
    }
  }

  #sendFrame(): void {
    if (this.#testPicture) this.#link.showFrame(this.#testPicture.rows);
    else if (this.picture) this.#link.showFrame(this.picture.rows, this.cursorLed);
  }

  get #middleCell(): Point {
    const { x, y, width, height } = clearArea();
    return this.#app.view.camera.pick({ x: x + width / 2, y: y + height / 2 });
  }

  get #regionOnScreen(): Rect {
    // Without the cell that the camera keeps to spare all round.
    return regionOnScreen(grown(this.#app.view.camera.visibleRect(), -1), this.#topology);
  }

  #isOnScreen(cell: Point): boolean {
    return ledShowing(cell, this.#regionOnScreen, this.#topology, this.#leds) !== undefined;
  }

  #aim(): void {
    const { setup } = this.#app.simulation;
    if (!sameTopology(setup, this.#topology) || !sameSize(this.#display.size, this.#leds)) {
      this.#topology = setup;
      this.#leds = this.#display.size;
      this.#cursor = new StickCursor(setup, this.#leds);
    }
    this.#feed.watch(this.region, this.#leds);
    this.emit('marks', undefined);
  }

  #steer(stick: Stick): void {
    const [now, before, showedCursor] = [performance.now(), this.#cursor.cell, this.#showsCursor];
    const moved = this.#cursor.update(stick, this.#display.settings.stickMode, now);
    // The whole world is on the matrix unmirrored, and the stick must not work backwards on it.
    if (this.#mode === 'world' && !isShift(toWorldAt(this.#topology, this.#cursor.place) ?? IDENTITY))
      this.#cursor.moveTo(this.#cursor.cell);
    this.#showsCursor = this.#cursor.isShown(this.#app.simulation.playing, now);

    if (moved && this.#showsCursor) {
      // A cursor that the user has panned away from comes to them, unless the matrix is watching its place.
      if (this.#mode === 'cursor' || this.#isOnScreen(before)) this.#followCursor();
      else this.#cursor.moveTo(this.#middleCell);
    }
    if (moved || showedCursor !== this.#showsCursor) this.#aim();
  }

  /** Pans just far enough to keep in sight the nearest copy of the cursor that moves as the stick does. */
  #followCursor(): void {
    const { camera } = this.#app.view;
    const { x, y } = this.#cursor.place;
    if (camera.torus?.hides({ x: x + 0.5, y: y + 0.5 })) {
      this.#app.pointer.notePan();
      return camera.moveTo({ x, y, zoom: camera.pose.zoom });
    }
    const way = wayAsSeen(this.#topology, camera.pose, { x: x + 0.5, y: y + 0.5 });
    const pixel = camera.project({ x: camera.pose.x + way.x, y: camera.pose.y + way.y });
    const area = clearArea();
    const right = clamp(pixel.x, area.x, area.x + area.width) - pixel.x;
    const down = clamp(pixel.y, area.y, area.y + area.height) - pixel.y;
    if (right === 0 && down === 0) return;
    this.#app.pointer.notePan();
    camera.panBy(right, down);
  }

  #obey(button: Button): Promise<void> | void {
    const { simulation } = this.#app;
    switch (button) {
      case 'click':
        this.#followCursor();
        return simulation.edit.toggle(this.#cursor.cell, chosenStateOf(simulation));
      case 'randomize':
        return simulation.start.randomize();
      case 'playPause':
        return simulation.playing ? simulation.pause() : simulation.play();
      case 'step':
        simulation.pause();
        return simulation.step();
    }
  }
}
