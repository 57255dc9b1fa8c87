import type { IconNode } from 'lucide';
import { element, icon, iconButton, part, showText } from './dom.ts';
import { repeating } from './double-clicks.ts';

/** The sections of each row. The upper one shows only while a drawing tool is in hand. */
const ROWS = { drawing: ['tools', 'history'], main: ['play', 'world', 'view', 'study', 'more'] } as const;

export interface ToolbarButton {
  readonly section: (typeof ROWS)[keyof typeof ROWS][number];
  readonly icon: IconNode;
  /** The word under the icon, if the label is too long for that. */
  readonly caption?: string;
  /** Another icon and label for the time being, as when Play becomes Pause. */
  readonly alternate?: () => { readonly icon: IconNode; readonly label: string } | undefined;
  /** Completes the label in the tooltip, as in "Undo the stroke". */
  readonly detail?: () => string | undefined;
  /** Whether work goes on behind it. The button then has a dot, and shows on a small screen too. */
  readonly isBusy?: () => boolean;
  /** Whether every click of a quick run counts. Without it, that is so if the command's key repeats. */
  readonly repeats?: boolean;
  readonly isPrimary?: boolean;
  /** A small screen has room for seven in a row, and leaves the others to the command list. */
  readonly isOnPhone?: boolean;
}

/** What a button shows of its command. */
interface ButtonState {
  readonly label: string;
  readonly keys?: readonly string[];
  readonly repeats?: boolean;
  readonly isEnabled?: () => boolean;
  readonly isPressed?: () => boolean;
}

export class Toolbar {
  readonly #element = element('div.toolbar', { role: 'group', ariaLabel: 'Toolbar' });
  readonly #buttons = new Map<ButtonState, HTMLElement>();
  readonly #updates: (() => void)[] = [];

  constructor() {
    for (const [row, sections] of Object.entries(ROWS)) {
      const parts = sections.map((className) => element('div', { className }));
      this.#element.append(element('div', { className: `${row}-row` }, ...parts));
    }
    part('controls').append(this.#element);
    this.refresh();
  }

  add(command: ButtonState, button: ToolbarButton, run: () => void): void {
    const made = iconButton(button.icon, command.label, run);
    const caption = made.appendChild(element('span'));
    made.classList.toggle('primary', button.isPrimary ?? false);
    if (button.repeats ?? command.repeats) repeating(made);
    this.#buttons.set(command, made);
    let shownIcon = button.icon;
    const update = (): void => {
      const { icon: shape, label } = button.alternate?.() ?? { icon: button.icon, label: command.label };
      if (shape !== shownIcon) made.firstChild!.replaceWith(icon((shownIcon = shape)));
      showText(caption, button.caption ?? label);
      made.ariaLabel = label;
      made.title = [label, button.detail?.(), command.keys && `(${command.keys[0]})`]
        .filter(Boolean)
        .join(' ');
      const isBusy = button.isBusy?.() ?? false;
      made.classList.toggle('busy', isBusy);
      made.classList.toggle('on-phone', button.isOnPhone ?? isBusy);
      made.disabled = command.isEnabled?.() === false;
      made.ariaPressed = command.isPressed ? String(command.isPressed()) : null;
    };
    this.#updates.push(update);
    update();
    this.#part(button.section).append(made);
  }

  /** The drawing tools do not count, as Draw leads to them. */
  isHiding(command: ButtonState): boolean {
    const made = this.#buttons.get(command);
    return made?.checkVisibility() === false && !this.#part('tools').contains(made);
  }

  refresh(): void {
    for (const update of this.#updates) update();
    this.#part('drawing-row').hidden = !this.#part('tools').querySelector('[aria-pressed=true]');
  }

  #part(className: string): HTMLElement {
    return this.#element.querySelector(`.${className}`)!;
  }
}
