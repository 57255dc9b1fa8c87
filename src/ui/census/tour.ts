import { Emitter } from '../../base/emitter.ts';
import { hasCode } from '../../base/errors.ts';
import { generationNear, tickOf } from '../../base/generations.ts';
import { sameSize, wrap } from '../../base/geometry.ts';
import { Refresher } from '../../base/refresher.ts';
import type { Setup } from '../../engines/engine.ts';
import type { Pose } from '../../render/camera.ts';
import { sameRule } from '../../rules/rule.ts';
import { isUnbounded } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import { formatCount } from '../shell/wording.ts';
import { nounOf } from './descriptions.ts';
import { findAgain, type SearchResult } from './find-objects.ts';
import { follow } from './follow.ts';
import { addHighlight, closeUpOf } from './highlight.ts';
import { boxAt, type TrackedObject } from './tracked-object.ts';

const CHECK_GAP_MS = 200;
/** A ship that passes close to a reaction is unsettled for a while, and may yet come through. */
const GENERATIONS_OF_DOUBT = 24;
/** After a longer flight a ship's place cannot be told from a tick, and is soon beyond a plain number. */
const LONGEST_FLIGHT = 2 ** 50;
/** The cause of every message that says that an object is not there. */
export const OBJECT_GONE = 'object gone';

/** The object that a tour has stopped at. */
export interface TourStop {
  readonly stops: readonly TrackedObject[];
  readonly index: number;
  readonly note: string;
  tracked: TrackedObject;
  readonly setup: Setup;
  readonly arrivedAt: bigint;
  lastSeen: number;
  isGone: boolean;
}

/** Goes from object to object: rings the present one, follows it if it flies, and notices when it goes or is back. */
export class Tour extends Emitter<{ change: undefined; end: undefined }> {
  stop: TourStop | undefined;
  readonly #app: App;
  #unfollow: (() => void) | undefined;
  /** Only the latest request may move the camera. */
  #request = 0;

  constructor(app: App) {
    super();
    this.#app = app;
    const { simulation, view, pointer, statusFeed, messages } = app;
    simulation.on('replace', ({ by }) => by === 'undo' && this.stop && this.end());
    pointer.on('pan', () => this.isFollowing && this.setFollowing(false));
    simulation.on('cells', ({ cause, box, setupBefore }) => {
      if (!this.stop) return;
      const [{ size, rule }, wasFollowing] = [simulation.setup, this.isFollowing];
      const isResized = !sameSize(size, setupBefore.size);
      if (cause === 'begin' || isResized || !sameRule(rule, setupBefore.rule)) this.end();
      // While it followed the ship, the camera did not fit itself to the new world.
      if (wasFollowing && (isResized || box)) view.camera.moveTo(view.firstPose(box));
    });
    const presence = new Refresher({
      refresh: async () => this.stop && this.#check(this.stop),
      restAfter: (milliseconds) => Math.max(CHECK_GAP_MS, 4 * milliseconds),
      onError: (error) => messages.error(error),
    });
    statusFeed.on('status', () => this.stop && presence.markStale());
    addHighlight(app, () => {
      if (!this.stop || this.stop.isGone) return undefined;
      return { box: boxAt(this.stop.tracked, view.shownGeneration, simulation.setup) };
    });
  }

  get isFollowing(): boolean {
    return this.#unfollow !== undefined;
  }

  get canFollow(): boolean {
    return this.stop?.tracked.species?.kind === 'spaceship' && !this.stop.isGone;
  }

  /** Marks objects that have only just been seen, and leaves the camera alone. */
  show(stops: readonly TrackedObject[], note = ''): void {
    this.#request++;
    this.emit('end', undefined);
    this.#arrive({ stops, index: 0, note, tracked: stops[0] });
  }

