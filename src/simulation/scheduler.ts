import type { Emitter } from '../base/emitter.ts';
import { hasCode, LifeError } from '../base/errors.ts';
import { JobQueue, type TaskControl } from '../base/tasks.ts';
import type { Device } from '../engines/engine.ts';
import { type EngineChoice, openDevice } from '../engines/open-device.ts';
import { History } from './history/history.ts';
import type { Moment } from './history/timeline.ts';
import type { CellsEvent, SimulationEvents } from './events.ts';
import { World } from './world.ts';

/** A long jump shows where it has got to this often. Drawing more would only slow it. */
const JUMP_PREVIEW_MS = 700;
const MOST_RECOVERIES_IN_A_ROW = 3;

/**
 * The one queue that all work on a world goes through, so that no readback races an edit. If the GPU is lost, it
 * rebuilds the world from history and runs the job again; a job must therefore be safe to repeat.
 */
export class Scheduler {
  world!: World;
  history!: History;
  engineChoice: EngineChoice = 'auto';
  readonly #events: Emitter<SimulationEvents>;
  readonly #queue = new JobQueue();
  #toRecover: Moment | undefined;
  #disposed = false;

  constructor(events: Emitter<SimulationEvents>) {
    this.#events = events;
  }

  async open(engine: EngineChoice, first: Moment): Promise<void> {
    this.engineChoice = engine;
    this.world = new World(await this.#openDevice(engine));
    this.history = new History(this.world);
    try {
      await this.history.begin(first);
    } catch (error) {
      await this.world.dispose();
      throw error;
    }
  }

  run<T>(job: () => T | Promise<T>): Promise<T> {
    if (this.#disposed) return Promise.reject(new LifeError('disposed', 'This world has been disposed of.'));
    return this.#queue.run(async () => {
      for (let recoveries = 0; ; recoveries++) {
        try {
          if (!this.world.isIntact) await this.#recover();
          return await job();
        } catch (error) {
          if (!hasCode(error, 'device-lost') || recoveries === MOST_RECOVERIES_IN_A_ROW) throw error;
          this.world.isIntact = false;
        }
      }
    });
  }

  /** A job that shows its progress and can be cancelled. */
  runTask<T>(label: string, job: (control: TaskControl) => Promise<T>): Promise<T> {
    return this.run(() => this.track(label, job));
  }

  /** Does work that may restore the world, on the engine asked for. `isNew` says that it must. */
  async onEngine(choice: EngineChoice | undefined, work: (isNew: boolean) => Promise<void>): Promise<void> {
    const { world, history } = this;
    if (choice === undefined || choice === this.engineChoice || choice === world.device.engineName)
      await work(false);
    else await world.moveTo(await this.#openDevice(choice), () => work(true));
    if (choice === undefined) return;
    this.engineChoice = choice;
    history.forgetSpeed();
    this.#events.emit('settings', undefined);
  }

  /** A task that moves through time, and shows where it has got to. */
  jump(
    label: string,
    move: (control: TaskControl) => Promise<void>,
    cause: CellsEvent['cause'] = 'jump',
  ): Promise<void> {
    return this.runTask(label, async ({ signal, onProgress }) => {
      let lastPreview = performance.now();
      const report = (share: number): void => {
        onProgress?.(share);
        if (performance.now() - lastPreview < JUMP_PREVIEW_MS) return;
        lastPreview = performance.now();
        this.#events.emit('cells', { cause });
      };
      await move({ signal, onProgress: report }).finally(() => this.#events.emit('cells', { cause }));
    });
  }

  /** Work already asked for is finished first. */
  async dispose(): Promise<void> {
    if (this.#disposed) return;
    this.#disposed = true;
    await this.#queue.run(() => this.world.dispose());
  }

  async #openDevice(engine: EngineChoice): Promise<Device> {
    let device: Device | undefined = undefined;
    device = await openDevice(engine, {
      onNotice: (message) => this.#events.emit('notice', message),
      onLost: () => {
        if (this.#disposed || !device || this.world.device !== device) return;
        this.world.isIntact = false;
        this.run(() => undefined).catch((error: unknown) => this.#events.emit('error', error));
      },
    });
    return device;
  }

  /** Shows the progress of part of a job that is already running. */
  async track<T>(label: string, job: (control: TaskControl) => Promise<T>): Promise<T> {
    const controller = new AbortController();
    const onProgress = (share: number): void =>
      this.#events.emit('task', { label, share, cancel: () => controller.abort() });
    onProgress(0);
    try {
      return await job({ signal: controller.signal, onProgress });
    } finally {
      this.#events.emit('task', undefined);
    }
  }

  async #recover(): Promise<void> {
    // Kept across attempts: a second loss in mid-replay must not leave the world short of where it was.
    const moment = (this.#toRecover ??= this.history.now);
    const lost = this.world.device.engineName;
    const rebuildOn = async (engine: EngineChoice): Promise<void> => {
      const replay = (control: TaskControl): Promise<void> => this.history.goTo(moment, control);
      await this.world.moveTo(await this.#openDevice(engine), () => this.track('Recovering', replay));
    };
    const orElse = (engine: EngineChoice) => (error: unknown) =>
      hasCode(error, 'cancelled') || hasCode(error, 'device-lost')
        ? Promise.reject(error)
        : rebuildOn(engine);
    // The browser may now refuse that GPU, or offer one that is too small for the world.
    await rebuildOn(lost)
      .catch(orElse('auto'))
      .catch(orElse('cpu'))
      .catch((error: unknown) => (hasCode(error, 'cancelled') ? undefined : Promise.reject(error)));
    const { device } = this.world;
    if (device.engineName !== lost) this.engineChoice = 'auto';
    this.#toRecover = undefined;
    const where = `generation ${this.world.generation.toLocaleString('en')} on the ${device.engineName} engine`;
    this.#events.emit('notice', `The graphics device was lost. The world is back, at ${where}.`);
    this.#events.emit('settings', undefined);
    this.#events.emit('cells', { cause: 'jump' });
  }
}
