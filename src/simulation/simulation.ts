import type { Census, FoundObject } from '../analysis/census/census.ts';
import { parseGoal, type StopCondition } from '../analysis/stop/stop-conditions.ts';
import type { CellMap } from '../cells/cell-map.ts';
import { Emitter } from '../base/emitter.ts';
import { type Point, type Rect, sameSize, type Size } from '../base/geometry.ts';
import { randomSeed } from '../cells/soup.ts';
import type { TaskControl } from '../base/tasks.ts';
import type { Device, Setup } from '../engines/engine.ts';
import type { EngineChoice } from '../engines/open-device.ts';
import type { PaintRequest } from '../engines/picture.ts';
import type { PatternSource } from '../formats/read.ts';
import type { Format } from '../formats/write.ts';
import { type Appearance, DEFAULT_APPEARANCE } from '../render/themes.ts';
import { type InitialWorld, worldFromOptions, worldFromSource, firstWorld } from './start/initial-world.ts';
import { type Edit, editOfCell, flipsFor } from './edits.ts';
import type { Future, Journal, Origin } from './history/journal.ts';
import { baseOf, futureOf, journalOf, momentOf } from './history/timeline.ts';
import type { LifeApi, LoadResult, Status } from '../api/life.ts';
import type { SimulationEvents } from './events.ts';
import { DEFAULTS, type LifeOptions, type Options, parseOptions, wholeNumber } from './options.ts';
import { Playback } from './playback/playback.ts';
import { cellAt, censusWorldOf, patternOf, stateAt } from './world-reader.ts';
import { countRegion, type RegionCounts } from './region-counts.ts';
import { Scheduler } from './scheduler.ts';

/**
 * The one owner of a world and its settings. The page, the command line and scripts all call this, and listen to
 * its events. Only the members of `LifeApi` are public; the rest serve the page, and count cells from the world's
 * top left corner.
 */
export class Simulation extends Emitter<SimulationEvents> implements LifeApi {
  playback!: Playback;
  /** Whether anyone is looking. If not, and no speed was asked for, `runUntil` does not dawdle. */
  isWatched = false;
  /** Where the pattern is in the first world, if it began from one. */
  firstBox: Rect | undefined;
  /** What there was to tell before anyone could listen. */
  readonly firstNotices: string[] = [];
  readonly #scheduler = new Scheduler(this);
  #appearance = DEFAULT_APPEARANCE;

