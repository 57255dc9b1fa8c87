import { Audience } from '../base/audience.ts';
import { parseGeneration } from '../base/checks.ts';
import { type Clock, systemClock } from '../base/clock.ts';
import { type Emitter, SharedEmitter } from '../base/emitter.ts';
import { greatest, least } from '../base/generations.ts';
import type { Rect } from '../base/geometry.ts';
import { formatGeneration } from '../base/large-numbers.ts';
import type { TaskControl } from '../base/tasks.ts';
import type { Device } from '../engines/engine.ts';
import type { EngineChoice } from '../engines/open-device.ts';
import { sameRule } from '../rules/rule.ts';
import { sameTopology } from '../topology/topology.ts';
import { SwitchingUniverse, type WorkingEngine } from '../world/switching/switching-universe.ts';
import type { WorldSetup } from '../world/universe.ts';
import { createAnnouncer } from './announcer.ts';
import { DeviceRecovery } from './device-recovery.ts';
import { WorldEditor } from './edits.ts';
import type { SimulationEvents } from './events.ts';
import { History } from './history/history.ts';
import type { Journal, Origin } from './history/journal.ts';
import type { PopulationCount } from './history/population-series.ts';
import { baseOf, journalOf, type Moment, momentOf, populationsUpTo } from './history/timeline.ts';
import type { Direction, UndoStep } from './history/undo-stack.ts';
import { DEFAULTS, type LifeOptions, type Options, parseOptions } from './options.ts';
import type { Parts } from './parts.ts';
import { isJumpCounted, isStepCounted } from './playback/counting.ts';
import { Playback } from './playback/playback.ts';
import { setupAfter } from './reshape.ts';
import { Scheduler } from './scheduler.ts';
import { partOf, type Settings, type SettingsHolder } from './settings.ts';
import { type Choices, reconciled, withChoices } from './start/choices.ts';
import { firstWorld } from './start/initial-world.ts';
import { WorldStarter } from './start/world-starter.ts';
import { type Status, statusOf } from './status.ts';
import { TimeTravel } from './time-travel.ts';
import { WorldReader } from './world-reader.ts';

export interface Surroundings {
  /** A save or a link to open with. Its replay goes on in the queue, where progress can be shown. */
  readonly journal?: Journal;
  readonly settings?: Settings;
  /** Whether populations are counted and kept for a graph, which costs speed. */
  readonly keepsPopulations?: boolean;
  /** See `Origin`. */
  readonly isShowcase?: true;
  /** See `EngineWish`. */
  readonly isOffGpu?: boolean;
  readonly clock?: Clock;
}

export interface Configuring {
  /** See `UndoNote`. */
  readonly group?: unknown;
  /** The size or the edges are a remedy for this pattern, and no choice for the worlds to come. */
  readonly isForThisWorld?: boolean;
}

/**
 * The one owner of a world and its settings. The page, the command line and the library's facade call this, and
 * listen to its events. Places are Golly's coordinates. It has no look and no camera: `ShownSimulation` adds those.
 */
