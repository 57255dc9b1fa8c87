import { Cable, RotateCcw, X } from 'lucide';
import { JobQueue } from '../../base/tasks.ts';
import type { UnoLink } from '../../serial/uno-link.ts';
import type { VirtualUno } from '../../serial/virtual/virtual-uno.ts';
import type { App } from '../shell/app.ts';
import { element, iconButton } from '../shell/dom.ts';
import { showCard } from '../shell/layout.ts';
import type { Display } from './display.ts';
import { drawBoard } from './virtual-board.ts';

interface Running {
  readonly uno: VirtualUno;
  readonly card: HTMLElement;
  readonly stick: HTMLElement;
  readonly stopListening: (() => void)[];
}

const FAILED_START = 'virtual uno';

/** The virtual Uno's card. The emulator runs for as long as the card is shown. */
export class VirtualCard {
  readonly #app: App;
  readonly #link: UnoLink;
  readonly #display: Display;
  /** A second click waits for the first, so that there is never more than one emulator. */
  readonly #jobs = new JobQueue();
  #running: Running | undefined;
  /** A board that is put away is only unplugged, and keeps its picture. */
  #eeprom: Uint8Array | undefined;

  constructor(app: App, link: UnoLink, display: Display) {
    this.#display = display;
    this.#app = app;
    this.#link = link;
  }

  get isShown(): boolean {
    return this.#running !== undefined;
  }

  /** Whether the link has this board's port, though the board may not be showing the world yet. */
  get isLinked(): boolean {
    return this.isShown && this.#link.port === this.#running?.uno.port;
  }

  toggle(): Promise<void> {
    return this.#jobs
      .run(() => (this.#running ? this.#stop() : this.#start()))
      .finally(this.#app.panel.refresh);
  }

  focusStick(): void {
    this.#running?.stick.focus();
  }

  /** A failure is shown until the next try. */
  async #startEmulator(): Promise<VirtualUno | undefined> {
    const { messages } = this.#app;
    messages.withdraw(FAILED_START);
    const { VirtualUno } = await import('../../serial/virtual/virtual-uno.ts');
    return VirtualUno.start(this.#display.settings, this.#eeprom).catch((error: unknown) => {
      messages.error(error, { cause: FAILED_START, offer: { label: 'Try again', run: () => this.toggle() } });
      return undefined;
    });
  }

  async #start(): Promise<void> {
    const uno = await this.#startEmulator();
    if (!uno) return;
    const link = this.#link;
    const attempt = (work: () => Promise<void>) => (): void =>
      this.#app.messages.attempt(() => this.#jobs.run(work).finally(this.#app.panel.refresh));
    const board = drawBoard(uno, this.#display.settings);
    const caption = element('p', { role: 'status' });
    const cable = iconButton(
      Cable,
      'Link to the page',
      attempt(() => (this.isLinked ? this.#unlink() : link.connect(uno.port))),
    );
    const header = element(
      'header',
      element('div', element('h2', 'Virtual Uno'), caption),
      cable,
      iconButton(RotateCcw, 'Reset the board', () => uno.reset()),
      iconButton(
        X,
        'Close the virtual Uno',
        attempt(() => this.#stop()),
      ),
    );
    const card = element('section.card.uno-card', { ariaLabel: 'Virtual Uno' }, header, board.element);

    const showLink = (): void => {
      const showsWorld = this.isLinked && link.state.status === 'linked';
      caption.textContent = showsWorld
        ? 'Linked to the big world'
        : this.isLinked
          ? 'Linking…'
          : 'Playing alone';
      cable.ariaPressed = String(this.isLinked);
      // Linking would close the port of a real board in mid-flash.
      cable.disabled = link.state.status === 'flashing';
      card.classList.toggle('linked', showsWorld);
    };
    const stopListening = [
      link.on('state', showLink),
      this.#display.on('change', (settings) => {
        if (!this.isLinked) uno.configure(settings);
        board.mount(settings);
      }),
    ];
    this.#running = { uno, card, stick: board.stick, stopListening };
    showLink();
    showCard(card, 'board');
    // A real board keeps its link, and the virtual one then plays alone.
    if (!link.state.isOpen) await link.connect(uno.port);
  }

  /** A real board that is plugged in gets the link back. */
  async #unlink(): Promise<void> {
    await this.#link.disconnect();
    await this.#link.reconnect();
  }

  async #stop(): Promise<void> {
    if (!this.#running) return;
    const { uno, card, stopListening } = this.#running;
    if (this.isLinked) await this.#unlink();
    for (const stop of stopListening) stop();
    if (card.contains(document.activeElement)) this.#app.view.canvas.focus();
    card.remove();
    this.#eeprom = await uno.readEeprom().catch(() => undefined);
    uno.dispose();
    this.#running = undefined;
  }
}
