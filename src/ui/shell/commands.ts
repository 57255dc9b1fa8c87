import type { IconNode } from 'lucide';
import type { Point } from '../../base/geometry.ts';
import { element, icon, iconButton, isTyping, oncePerFrame, part } from './dom.ts';
import { returnFocusFromControls } from './focus.ts';
import type { Messages } from './messages.ts';

/** In the order that the help sheet shows them. */
export const COMMAND_GROUPS = ['Play', 'View', 'Draw', 'Selection', 'World', 'Field guide', 'Files'] as const;
const TOOLBAR_SECTIONS = ['play', 'world', 'tools', 'history', 'more'] as const;

/** Something the user can do. One definition gives it its key, its button and its line in the help sheet. */
export interface Command {
  readonly label: string;
  readonly group: (typeof COMMAND_GROUPS)[number];
  /** Values of `KeyboardEvent.key`, with `Space`, capitals for letters, and the prefixes `Ctrl+` (or ⌘) and `Shift+`. */
  readonly keys?: readonly string[];
  readonly run: (event?: KeyboardEvent) => unknown;
  /** Whether holding the key repeats it. */
  readonly repeats?: boolean;
  /** Where two commands share a key, the one added last that is enabled takes it. */
  readonly isEnabled?: () => boolean;
  readonly isPressed?: () => boolean;
  readonly button?: {
    readonly section: (typeof TOOLBAR_SECTIONS)[number];
    readonly icon: IconNode;
    /** Another look for the time being, as when Play becomes Pause. */
    readonly alternate?: () => { readonly icon: IconNode; readonly label: string } | undefined;
    /** Completes the label in the tooltip, as in "Undo the stroke". */
    readonly detail?: () => string | undefined;
    readonly isPrimary?: boolean;
  };
}

function keyNameOf({ key, ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  // For a symbol such as ?, Shift is only how it is typed.
  const shifted = shiftKey && (key.length > 1 || /[a-z]/i.test(key));
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key;
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${shifted ? 'Shift+' : ''}${name}`;
}

export function wayOfArrow({ key }: KeyboardEvent): Point {
  const along = (back: string, forth: string): number => Number(key === forth) - Number(key === back);
  return { x: along('ArrowLeft', 'ArrowRight'), y: along('ArrowUp', 'ArrowDown') };
}

/** A focused control keeps the keys that work it. */
function belongsToControl({ key, target }: KeyboardEvent): boolean {
  if (!(target instanceof Element)) return false;
  if (key === ' ' || key === 'Enter') return target.matches('button, summary, a, input[type=checkbox]');
  return /^(Arrow|Home|End|Page)/.test(key) && target.matches('input, [role=slider]');
}

/** Every command, with the keyboard and the toolbar that run them. */
export class Commands {
  readonly all: Command[] = [];
  readonly #messages: Messages;
  readonly #sections = new Map(TOOLBAR_SECTIONS.map((name) => [name, element('div', { className: name })]));
  readonly #updates: (() => void)[] = [];

  /** Call when something that `isEnabled` or `isPressed` reads has changed. */
  readonly refresh = oncePerFrame(() => this.#updates.forEach((update) => update()));

  constructor(messages: Messages) {
    this.#messages = messages;
    const toolbar = element(
      'div',
      { className: 'toolbar', role: 'group', ariaLabel: 'Toolbar' },
      ...this.#sections.values(),
    );
    part('controls').append(toolbar);
    addEventListener('keydown', (event) => this.#onKey(event));
    returnFocusFromControls();
  }

  add(...commands: Command[]): void {
    for (const command of commands) {
      this.all.push(command);
      if (command.button)
        this.#sections.get(command.button.section)!.append(this.#createButton(command, command.button));
    }
  }

  #createButton(command: Command, look: NonNullable<Command['button']>): HTMLButtonElement {
    const made = iconButton(look.icon, command.label, () => this.#run(command));
    made.classList.toggle('primary', look.isPrimary ?? false);
    let shownIcon = look.icon;
    const update = (): void => {
      const { icon: shape, label } = look.alternate?.() ?? { icon: look.icon, label: command.label };
      if (shape !== shownIcon) made.replaceChildren(icon((shownIcon = shape)));
      made.ariaLabel = label;
      made.title = [label, look.detail?.(), command.keys && `(${command.keys[0]})`].filter(Boolean).join(' ');
      made.disabled = command.isEnabled?.() === false;
      made.ariaPressed = command.isPressed ? String(command.isPressed()) : null;
    };
    this.#updates.push(update);
    update();
    return made;
  }

  #run(command: Command, event?: KeyboardEvent): void {
    this.#messages.attempt(() => command.run(event));
    this.refresh();
  }

  #onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || isTyping(event) || belongsToControl(event)) return;
    const name = keyNameOf(event);
    const command = this.all.findLast(
      ({ keys, isEnabled }) => keys?.includes(name) && isEnabled?.() !== false,
    );
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || command.repeats) this.#run(command, event);
  }
}