  /** With a journal, that is the first world; its replay goes on in the queue, where progress can be shown. */
  static async create(given?: LifeOptions, journal?: Journal): Promise<Simulation> {
    const options = parseOptions(given);
    const first = journal ? { journal } : await firstWorld(options);
    const moment = momentOf(first.journal);
    const simulation = new Simulation();
    simulation.firstBox = first.box;
    const stopListening = simulation.on('notice', (text) => simulation.firstNotices.push(text));
    await simulation.#scheduler.open(options.engine ?? DEFAULTS.engine, baseOf(moment));
    stopListening();
    simulation.playback = new Playback(simulation.#scheduler, simulation, DEFAULTS.speed, () =>
      simulation.randomize(),
    );
    if (journal) {
      const replay = simulation.#scheduler.jump('Rebuilding the world', (control) =>
        simulation.#scheduler.history.goTo(moment, control),
      );
      replay.catch((error: unknown) => simulation.emit('error', error));
    }
    simulation.#applySettings(options);
    return simulation;
  }

  get setup(): Setup {
    return this.#scheduler.world.setup;
  }

  get generation(): number {
    return this.#scheduler.world.generation;
  }

  get origin(): Origin {
    return this.#scheduler.history.head.origin;
  }

  get future(): Future | undefined {
    return futureOf(this.#scheduler.history.now);
  }

  get engineChoice(): EngineChoice {
    return this.#scheduler.engineChoice;
  }

  get device(): Pick<Device, 'engineName' | 'description' | 'emulated'> {
    return this.#scheduler.world.device;
  }

  get playing(): boolean {
    return this.playback.playing;
  }

  get appearance(): Appearance {
    return this.#appearance;
  }

  /** The generations that `seek` reaches without computing anything new, and whether undo and redo have a step. */
  get timeline(): { earliest: number; furthest: number; canUndo: boolean; canRedo: boolean } {
    const { earliest, now, canUndo, canRedo } = this.#scheduler.history;
    return { earliest, furthest: now.furthest, canUndo, canRedo };
  }

  async reset(given?: LifeOptions): Promise<void> {
    const options = parseOptions(given);
    await this.#begin('Making the world', options, () => worldFromOptions(options, this.setup, this.origin));
  }

  randomize(): Promise<void> {
    return this.reset({ start: 'random', seed: randomSeed() });
  }

  async load(source: PatternSource, given?: LifeOptions): Promise<LoadResult> {
    return this.#load(source, parseOptions(given), false);
  }

  /** Loads a file whose rule or grid cannot be run, as Life. */
  loadCellsAlone(source: PatternSource): Promise<LoadResult> {
    return this.#load(source, {}, true);
  }

  /** A world from a save or a link, as one step of undo. */
  async restore(journal: Journal): Promise<void> {
    await this.#begin('Rebuilding the world', {}, () => ({ journal }));
  }

  /** The recipe for the world as it is now. It touches no engine, so it is instant at any size. */
  journal(from: 'beginning' | 'checkpoint'): Journal {
    return journalOf(this.#scheduler.history.now, from);
  }

  /** Changes engine, size, rule, edges, speed or theme in mid-game, keeping the cells. */
  async configure(given: LifeOptions): Promise<void> {
    const options = parseOptions(given);
    this.#applySettings(options);
    if (!(options.engine ?? options.size ?? options.rule ?? options.edges)) return;
    const { world, history } = this.#scheduler;
    await this.#scheduler.jump('Changing the world', async () => {
      await this.#scheduler.onEngine(options.engine, async (isNew) => {
        if (isNew) await world.restore(world.setup, await world.snapshot(), world.generation);
      });
      const { size = this.setup.size, rule = this.setup.rule, edges = this.setup.edges } = options;
      const isSame =
        sameSize(size, this.setup.size) && rule.name === this.setup.rule.name && edges === this.setup.edges;
      if (!isSame) await history.record({ setup: { size, rule, edges } });
    });
  }

  setAppearance(changes: Partial<Appearance>): void {
    this.#appearance = { ...this.#appearance, ...changes };
    this.emit('settings', undefined);
  }

  async step(count = 1): Promise<void> {
    const generations = wholeNumber('number of generations', count);
    let target: number | undefined;
    const seek = (control: TaskControl): Promise<void> =>
      this.#scheduler.history.seek(
        (target ??= wholeNumber('generation', this.generation + generations)),
        control,
      );
    await this.#scheduler.jump('Stepping', seek, 'step');
  }

  /** Stops short at the beginning of the timeline. */
  stepBack(count = 1): Promise<void> {
    const { history } = this.#scheduler;
    let target: number | undefined;
    return this.#scheduler.jump('Rewinding', (control) =>
      history.seek((target ??= Math.max(history.earliest, this.generation - count)), control),
    );
  }

  async seek(generation: number): Promise<void> {
    const target = wholeNumber('generation', generation);
    await this.#scheduler.jump(`Going to generation ${target.toLocaleString('en')}`, (control) =>
      this.#scheduler.history.seek(target, control),
    );
  }

  /** Goes back to just before the last edit, load, reset or change of setup, at the generation it was made in. */
  undo(): Promise<void> {
    return this.#scheduler.jump('Undoing', (control) => this.#scheduler.history.undo(control));
  }

  redo(): Promise<void> {
    return this.#scheduler.jump('Redoing', (control) => this.#scheduler.history.redo(control));
  }

  play(): void {
    this.playback.play();
  }

  pause(): void {
    this.playback.pause();
  }

  async runUntil(
    condition: StopCondition,
    speed: 'max' | undefined = this.isWatched ? undefined : 'max',
  ): Promise<Status> {
    await this.playback.runUntil(parseGoal(condition), speed);
    return this.status();
  }

  /** Resolves when the work asked for so far is done. */
  idle(): Promise<void> {
    return this.#scheduler.run(() => undefined);
  }

  status(): Promise<Status> {
    const { playing } = this;
    return this.#scheduler.run(async () => {
      const population = await this.#scheduler.world.population();
      const { setup, generation, origin } = this;
      const soup = origin.start === 'random' && !origin.loaded && { seed: origin.seed };
      const shape = { ...setup.size, edges: setup.edges, rule: setup.rule.name };
      return {
        engine: this.device.engineName,
        ...shape,
        generation,
        population,
        playing,
        ...soup,
        ...this.playback.findings,
      };
    });
  }

  export(format: Format = 'rle'): Promise<string> {
    return this.#scheduler.runTask('Exporting', async (control) => {
      const { parseFormat, patternToText } = await import('../formats/write.ts');
      const checked = parseFormat(format);
      return patternToText(await patternOf(this.#scheduler.world, this.origin.info), checked, control);
    });
  }

  /** Exports piece by piece, for files longer than a string can be. */
  exportTo(format: Format, write: (piece: string) => unknown): Promise<void> {
    return this.#scheduler.runTask('Saving', async (control) => {
      const { writePattern } = await import('../formats/write.ts');
      const pattern = await patternOf(this.#scheduler.world, this.origin.info);
      for await (const piece of writePattern(pattern, format, control)) await write(piece);
    });
  }

  getCell(x: number, y: number): Promise<number> {
    return this.#scheduler.run(() => stateAt(this.#scheduler.world, cellAt(x, y, this.setup.size)));
  }

  setCell(x: number, y: number, state: number | boolean): Promise<void> {
    return this.edit(() => {
      const value = wholeNumber(
        'state',
        typeof state === 'boolean' ? Number(state) : state,
        0,
        this.setup.rule.states - 1,
      );
      return editOfCell(cellAt(x, y, this.setup.size), value);
    });
  }

  toggleCell(cell: Point): Promise<void> {
    return this.edit(async () =>
      editOfCell(cell, (await stateAt(this.#scheduler.world, cell)) === 0 ? 1 : 0),
    );
  }

  /**
   * The edit is made when its turn comes, so it sees the world's true size, and can read cells with `read` before
   * they move on. Edits of one `group` in a row, such as the pieces of a stroke, are undone together.
   */
  edit(
    make: (read: (rect: Rect) => Promise<CellMap>) => Edit | Promise<Edit>,
    group?: unknown,
  ): Promise<void> {
    const { world, history } = this.#scheduler;
    return this.#scheduler.runTask('Editing', async (control) => {
      const flips = await flipsFor(await make((rect) => world.readRegion(rect)), world, control);
      if (flips.tiles.size === 0) return;
      await history.record({ setup: world.setup, flips }, group);
      this.emit('cells', { cause: 'edit' });
    });
  }

  /** The cells of a rectangle, which may cross the seams, counted from its corner. */
  readRegion(rect: Rect): Promise<CellMap> {
    return this.#scheduler.run(() => this.#scheduler.world.readRegion(rect));
  }

  /** Does not wait its turn, and gives nothing while the engine is being rebuilt. */
  countRegion(rect: Rect, bins: Size): Promise<RegionCounts | undefined> {
    return this.#scheduler.world.peek((engine, { size }) => countRegion(engine, size, rect, bins));
  }

  paint(requestFor: (setup: Setup) => PaintRequest, inTurn = false): Promise<ImageBitmap | undefined> {
    if (inTurn) return this.#scheduler.run(() => this.paint(requestFor));
    return this.#scheduler.world.peek((engine, setup) => engine.paint(requestFor(setup)));
  }

  census(): Promise<Census> {
    return this.#scheduler.runTask('Taking the census', async (control) => {
      const { takeCensusInWorkers } = await import('../analysis/census/census-workers.ts');
      return takeCensusInWorkers(await censusWorldOf(this.#scheduler.world), control);
    });
  }

  /** The region is asked for when its turn comes, so it can depend on the generation. */
  identify(regionNow: () => Rect): Promise<FoundObject[]> {
    return this.#scheduler.run(async () => {
      const { identifyObjects } = await import('../analysis/census/census.ts');
      return identifyObjects(await censusWorldOf(this.#scheduler.world), regionNow());
    });
  }

  dispose(): Promise<void> {
    this.pause();
    this.emit('dispose', undefined);
    return this.#scheduler.dispose();
  }

  #applySettings({ speed, theme, paused }: Partial<Options>): void {
    if (speed !== undefined) {
      this.isWatched = true;
      this.playback.change({ speed });
    }
    if (theme) this.setAppearance({ theme });
    if (paused) this.pause();
    else if (paused === false) this.play();
  }

  #begin(
    label: string,
    options: Partial<Options>,
    make: (control: TaskControl) => InitialWorld | Promise<InitialWorld>,
  ): Promise<InitialWorld> {
    const { history } = this.#scheduler;
    // Pausing takes effect in the order of the calls; playing waits to see that the new world can be made.
    if (options.paused) this.pause();
    const play = options.paused === false ? this.playback.playLater() : undefined;
    return this.#scheduler.runTask(label, async (control) => {
      const [beginning, before] = [await make(control), history.head];
      try {
        await this.#scheduler.onEngine(options.engine, () =>
          history.begin(momentOf(beginning.journal), control),
        );
      } finally {
        const { box, matrix } = beginning;
        if (history.head !== before) this.emit('cells', { cause: 'begin', box, matrix });
      }
      this.#applySettings({ ...options, paused: undefined });
      play?.();
      return beginning;
    });
  }

  async #load(source: PatternSource, options: Partial<Options>, cellsAlone: boolean): Promise<LoadResult> {
    const { warnings = [] } = await this.#begin('Loading', options, (control) =>
      worldFromSource({ source, cellsAlone }, options, this.setup, this.origin, control),
    );
    for (const warning of warnings) this.emit('notice', warning);
    return { warnings };
  }
}
