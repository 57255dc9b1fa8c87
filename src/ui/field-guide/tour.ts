import { Emitter } from '../../core/emitter.ts';
import { sameSize, wrap } from '../../core/geometry.ts';
import type { Setup } from '../../engines/engine.ts';
import { sleep } from '../../engines/steady-timer.ts';
import type { Pose } from '../../render/camera.ts';
import { coloursOf } from '../../render/themes.ts';
import type { App } from '../app.ts';
import { formatCount } from '../wording.ts';
import { nounOf } from './descriptions.ts';
import { follow } from './follow.ts';
import { drawHighlight } from './highlight.ts';
import { boxAt, type Sighting } from './sighting.ts';
import { spotAgain } from './spotting.ts';

const CLOSEST_ZOOM = 16;
const SHARE_OF_SCREEN = 0.4;
const CHECK_GAP_MS = 200;
/** A ship that passes close to a reaction is unsettled for a while, and may yet come through. */
const GENERATIONS_OF_DOUBT = 24;

/** The object that a tour has stopped at. */
export interface Stop {
  readonly stops: readonly Sighting[];
  readonly index: number;
  readonly note: string;
  readonly sighting: Sighting;
  readonly setup: Setup;
  lastSeen: number;
  isGone: boolean;
}

/** Goes from object to object: rings the present one, follows it if it flies, and notices when it is gone. */
export class Tour extends Emitter<{ change: undefined; end: undefined }> {
  stop: Stop | undefined;
  readonly #app: App;
  #unfollow: (() => void) | undefined;
  /** Only the latest request may move the camera. */
  #request = 0;
  #needsCheck = false;
  #isChecking = false;

  constructor(app: App) {
    super();
    this.#app = app;
    const { life, view, pointer, statusFeed, messages } = app;
    pointer.on('pan', () => this.isFollowing && this.setFollowing(false));
    life.on('cells', ({ cause, box }) => {
      if (!this.stop) return;
      const [{ size, rule }, wasFollowing] = [this.stop.setup, this.isFollowing];
      const isResized = !sameSize(size, life.setup.size);
      if (cause === 'begin' || isResized || rule.name !== life.setup.rule.name) this.end();
      // Following has kept the camera from its first look at the new world.
      if (wasFollowing && (isResized || box)) view.camera.moveTo(view.firstPose(box));
    });
    statusFeed.on('reading', () => messages.attempt(() => this.#watch()));
    view.addOverlay((context, camera) => {
      if (!this.stop || this.stop.isGone) return;
      const box = boxAt(this.stop.sighting, view.shownGeneration, life.setup);
      drawHighlight(context, camera, box, coloursOf(life.appearance));
    });
  }

  get isFollowing(): boolean {
    return this.#unfollow !== undefined;
  }

  get canFollow(): boolean {
    return this.stop?.sighting.species?.kind === 'spaceship' && !this.stop.isGone;
  }

  /** Marks objects that have only just been seen, and leaves the camera alone. */
  show(stops: readonly Sighting[], note = ''): void {
    this.#request++;
    this.emit('end', undefined);
    this.#arrive({ stops, index: 0, note, sighting: stops[0] });
  }

  /** Flies to the first of the stops, from `from` on, that is still there. Resolves to false if none is. */
  async visit(stops: readonly Sighting[], note: string, from = 0, direction = 1): Promise<boolean> {
    const request = ++this.#request;
    for (let tried = 0; tried < stops.length; tried++) {
      const index = wrap(from + tried * direction, stops.length);
      const sighting = stops[index].species
        ? (await spotAgain(this.#app.life, stops[index])).seen
        : stops[index];
      if (request !== this.#request) return true;
      if (!sighting) continue;
      this.#arrive({ stops, index, note, sighting });
      this.#app.motion.flyTo(this.#poseAt(sighting, this.#app.life.generation));
      this.setFollowing(true);
      return true;
    }
    return false;
  }

  async step(direction: 1 | -1): Promise<void> {
    if (!this.stop) return;
    const { stops, note, index } = this.stop;
    if (!(await this.visit(stops, note, index + direction, direction)))
      this.#app.messages.notice('They have all gone.');
  }

  setFollowing(isWanted: boolean): void {
    this.#unfollow?.();
    this.#unfollow = isWanted && this.canFollow ? follow(this.#app, this.stop!.sighting) : undefined;
    this.#app.view.redraw();
    this.emit('change', undefined);
  }

  end(): void {
    this.#request++;
    this.stop = undefined;
    this.setFollowing(false);
    this.emit('end', undefined);
  }

  #arrive(place: Pick<Stop, 'stops' | 'index' | 'note' | 'sighting'>): void {
    this.stop = { ...place, setup: this.#app.life.setup, lastSeen: place.sighting.generation, isGone: false };
    this.setFollowing(false);
  }

  #poseAt(sighting: Sighting, generation: number): Pose {
    const { life, view } = this.#app;
    const pose = view.camera.poseFor(boxAt(sighting, generation, life.setup), SHARE_OF_SCREEN);
    return { ...pose, zoom: Math.min(pose.zoom, CLOSEST_ZOOM) };
  }

  async #watch(): Promise<void> {
    this.#needsCheck = true;
    if (this.#isChecking) return;
    this.#isChecking = true;
    try {
      while (this.#needsCheck && this.stop?.sighting.species && !this.stop.isGone) {
        this.#needsCheck = false;
        await this.#check(this.stop);
        await sleep(CHECK_GAP_MS);
      }
    } finally {
      this.#isChecking = false;
    }
  }

  async #check(stop: Stop): Promise<void> {
    const { life, view, motion, messages } = this.#app;
    const { seen, generation, isBusy } = await spotAgain(life, stop.sighting);
    if (seen) stop.lastSeen = generation;
    if (seen || stop !== this.stop) return;
    const unseenFor = generation - stop.lastSeen;
    if (isBusy && unseenFor > 0 && unseenFor < GENERATIONS_OF_DOUBT) return;
    const wasFollowing = this.isFollowing;
    stop.isGone = true;
    this.setFollowing(false);
    if (!wasFollowing) return;
    const noun = nounOf(stop.sighting.species);
    messages.notice(
      unseenFor < 0
        ? `The ${noun} is not there yet at generation ${formatCount(generation)}.`
        : `The ${noun} was destroyed. It was last seen at generation ${formatCount(stop.lastSeen)}.`,
    );
    // At speed, the camera has gone on far past the place.
    motion.flyTo({ ...this.#poseAt(stop.sighting, stop.lastSeen), zoom: view.camera.pose.zoom });
  }
}