export class Simulation implements SettingsHolder {
  readonly start: WorldStarter;
  readonly playback: Playback;
  readonly edit: WorldEditor;
  readonly read: WorldReader;
  readonly #parts: Parts<'history' | 'scheduler' | 'announce' | 'events'> & {
    readonly world: SwitchingUniverse;
  };
  readonly #devices: DeviceRecovery;
  readonly #travel: TimeTravel;
  #chosen: Choices = {};
  #opening: { readonly box?: Rect; readonly notices: readonly string[] } = { notices: [] };

  static async create<Made extends Simulation>(
    this: new (surroundings: Surroundings) => Made,
    given?: LifeOptions,
    surroundings: Surroundings = {},
  ): Promise<Made> {
    const simulation = new this(surroundings);
    await simulation.#open(given, surroundings);
    return simulation;
  }

  /** Use `create`. */
  constructor({ clock = systemClock, keepsPopulations }: Surroundings) {
    const events = new SharedEmitter<SimulationEvents>();
    const world = new SwitchingUniverse(clock, {
      onLoss: () => this.#devices.noteLoss(),
      onSwitch: () => events.emit('settings', 'engine'),
      onNotice: (message) => events.emit('notice', message),
    });
    const history = new History(world, { clock, keepsPopulations });
    const scheduler = new Scheduler(events, clock, (job) => this.#devices.guard(job));
    const announce = createAnnouncer(events, world, history);
    const parts = { world, history, scheduler, announce, events, clock, audience: new Audience(clock) };
    this.#parts = parts;
    this.#devices = new DeviceRecovery(parts, (device) => this.checkPictures(device));
    this.#travel = new TimeTravel(parts, this);
    // Only a better kernel is at stake, and a lost device is noticed elsewhere.
    const tune = (): void => void world.tune().catch(() => undefined);
    this.playback = new Playback(parts, () => this.start.randomize('reseed'), tune);
    this.start = new WorldStarter(parts, this.#devices, this.playback, this);
    this.edit = new WorldEditor(parts);
    this.read = new WorldReader(parts);
  }

  readonly on: Emitter<SimulationEvents>['on'] = (name, listener) => this.#parts.events.on(name, listener);

  /** What there was to tell before anyone could listen: where the first pattern is, and any notices. */
  get opening(): { readonly box?: Rect; readonly notices: readonly string[] } {
    return this.#opening;
  }

  get setup(): WorldSetup {
    return this.#parts.world.setup;
  }

  /** See `Universe`. */
  get extent(): Rect {
    return this.#parts.world.extent;
  }

  get generation(): bigint {
    return this.#parts.world.generation;
  }

  get origin(): Origin {
    return this.#parts.history.head.origin;
  }

  get engineChoice(): EngineChoice {
    return this.#parts.world.choice;
  }

  /** The one that runs a grid, though HashLife may have the world just now. */
  get device(): Pick<Device, 'engineName' | 'description' | 'emulated'> {
    return this.#parts.world.device;
  }

  get engine(): WorkingEngine {
    return this.#parts.world.engine;
  }

  get playing(): boolean {
    return this.playback.playing;
  }

  get chosen(): Choices {
    return this.#chosen;
  }

  get settings(): SettingsHolder['settings'] {
    return { ...this.playback.settings, chosen: this.#chosen };
  }

  get settingsAtRisk(): Settings {
    return {};
  }

  /** Where the world last came to rest, and never a place that a jump is only passing. It copies no cells. */
  get moment(): Moment {
    return this.#parts.history.lastRest;
  }

  /** The generations that `seek` reaches without computing anything new. */
  get timeline(): { earliest: bigint; furthest: bigint } {
    const { earliest, now } = this.#parts.history;
    return { earliest, furthest: now.furthest };
  }

  /** Those counted so far, up to this generation. */
  get populations(): PopulationCount[] {
    return populationsUpTo(this.#parts.history.head, this.generation);
  }

  /** What an undo or a redo would do. */
  nextStep(direction: Direction): UndoStep | undefined {
    return this.#parts.history.undoStack.next(direction);
  }

  /** The recipe for the world as it is now. It touches no engine, so it is instant at any size. */
  journal(from: 'beginning' | 'checkpoint'): Journal {
    return journalOf(this.#parts.history.now, from);
  }

  /** Changes engine, size, rule, edges or speed in mid-game, keeping the cells. */
  async configure(
    given: Pick<LifeOptions, 'engine' | 'size' | 'rule' | 'edges' | 'speed'>,
    { group, isForThisWorld }: Configuring = {},
  ): Promise<void> {
    const { speed, engine, ...options } = parseOptions(given);
    if (speed !== undefined) this.playback.change({ speed });
    if (!(engine ?? options.size ?? options.rule ?? options.edges)) return;
    const { world, history } = this.#parts;
    await this.#travel.jump({ label: 'Changing the world' }, async () => {
      await this.#devices.onEngine({ engine }, async (isNew) => {
        if (isNew) await world.restore(world.setup, (await world.contents())!, world.generation);
      });
      const chosen = this.#chosen;
      const { setup, shift } = await setupAfter(world, options, chosen);
      const isReshaped = !sameTopology(setup, this.setup);
      if (isReshaped) {
        const label = options.size ? 'the change of size' : 'the change of edges';
        await history.record({ setup, shift }, { label, settings: { ...this.settingsAtRisk, chosen } });
      } else if (!sameRule(setup.rule, this.setup.rule))
        await history.record({ setup }, { label: 'the change of rule', group });
      if (!isForThisWorld) this.#chosen = reconciled(withChoices(chosen, options), setup);
    });
  }

  settingsIn({ speed }: Partial<Options>): Settings {
    return speed === undefined ? {} : { speed };
  }

  applySettings(changes: Settings): void {
    this.#chosen = changes.chosen ?? this.#chosen;
    const playback = partOf(changes, { ...this.playback.settings });
    if (Object.keys(playback).length > 0) this.playback.change(playback);
  }

  /** Asks for a `seam` event when this world's life first reaches a seam, or for none. It costs a few readbacks. */
  async watchSeams(isWanted: boolean): Promise<void> {
    const { world, events, scheduler } = this.#parts;
    await scheduler.run(() =>
      world.watchSeams(isWanted ? (generation): void => events.emit('seam', { generation }) : undefined),
    );
  }

  async step(count: number | bigint | string = 1, signal?: AbortSignal): Promise<void> {
    const generations = parseGeneration('number of generations', count);
    const isCounted = (): boolean => isStepCounted(this.#parts, generations);
    await this.#travel.seek(
      { label: 'Stepping', cause: 'step', signal, isCounted },
      () => this.generation + generations,
    );
  }

  /** Steps on to generation `last`, and tells the population of each one on the way. Past 2⁵³ those are rounded. */
  countUpTo(last: bigint, onCount: (count: PopulationCount) => void, signal?: AbortSignal): Promise<void> {
    return this.#travel.countUpTo({ label: 'Stepping', cause: 'step', signal }, last, onCount);
  }

  /** Stops short at the beginning of the timeline. */
  stepBack(count: number = 1): Promise<void> {
    return this.#travel.seek({ label: 'Rewinding' }, () =>
      greatest(this.timeline.earliest, count === Infinity ? 0n : this.generation - BigInt(count)),
    );
  }

  /** Goes back towards a generation, but not past the last thing done to the world. */
  rewindKeepingChanges(generation: bigint): Promise<void> {
    return this.#travel.seek({ label: 'Rewinding' }, () =>
      greatest(this.#parts.history.now.tip.change.generation, least(generation, this.generation)),
    );
  }

  async seek(generation: number | bigint | string, signal?: AbortSignal): Promise<void> {
    const target = parseGeneration('generation', generation);
    const isCounted = (): boolean =>
      target > this.moment.furthest && isJumpCounted(this.#parts, target - this.generation);
    await this.#travel.seek(
      { label: `Going to generation ${formatGeneration(target)}`, signal, isCounted },
      () => target,
    );
  }

  /** Goes back to just before the last edit, new world or change of setup or look. Gives the label of what it undid. */
  undo(): Promise<string | undefined> {
    return this.#travel.retrace('undo');
  }

  redo(): Promise<string | undefined> {
    return this.#travel.retrace('redo');
  }

  play(): void {
    this.playback.play();
  }

  pause(): void {
    this.playback.pause();
  }

  get isBusy(): boolean {
    return this.#parts.scheduler.isBusy;
  }

  /** Resolves when the work asked for so far is done. */
  idle(): Promise<void> {
    return this.#parts.scheduler.run(() => undefined);
  }

  status(): Promise<Status> {
    const wasPlaying = this.playback.playingAsOrdered();
    return this.#parts.scheduler.run(() =>
      statusOf(this.#parts, this.engine.engineName, wasPlaying(), this.playback.findings),
    );
  }

  dispose(): Promise<void> {
    this.pause();
    this.#parts.events.emit('dispose', undefined);
    return this.#parts.scheduler.dispose(() => this.#parts.world.dispose());
  }

  /** Changes settings as one step of undo. Changes of one `group` in a row are a single step. */
  protected changeSettings(changes: Settings, label: string, group?: unknown): void {
    this.#parts.history.undoStack.note({ label, settings: partOf(this.settings, changes), group });
    this.applySettings(changes);
  }

  protected announceSettings(changed: SimulationEvents['settings']): void {
    this.#parts.events.emit('settings', changed);
  }

  /** Rejects if a GPU's samples cannot be shown, which matters only to a world that is. */
  protected async checkPictures(_device: Device): Promise<void> {}

  async #open(
    given: LifeOptions | undefined,
    { journal, settings = {}, isShowcase, isOffGpu }: Surroundings,
  ): Promise<void> {
    const { history, announce, events } = this.#parts;
    const options = parseOptions(given);
    const first = journal ? { journal } : await firstWorld(options, isShowcase);
    const moment = momentOf(first.journal);
    const notices: string[] = [];
    const stopListening = events.on('notice', (text) => notices.push(text));
    await this.#devices.onEngine({ engine: DEFAULTS.engine, ...options, isOffGpu }, () =>
      history.goTo(baseOf(moment)),
    );
    stopListening();
    this.#opening = { box: first.box, notices };
    announce({ cause: 'begin' });
    this.applySettings({ chosen: withChoices({}, options), ...settings, ...this.settingsIn(options) });
    if (journal) {
      // A change of size on the way disturbs some settings, which must then be put back.
      const atRisk = journal.changes.some(({ flips }) => !flips) ? partOf(settings, this.settingsAtRisk) : {};
      const replay = (control: TaskControl): Promise<void> => history.goTo(moment, control);
      this.#travel
        .jump({ label: 'Rebuilding the world' }, replay, () => this.applySettings(atRisk))
        .catch((error: unknown) => events.emit('error', error));
    }
    if (options.paused === false) this.play();
  }
}
