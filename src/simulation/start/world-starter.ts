import type { TaskControl } from '../../base/tasks.ts';
import { randomSeed } from '../../cells/soup.ts';
import type { PatternSource } from '../../formats/read.ts';
import { unboundedAxesOf } from '../../topology/topology.ts';
import type { DeviceRecovery, EngineWish } from '../device-recovery.ts';
import type { ReplaceEvent } from '../events.ts';
import { type Journal, soupStartOf } from '../history/journal.ts';
import { momentOf } from '../history/timeline.ts';
import { DEFAULTS, type LifeOptions, type Options, parseOptions } from '../options.ts';
import type { Parts } from '../parts.ts';
import { isRushing } from '../playback/leaps.ts';
import type { Playback } from '../playback/playback.ts';
import { partOf, type PlaybackSettings, type Settings, type SettingsHolder } from '../settings.ts';
import { type Choices, ownDensityOf, reconciled, withChoices } from './choices.ts';
import {
  firstWorld,
  type InitialWorld,
  noPredecessor,
  type Predecessor,
  type Reading,
  worldFromOptions,
  worldFromSource,
} from './initial-world.ts';

export interface LoadResult {
  /** Whatever had to be assumed, ignored or moved, in plain words. */
  readonly warnings: readonly string[];
}

type Needs = Parts<'world' | 'history' | 'scheduler' | 'announce' | 'events'>;

interface Start extends Pick<EngineWish, 'isOffGpu'> {
  readonly label: string;
  readonly options?: Partial<Options>;
  readonly settings?: Settings;
  readonly by?: ReplaceEvent['by'];
  /** The user's choices once the world has begun. By default they take in the options. */
  readonly choose?: (before: Choices) => Choices;
  /** See `UndoNote`. */
  readonly group?: unknown;
}

const SHOWS = Symbol('shows');

/**
 * Every way of replacing the world, and the one place that knows what that means: it is a single step of undo,
 * which brings back the view and whatever else the start changed, and a start that fails changes nothing.
 */
export class WorldStarter {
  readonly #parts: Needs;
  readonly #devices: DeviceRecovery;
  readonly #playback: Playback;
  readonly #holder: SettingsHolder;

  constructor(parts: Needs, devices: DeviceRecovery, playback: Playback, holder: SettingsHolder) {
    this.#parts = parts;
    this.#devices = devices;
    this.#playback = playback;
    this.#holder = holder;
  }

  /** Whatever the option `start` can name. */
  async reset(given?: LifeOptions, by?: ReplaceEvent['by']): Promise<void> {
    const options = parseOptions(given);
    await this.#begin({ label: 'Making the world', options, by }, () =>
      worldFromOptions(options, this.#present),
    );
  }

