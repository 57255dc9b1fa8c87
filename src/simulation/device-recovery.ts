import { hasCode } from '../base/errors.ts';
import type { TaskControl } from '../base/tasks.ts';
import type { Device, EngineName } from '../engines/engine.ts';
import { type EngineChoice, openDevice } from '../engines/open-device.ts';
import type { SwitchingUniverse } from '../world/switching/switching-universe.ts';
import type { Moment } from './history/timeline.ts';
import type { Options } from './options.ts';
import type { Parts } from './parts.ts';

type Needs = Parts<'history' | 'scheduler' | 'announce' | 'events' | 'clock'> & {
  readonly world: SwitchingUniverse;
};

export interface EngineWish extends Partial<Pick<Options, 'engine' | 'memory'>> {
  /** `auto` is to choose between the CPU and HashLife. */
  readonly isOffGpu?: boolean;
}

/** An engine that is lost this often in `LOSS_MEMORY_MS` has a fault that a new device will not cure. */
const MOST_LOSSES = 3;
const LOSS_MEMORY_MS = 120_000;
/** Enough to give up both GPU engines. */
const MOST_RECOVERIES_IN_A_ROW = 2 * MOST_LOSSES;

/** Keeps a world on a working device: opens it, changes it, and rebuilds the world from history when it is lost. */
export class DeviceRecovery {
  readonly #parts: Needs;
  readonly #checkPictures: (device: Device) => Promise<void>;
  /** What was asked of the grid's device. */
  #grid: EngineChoice = 'auto';
  #toRecover: Moment | undefined;
  #losses: { readonly engine: EngineName; readonly time: number }[] = [];
  readonly #givenUp = new Set<EngineName>();

  constructor(parts: Needs, checkPictures: (device: Device) => Promise<void>) {
    this.#parts = parts;
    this.#checkPictures = checkPictures;
  }

  /** Does work that may restore the world, on the engine asked for. `isNew` says that it must. */
  async onEngine(wish: EngineWish, work: (isNew: boolean) => Promise<void>): Promise<void> {
    const { world, history, events } = this.#parts;
    const before = { choice: world.choice, mebibytes: world.mebibytes };
    const { engine: choice = world.choice, memory: mebibytes = world.mebibytes, isOffGpu } = wish;
    const isOpen = choice === 'auto' || choice === 'hashlife';
    const grid = !wish.engine ? this.#grid : !isOpen ? choice : isOffGpu ? 'cpu' : 'auto';
    const isInUse = world.device !== undefined && [this.#grid, world.device.engineName].includes(grid);
    const isHashed = world.engine?.engineName === 'hashlife';
    const mustCross = isHashed
      ? !isOpen || mebibytes !== world.mebibytes
      : choice === 'hashlife' && choice !== world.choice;
    Object.assign(world, { choice, mebibytes });
    try {
      if (isInUse) await work(mustCross);
      else await world.moveTo(await this.#open(grid), () => work(true));
    } catch (error) {
      Object.assign(world, before);
      throw error;
    }
    if (!wish.engine) return;
    this.#grid = grid;
    history.forgetSpeed();
    events.emit('settings', 'engine');
  }

  async guard<T>(job: () => T | Promise<T>): Promise<T> {
    const { world } = this.#parts;
    for (let recoveries = 0; ; recoveries++) {
      try {
        if (!world.isIntact) await this.#recover();
        return await job();
      } catch (error) {
        if (!hasCode(error, 'device-lost') || recoveries === MOST_RECOVERIES_IN_A_ROW) throw error;
        world.markLost();
      }
    }
  }

  /** For a loss that no job has met: the world is rebuilt now, and not at the next call. */
  noteLoss(): void {
    const { world, scheduler, events } = this.#parts;
    if (scheduler.isDisposed) return;
    world.markLost();
    scheduler.run(() => undefined).catch((error: unknown) => events.emit('error', error));
  }

  async #open(choice: EngineChoice): Promise<Device> {
    const { world, events } = this.#parts;
    let device: Device | undefined = undefined;
    const listener = {
      onNotice: (message: string): void => events.emit('notice', message),
      onLost: (): void => {
        if (device && world.device === device) this.noteLoss();
      },
    };
    device = await openDevice(choice, listener, {
      givenUp: this.#givenUp,
      checkPictures: this.#checkPictures,
    });
    return device;
  }

  /** The engines to try, in order. The browser may now refuse that GPU, or offer one too small for the world. */
  #enginesAfterLosing(engine: EngineName): EngineChoice[] {
    const time = this.#parts.clock.now();
    this.#losses = [...this.#losses.filter((loss) => time - loss.time < LOSS_MEMORY_MS), { engine, time }];
    if (this.#losses.filter((loss) => loss.engine === engine).length >= MOST_LOSSES)
      this.#givenUp.add(engine);
    return this.#givenUp.has(engine) ? ['auto', 'cpu'] : [engine, 'auto', 'cpu'];
  }

  async #recover(): Promise<void> {
    const { world, history, scheduler, events, announce } = this.#parts;
    // Kept across attempts: a second loss in mid-replay must not leave the world short of where it was.
    const moment = (this.#toRecover ??= history.now);
    const lost = world.device.engineName;
    const wasHashed = world.engine.engineName === 'hashlife';
    const replay = (control: TaskControl): Promise<void> =>
      history.travel(() => history.goTo(moment, control));
    const engines = this.#enginesAfterLosing(lost);
    for (const engine of engines) {
      try {
        await world.moveTo(await this.#open(engine), () =>
          scheduler.track({ label: 'Recovering', isMove: true }, replay),
        );
        break;
      } catch (error) {
        if (hasCode(error, 'cancelled')) break;
        if (hasCode(error, 'device-lost') || hasCode(error, 'disposed') || engine === engines.at(-1))
          throw error;
      }
    }
    const { engineName } = world.device;
    if (engineName !== lost) this.#grid = 'auto';
    if (engineName !== lost && world.choice === lost) world.choice = 'auto';
    this.#toRecover = undefined;
    const what = this.#givenUp.has(lost)
      ? `The ${lost} engine kept failing`
      : wasHashed
        ? 'An engine was lost'
        : 'The graphics device was lost';
    const where = `generation ${world.generation.toLocaleString('en')} on the ${world.engine.engineName} engine`;
    events.emit('notice', `${what}. The world is back, at ${where}.`);
    events.emit('settings', 'engine');
    announce({ cause: 'jump' });
  }
}
