import { isTyping, oncePerFrame } from './dom.ts';
import { returnFocusFromControls } from './focus.ts';
import { keyNameOf } from './keys.ts';
import type { Messages } from './messages.ts';
import type { Progress } from './progress.ts';
import { Toolbar, type ToolbarButton } from './toolbar.ts';

/** In the order that the command list shows them. */
export const COMMAND_GROUPS = [
  'Play',
  'View',
  'Draw',
  'Selection',
  'World',
  'Census',
  'Lab',
  'Files',
] as const;
/** These groups' keys work during a long task: each acts at once, or queues a move that Cancel would drop. */
const GROUPS_THAT_NEED_NOT_WAIT: readonly Command['group'][] = ['Play', 'View', 'World'];

/** Keys that mean nothing to a field, and so work there too. */
const KEYS_PAST_FIELDS: readonly string[] = ['Ctrl+S', 'Ctrl+O', 'Ctrl+K'];

/** Something the user can do. One definition gives it its key, its button and its line in the command list. */
export interface Command {
  /** Its stable name, by which other features and tests run it. The label may be reworded freely. */
  readonly id: string;
  readonly label: string;
  readonly group: (typeof COMMAND_GROUPS)[number];
  /** Values of `KeyboardEvent.key`, with `Space`, capitals for letters, and the prefixes `Ctrl+` (or ⌘) and `Shift+`. */
  readonly keys?: readonly string[];
  /** Whether it makes sense only at the press of its key, so that the command list shows it but does not run it. */
  readonly isKeyOnly?: boolean;
  /** Other words that the command list finds it by. */
  readonly keywords?: string;
  readonly run: (event?: KeyboardEvent) => unknown;
  /** Whether holding the key repeats it. */
  readonly repeats?: boolean;
  /** Where two commands share a key, the one added last that is enabled takes it. */
  readonly isEnabled?: () => boolean;
  readonly isPressed?: () => boolean;
  readonly button?: ToolbarButton;
}

export type CommandDetails = Omit<Command, 'id' | 'group'>;

/** A focused control keeps the keys that work it. */
function belongsToControl({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (key === ' ' || key === 'Enter') return target.matches('button, summary, a, input[type=checkbox]');
  return /^(Arrow|Home|End|Page)/.test(key) && target.matches('input, [role=slider]');
}

/** Saving disturbs nothing, so it alone works behind a dialog. */
function passesTyping(name: string): boolean {
  return document.querySelector('dialog[open]') ? name === 'Ctrl+S' : KEYS_PAST_FIELDS.includes(name);
}

/** Every command, with the keyboard and the toolbar that run them. */
export class Commands {
  readonly all: Command[] = [];
  readonly #messages: Messages;
  readonly #progress: Progress;
  readonly #toolbar = new Toolbar();

  /** Call when something that `isEnabled` or `isPressed` reads has changed. */
  readonly refresh = oncePerFrame(() => this.#toolbar.refresh());

  constructor(messages: Messages, progress: Progress) {
    this.#progress = progress;
    this.#messages = messages;
    addEventListener('keydown', (event) => this.#cancelOnKey(event), true);
    addEventListener('keydown', (event) => this.#onKey(event));
    returnFocusFromControls();
  }

  /** Each is listed under its id. */
  add(group: Command['group'], commands: Readonly<Record<string, CommandDetails>>): void {
    for (const [id, details] of Object.entries(commands)) {
      const command = { ...details, id, group };
      this.all.push(command);
      if (command.button) this.#toolbar.add(command, command.button, () => this.run(command));
    }
  }

  /** The commands whose buttons the toolbar has no room for. */
  withHiddenButtons(): Command[] {
    return this.all.filter((command) => this.#toolbar.isHiding(command));
  }

  /** Runs another feature's command, as its button would. */
  runById(id: string): void {
    this.run(this.all.find((command) => command.id === id)!);
  }

  run(command: Command, event?: KeyboardEvent): void {
    this.#messages.attempt(() => command.run(event));
    this.refresh();
  }

  /** While long work is on show, Space and Escape stop it, and do nothing else. */
  #cancelOnKey(event: KeyboardEvent): void {
    if (!this.#progress.isShown || event.repeat || isTyping(event) || belongsToControl(event)) return;
    if (!['Space', 'Escape'].includes(keyNameOf(event))) return;
    event.preventDefault();
    event.stopPropagation();
    this.#progress.cancel();
  }

  #onKey(event: KeyboardEvent): void {
    // A browser's autofill sends this event with no key.
    if (event.defaultPrevented || !event.key || belongsToControl(event)) return;
    const name = keyNameOf(event);
    if (isTyping(event) && !passesTyping(name)) return;
    const command = this.all.findLast(
      ({ keys, isEnabled }) => keys?.includes(name) && isEnabled?.() !== false,
    );
    if (!command) return;
    event.preventDefault();
    if (event.repeat && !command.repeats) return;
    // What has been typed takes effect first, so that the command finds the world that the field describes.
    if (isTyping(event) && !document.querySelector('dialog[open]')) (event.target as HTMLElement).blur();
    const mustWait =
      this.#progress.isShown && !command.button && !GROUPS_THAT_NEED_NOT_WAIT.includes(command.group);
    if (!mustWait) this.run(command, event);
    else if (!event.repeat)
      this.#progress.afterTask(() => command.isEnabled?.() === false || this.run(command, event));
  }
}
