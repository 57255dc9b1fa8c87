import { Ellipsis, type IconNode } from 'lucide';
import { element, icon, iconButton, part } from './dom.ts';

/** On a small screen, `more` is a row that appears only when it is asked for. */
const SECTIONS = ['play', 'world', 'tools', 'history', 'more'] as const;

export interface ToolbarButton {
  readonly section: (typeof SECTIONS)[number];
  readonly icon: IconNode;
  /** Another look for the time being, as when Play becomes Pause. */
  readonly alternate?: () => { readonly icon: IconNode; readonly label: string } | undefined;
  /** Completes the label in the tooltip, as in "Undo the stroke". */
  readonly detail?: () => string | undefined;
  readonly isPrimary?: boolean;
}

/** What a button shows of its command. */
interface ButtonState {
  readonly label: string;
  readonly keys?: readonly string[];
  readonly isEnabled?: () => boolean;
  readonly isPressed?: () => boolean;
}

export class Toolbar {
  readonly #sections = new Map(SECTIONS.map((name) => [name, element('div', { className: name })]));
  readonly #updates: (() => void)[] = [];

  constructor() {
    const showMore = (isShown: boolean): void => void (opener.ariaExpanded = String(isShown));
    const opener = iconButton(Ellipsis, 'More', () => showMore(opener.ariaExpanded !== 'true'));
    opener.classList.add('show-more');
    showMore(false);
    const more = this.#sections.get('more')!;
    more.onclick = (): void => showMore(false);
    const properties = { className: 'toolbar', role: 'group', ariaLabel: 'Toolbar' };
    part('controls').append(element('div', properties, ...this.#sections.values()));
    more.before(opener);
  }

  add(command: ButtonState, look: ToolbarButton, run: () => void): void {
    const made = iconButton(look.icon, command.label, run);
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
    this.#sections.get(look.section)!.append(made);
  }

  refresh(): void {
    for (const update of this.#updates) update();
  }
}