  /** Flies to the first of the stops, from `from` on, that is still there. Resolves to false if none is. */
  async visit(stops: readonly TrackedObject[], note: string, from = 0, direction = 1): Promise<boolean> {
    const request = ++this.#request;
    for (let tried = 0; tried < stops.length; tried++) {
      const index = wrap(from + tried * direction, stops.length);
      const { seen: tracked } = await findAgain(this.#app.simulation, stops[index]);
      if (request !== this.#request) return true;
      if (!tracked) continue;
      this.#arrive({ stops, index, note, tracked });
      this.#app.motion.flyTo(this.#poseAt(tracked, tickOf(this.#app.simulation.generation)));
      this.setFollowing(true);
      return true;
    }
    return false;
  }

  async step(direction: 1 | -1): Promise<void> {
    if (!this.stop) return;
    const { stops, note, index } = this.stop;
    if (!(await this.visit(stops, note, index + direction, direction)))
      this.#app.messages.notice('They have all gone.', { cause: OBJECT_GONE });
  }

  setFollowing(isWanted: boolean): void {
    this.#unfollow?.();
    this.#unfollow = isWanted && this.canFollow ? follow(this.#app, this.stop!.tracked) : undefined;
    this.#app.view.redraw();
    this.emit('change', undefined);
  }

  end(): void {
    this.#request++;
    this.stop = undefined;
    this.setFollowing(false);
    this.emit('end', undefined);
  }

  #arrive(place: Pick<TourStop, 'stops' | 'index' | 'note' | 'tracked'>): void {
    this.#app.messages.withdraw(OBJECT_GONE);
    this.stop = {
      ...place,
      setup: this.#app.simulation.setup,
      arrivedAt: this.#app.simulation.generation,
      lastSeen: place.tracked.generation,
      isGone: false,
    };
    this.setFollowing(false);
  }

  #poseAt(tracked: TrackedObject, generation: number): Pose {
    const { simulation, view } = this.#app;
    return closeUpOf(view.camera, boxAt(tracked, generation, simulation.setup));
  }

  /** A rewind or an undo can bring back what had gone. */
  #noteSeen(stop: TourStop, seen: TrackedObject, generation: number): void {
    const wasGone = stop.isGone;
    Object.assign(stop, { lastSeen: generation, isGone: false });
    // An object is the same in every period, but what is unsettled changes.
    if (!seen.species) stop.tracked = seen;
    if (wasGone) this.#app.messages.withdraw(OBJECT_GONE);
    if (wasGone) this.#app.view.redraw();
    if (wasGone || !seen.species) this.emit('change', undefined);
  }

  /** Gives nothing for a spaceship that is out of reach. */
  async #searchFor({ tracked, arrivedAt }: TourStop): Promise<SearchResult | undefined> {
    const { simulation } = this.#app;
    const isShip = tracked.species?.kind === 'spaceship';
    try {
      const search = await findAgain(simulation, tracked);
      const hasFlownOff =
        isShip &&
        isUnbounded(simulation.setup) &&
        Math.abs(Number(simulation.generation - arrivedAt)) > LONGEST_FLIGHT;
      return hasFlownOff ? undefined : search;
    } catch (error) {
      if (isShip && hasCode(error, 'too-large')) return undefined;
      throw error;
    }
  }

  async #check(stop: TourStop): Promise<void> {
    const { simulation, view, motion, messages } = this.#app;
    const search = await this.#searchFor(stop);
    if (stop !== this.stop) return;
    if (!search) {
      this.end();
      return messages.notice(`The ${nounOf(stop.tracked.species)} has flown too far to be followed.`, {
        cause: OBJECT_GONE,
      });
    }
    const { seen, generation, isBusy } = search;
    if (seen) return this.#noteSeen(stop, seen, generation);
    if (stop.isGone) return;
    const unseenFor = generation - stop.lastSeen;
    if (isBusy && unseenFor > 0 && unseenFor < GENERATIONS_OF_DOUBT) return;
    const wasFollowing = this.isFollowing;
    stop.isGone = true;
    this.setFollowing(false);
    if (!wasFollowing) return;
    const noun = nounOf(stop.tracked.species);
    const when = formatCount(
      generationNear(simulation.generation, unseenFor < 0 ? generation : stop.lastSeen),
    );
    messages.notice(
      unseenFor < 0
        ? `The ${noun} is not there yet at generation ${when}.`
        : `The ${noun} was destroyed. It was last seen at generation ${when}.`,
      { cause: OBJECT_GONE },
    );
    // At speed, the camera has gone on far past the place where the ship was destroyed.
    motion.flyTo({ ...this.#poseAt(stop.tracked, stop.lastSeen), zoom: view.camera.pose.zoom });
  }
}
