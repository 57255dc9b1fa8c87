import type { Task } from '../../simulation/events.ts';
import { button, element, part } from './dom.ts';
import { joinOpenDialog, type Messages } from './messages.ts';

/** Work that ends sooner than this never shows a progress bar. */
const DELAY_MS = 400;
/** A jump by leaps that double has next to nothing done until its last moments. Till then the bar only shows work. */
const LEAST_SHOWN_SHARE = 0.001;

/** The simulation's long task, as a bar with a Cancel button among the messages. */
export class Progress {
  readonly #messages: Messages;
  readonly #area = part('messages');
  readonly #label = element('span');
  readonly #bar = element('progress', { ariaLabel: 'Progress' });
  readonly #toast = element('div.card.toast.progress.row.wraps', { hidden: true });
  #task: Task | undefined;
  #timer = 0;
  #waiting: (() => unknown)[] = [];

  constructor(messages: Messages) {
    this.#messages = messages;
    const cancel = button('Cancel', () => this.cancel());
    this.#toast.append(this.#label, this.#bar, cancel);
    this.#area.prepend(this.#toast);
  }

  get isShown(): boolean {
    return !this.#toast.hidden;
  }

  cancel(): void {
    this.#waiting = [];
    this.#task?.cancel();
  }

  /** Puts work off until the task has ended, and drops it if the task is cancelled. */
  afterTask(work: () => unknown): void {
    this.#waiting.push(work);
  }

  show(task: Task | undefined): void {
    const reveal = (): void => {
      this.#toast.hidden = false;
      joinOpenDialog(this.#area);
    };
    if (task && !this.#task) this.#timer = window.setTimeout(reveal, DELAY_MS);
    this.#task = task;
    if (task) {
      this.#label.textContent = task.label;
      if (task.share >= LEAST_SHOWN_SHARE) this.#bar.value = task.share;
      else this.#bar.removeAttribute('value');
    } else {
      clearTimeout(this.#timer);
      this.#toast.hidden = true;
      for (const work of this.#waiting.splice(0)) this.#messages.attempt(work);
    }
  }
}
