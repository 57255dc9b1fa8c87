import { hasCode } from '../base/errors.ts';
import { shareOf } from '../base/generations.ts';
import { createYielder, type TaskControl } from '../base/tasks.ts';
import type { CellsEvent } from './events.ts';
import { type PopulationCount, populationCountOf } from './history/population-series.ts';
import type { Moment } from './history/timeline.ts';
import type { Direction, UndoStep } from './history/undo-stack.ts';
import type { Parts } from './parts.ts';
import type { TaskOptions } from './scheduler.ts';
import type { Settings, SettingsHolder } from './settings.ts';

type Needs = Parts<'world' | 'history' | 'scheduler' | 'announce' | 'events' | 'clock'>;

/** A long jump shows where it has got to this often. Drawing more would only slow it. */
const PREVIEW_GAP_MS = 700;
const COUNTING_SLICE_MS = 50;

interface Jump extends TaskOptions {
  readonly cause?: CellsEvent['cause'];
  readonly isCounted?: () => boolean;
}

/** Moves through time, as tasks: they wait their turn, show where they have got to, and can be cancelled. */
export class TimeTravel {
  readonly #parts: Needs;
  readonly #holder: SettingsHolder;

  constructor(parts: Needs, holder: SettingsHolder) {
    this.#parts = parts;
    this.#holder = holder;
  }

  /** The target is worked out when its turn comes, and only once, though a lost GPU may make the job run again. */
  seek(jump: Jump, findTarget: () => bigint): Promise<void> {
    const { world, history, events } = this.#parts;
    let target: bigint | undefined;
    return this.jump(jump, async (control) => {
      const from = world.generation;
      target ??= findTarget();
      try {
        await history.seek(target, { ...control, isCounted: jump.isCounted?.() });
      } catch (error) {
        const { generation } = world;
        if (hasCode(error, 'cancelled') && generation !== from)
          events.emit('interrupted', { generation, target });
        throw error;
      }
    });
  }

  /** Steps on to a generation, and tells the population of each on the way, far sooner than a task for each would. */
  countUpTo(jump: Jump, last: bigint, onCount: (count: PopulationCount) => void): Promise<void> {
    const { world, history } = this.#parts;
    return this.jump(jump, async (control) => {
      const first = world.generation;
      const yieldIfDue = createYielder(control);
      while (world.generation < last) {
        const from = world.generation;
        await yieldIfDue(shareOf(from - first, last - first));
        const fingerprints = await history.trace(last - from, COUNTING_SLICE_MS);
        fingerprints.forEach(({ population }, index) =>
          onCount(populationCountOf(from + BigInt(index + 1), population)),
        );
      }
    });
  }

  /** Takes one step of undo or redo, and gives its label if there was one. */
  async retrace(direction: Direction): Promise<string | undefined> {
    const { history } = this.#parts;
    let start: { step: UndoStep | undefined; moment: Moment; settings: Settings } | undefined;
    let hasLeft = false;
    const move = async (control: TaskControl): Promise<void> => {
      // Kept from the first try: after a lost GPU, the world is rebuilt part of the way along.
      start ??= {
        step: history.undoStack.next(direction),
        moment: history.now,
        settings: this.#holder.settings,
      };
      const { step, moment, settings } = start;
      if (!step) return;
      try {
        if (step.moment) await history.goTo(step.moment, control);
        hasLeft = true;
      } catch (error) {
        // Stopped half way, the world has still left its moment, and must be able to go back.
        hasLeft = hasCode(error, 'cancelled');
        if (hasLeft)
          this.#parts.events.emit('interrupted', {
            generation: history.now.generation,
            target: step.moment!.generation,
          });
        throw error;
      } finally {
        if (hasLeft) history.undoStack.take(direction, step, moment, settings);
      }
    };
    await this.jump({ label: direction === 'undo' ? 'Undoing' : 'Redoing' }, move, () => {
      if (hasLeft) this.#holder.applySettings(start!.step!.settings ?? {});
    });
    return start?.step?.label;
  }

  /** `afterwards` runs when listeners have heard where the world ended up, however the move went. */
  jump(
    { cause = 'jump', ...task }: Jump,
    move: (control: TaskControl) => Promise<void>,
    afterwards?: () => void,
  ): Promise<void> {
    const { scheduler, history, announce, clock } = this.#parts;
    return scheduler.runTask({ ...task, isMove: true }, ({ signal, onProgress }) =>
      history.travel(async () => {
        let lastPreview = clock.now();
        const report = (share: number): void => {
          onProgress?.(share);
          if (clock.now() - lastPreview < PREVIEW_GAP_MS) return;
          lastPreview = clock.now();
          announce({ cause, isPreview: true });
        };
        try {
          await move({ signal, onProgress: report });
        } finally {
          announce({ cause });
          afterwards?.();
        }
      }),
    );
  }
}
