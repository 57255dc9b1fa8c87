import { Pane } from 'tweakpane';
import { oncePerFrame, part } from '../shell/dom.ts';
import type { Messages } from '../shell/messages.ts';
import { Section, type SectionHost } from './section.ts';

/** In the order shown. Their parts arrive from different modules, some of them late. */
const SECTION_TITLES = [
  'World',
  'Rule',
  'Look',
  'Time',
  'Files and sharing',
  'Field guide',
  'Arduino Uno',
  'Engine',
] as const;

const NARROW_SCREEN = '(max-width: 720px), (max-height: 500px) and (pointer: coarse)';

/** The settings panel: a few open controls, and the rest folded away. */
export class Panel {
  /** The controls that are always open. */
  readonly top: Section;
  readonly #sections: Map<string, Section>;
  readonly #mirrors: (() => void)[] = [];

  /** Call when something that a field shows has changed. Changes to the world and its settings are noticed. */
  readonly refresh = oncePerFrame(() => this.#mirrors.forEach((mirror) => mirror()));

  constructor(messages: Messages) {
    const pane = new Pane({
      container: part('panel'),
      title: 'Settings',
      expanded: !matchMedia(NARROW_SCREEN).matches,
    });
    const host: SectionHost = {
      addMirror: (mirror) => this.#mirrors.push(mirror),
      act: (work) => messages.attempt(() => (async () => work())().finally(this.refresh)),
    };
    this.top = new Section(pane, host);
    this.#sections = new Map(SECTION_TITLES.map((title) => [title, this.top.folder(title)]));
  }

  /** Folds the panel away on a narrow screen, where it would cover a card that has just appeared. */
  makeRoom(): void {
    if (matchMedia(NARROW_SCREEN).matches) this.top.close();
  }

  section(title: (typeof SECTION_TITLES)[number]): Section {
    return this.#sections.get(title)!;
  }
}
