import { X } from 'lucide';
import type { Task } from '../../simulation/events.ts';
import { hasCode, LifeError, messageOf } from '../../base/errors.ts';
import { button, element, iconButton, part } from './dom.ts';

export interface Offer {
  readonly label: string;
  readonly run: () => unknown;
}

const NOTICE_MS = 7000;
const MOST_TOASTS = 3;
/** Work that ends sooner than this never shows a progress bar. */
const PROGRESS_DELAY_MS = 400;

/** Everything that the page has to say: notices, errors and progress. */
export class Messages {
  readonly #area = part('messages');
  readonly #toasts = new Map<string, HTMLElement>();
  readonly #complaints: (() => void)[] = [];
  readonly #taskLabel = element('span');
  readonly #taskBar = element('progress', { ariaLabel: 'Progress' });
  readonly #taskCancel = button('Cancel', () => this.#task?.cancel());
  readonly #taskToast = element('div', { className: 'card toast progress', hidden: true });
  #task: Task | undefined;
  #taskTimer = 0;

  constructor() {
    this.#taskToast.append(this.#taskLabel, this.#taskBar, this.#taskCancel);
    Object.assign(this.#area, { popover: 'manual', ariaLive: 'polite' }).append(this.#taskToast);
    this.#area.showPopover();
    addEventListener('unhandledrejection', ({ reason }) => this.error(reason));
    addEventListener('error', ({ error }) => error && this.error(error));
  }

  notice(text: string, offer?: Offer): void {
    const dismiss = this.#show(text, 'status', offer);
    // Long enough to read, and to reach an offer.
    setTimeout(dismiss, (offer ? 2 : 1) * NOTICE_MS + 30 * text.length);
  }

  /** An error stays until it is dismissed or put right. Cancelling is not one. */
  error(error: unknown, offer?: Offer): void {
    if (hasCode(error, 'cancelled')) return;
    const isExpected = error instanceof LifeError || typeof error === 'string';
    if (!isExpected) console.error(error);
    const text = isExpected ? messageOf(error) : `Something went wrong: ${messageOf(error)}`;
    const dismiss = this.#show(text, 'alert', offer);
    if (error instanceof LifeError && /^(invalid|unsupported)-/.test(error.code))
      this.#complaints.push(dismiss);
  }

  /** Once a change has worked, errors about earlier input would seem to be about it. */
  dropComplaints(): void {
    for (const dismiss of this.#complaints.splice(0)) dismiss();
  }

  /** Runs something that the user asked for, and shows its failure if it has one. */
  attempt(work: () => unknown): void {
    (async () => work())().catch((error: unknown) => this.error(error));
  }

  showTask(task: Task | undefined): void {
    if (task && !this.#task)
      this.#taskTimer = window.setTimeout(() => (this.#taskToast.hidden = false), PROGRESS_DELAY_MS);
    this.#task = task;
    if (task) {
      this.#taskLabel.textContent = task.label;
      // Work that reports no progress has no points at which it could stop.
      this.#taskCancel.hidden = task.share === 0;
      if (task.share > 0) this.#taskBar.value = task.share;
      else this.#taskBar.removeAttribute('value');
    } else {
      clearTimeout(this.#taskTimer);
      this.#taskToast.hidden = true;
    }
  }

  #show(text: string, role: 'status' | 'alert', offer?: Offer): () => void {
    const dismiss = (): void => {
      toast.remove();
      if (this.#toasts.get(text) === toast) this.#toasts.delete(text);
    };
    const accept = (): void => {
      dismiss();
      this.attempt(offer!.run);
    };
    const choices = [offer && button(offer.label, accept), iconButton(X, 'Dismiss', dismiss)];
    const toast = element('div', { className: 'card toast', role }, element('span', {}, text), ...choices);
    for (const [index, [other, old]] of [...this.#toasts].reverse().entries()) {
      if (other !== text && index < MOST_TOASTS - 1) continue;
      old.remove();
      this.#toasts.delete(other);
    }
    this.#toasts.set(text, toast);
    this.#area.append(toast);
    // Showing it afresh puts it above any dialog.
    this.#area.hidePopover();
    this.#area.showPopover();
    return dismiss;
  }
}

/** For when there can be no world at all. */
export function showFatalError(error: unknown): void {
  if (!(error instanceof LifeError)) console.error(error);
  const retry =
    location.search + location.hash !== '' &&
    element('a', { className: 'button primary', href: location.pathname }, 'Open without options');
  const card = element(
    'div',
    { className: 'card fatal', role: 'alert' },
    element('h2', {}, 'Torus Life could not start'),
  );
  card.append(element('p', {}, messageOf(error)), element('div', { className: 'actions' }, retry));
  document.querySelector('main')!.append(card);
}