  /** Another soup of the same kind, or a plain one after a world that was no soup. */
  async randomize(by?: ReplaceEvent['by']): Promise<void> {
    await this.#begin({ label: 'Making the world', by }, () => {
      const { origin, setup } = this.#present;
      // Under a rule that is showing off its own density, the user's might leave nothing alive.
      const density = origin.density === ownDensityOf(setup.rule) ? origin.density : undefined;
      return worldFromOptions(
        { start: soupStartOf(origin) ?? 'random', seed: randomSeed(), density },
        this.#present,
      );
    });
  }

  /** An empty world, paused, of the same size and edges. A drawing could not be seen at a speed that suited a giant. */
  async clear(): Promise<void> {
    const options = {
      paused: true,
      ...(isRushing(this.#playback.settings.speed) && { speed: DEFAULTS.speed }),
    };
    await this.#begin({ label: 'Making the world', options }, () => {
      const present = this.#present;
      const { size, edges } = present.setup;
      const unbounded = unboundedAxesOf(present.setup);
      const usual = DEFAULTS.size;
      const sides = {
        width: unbounded.x ? usual.width : size.width,
        height: unbounded.y ? usual.height : size.height,
      };
      return worldFromOptions(
        { start: 'empty' },
        { ...present, chosen: { ...present.chosen, size: sides, edges } },
      );
    });
  }

  /** Another world like the one that the page chose for a first visit. */
  async nextOpening(): Promise<void> {
    const { start } = this.#present.origin;
    await this.#begin({ label: 'Making the world', by: 'reseed', group: SHOWS }, () =>
      firstWorld({ start }, true),
    );
  }

  /**
   * A world that the product has to show: a scene, a rule at its best, a run from the lab. Its options are not the
   * user's choices, and one undo goes back past any number of these in a row.
   */
  async showOff(given: LifeOptions, playback?: Partial<PlaybackSettings>): Promise<void> {
    const options = parseOptions(given);
    const settings = { ...this.#holder.settingsIn(options), ...playback };
    const start: Start = {
      label: 'Making the world',
      options,
      settings,
      choose: (before) => before,
      group: SHOWS,
    };
    await this.#begin(start, () => worldFromOptions(options, this.#present));
  }

  async load(source: PatternSource, given?: LifeOptions, reading: Reading = {}): Promise<LoadResult> {
    const options = parseOptions(given);
    const { warnings = [] } = await this.#begin({ label: 'Loading', options }, (control) =>
      worldFromSource({ ...reading, source }, options, this.#present, control),
    );
    for (const warning of warnings) this.#parts.events.emit('notice', warning);
    return { warnings };
  }

  /** Like `load`, or with no source like `reset`, but options that are left out have their defaults. */
  async startAfresh(given: LifeOptions, source?: PatternSource, isOffGpu?: boolean): Promise<InitialWorld> {
    const options = parseOptions(given);
    const choose = (): Choices => withChoices({}, options);
    return this.#begin({ label: 'Making the world', options, choose, isOffGpu }, (control) =>
      source === undefined
        ? worldFromOptions(options, noPredecessor())
        : worldFromSource({ source }, options, noPredecessor(), control),
    );
  }

  /** A world from a save or a link. */
  async restore(journal: Journal, settings?: Settings): Promise<void> {
    const choose = (before: Choices): Choices => settings?.chosen ?? before;
    await this.#begin({ label: 'Rebuilding the world', options: { paused: true }, settings, choose }, () => ({
      journal,
    }));
  }

  get #present(): Predecessor {
    const { world, history } = this.#parts;
    return { setup: world.setup, origin: history.head.origin, chosen: this.#holder.settings.chosen };
  }

  #begin(
    {
      label,
      options = {},
      settings = this.#holder.settingsIn(options),
      by = 'request',
      choose,
      group,
      isOffGpu,
    }: Start,
    make: (control: TaskControl) => InitialWorld | Promise<InitialWorld>,
  ): Promise<InitialWorld> {
    const { history, scheduler, announce } = this.#parts;
    const setPlaying = options.paused === undefined ? undefined : this.#playback.orderLater(!options.paused);
    return scheduler.runTask({ label, isMove: true }, async (control) => {
      const [initial, before] = [await make(control), history.head];
      const left = this.#holder.settings;
      const chosen =
        choose?.(left.chosen) ?? reconciled(withChoices(left.chosen, options), initial.journal.base.setup);
      const changes = { ...settings, chosen };
      const note = {
        label: 'the new world',
        settings: { ...partOf(left, changes), ...this.#holder.settingsAtRisk },
        group,
      };
      const begin = (): Promise<void> => history.begin(momentOf(initial.journal), note, control);
      await history.travel(() =>
        this.#devices.onEngine({ ...options, isOffGpu }, begin).finally(() => {
          // A replay that was cancelled has replaced the world all the same.
          if (history.head === before) return;
          announce({ cause: 'begin', box: initial.box, by });
          this.#holder.applySettings(changes);
          setPlaying?.();
        }),
      );
      return initial;
    });
  }
}
