import { Emitter } from '../base/emitter.ts';
import { LifeError, messageOf } from '../base/errors.ts';
import type { Point } from '../base/geometry.ts';
import { JobQueue } from '../base/tasks.ts';
import { Channel } from './channel.ts';
import { Conversation } from './conversation.ts';
import { type LinkState, linkStateOf, type LinkStatus } from './link-state.ts';
import { errorName, looksLikeUno, type SerialApi, UNO_USB_IDS, type UnoPort, webSerial } from './port.ts';
import {
  type BoardSettings,
  type Button,
  checkFrame,
  checkSettings,
  type Rows,
  type Stick,
} from './protocol.ts';

export interface LinkEvents {
  state: LinkState;
  /** The board has acknowledged a frame and is ready for the next. Up to 50 a second, in a hidden tab too. */
  frameWanted: undefined;
  /** With every report, moved or not, if a joystick is attached. */
  stick: Stick;
  /** Once for each press. */
  button: Button;
  /** What the board has stored: when it greets, and when it confirms a change. */
  settings: BoardSettings;
}

/** The page's link to one Uno, real or virtual. Trouble with a port is never thrown: it becomes the state. */
export class UnoLink extends Emitter<LinkEvents> {
  readonly #serial?: SerialApi;
  /** Opening and closing take turns, because a port refuses to do one during the other. */
  readonly #portJobs = new JobQueue();
  readonly #lifetime = new AbortController();
  #state: LinkState;
  #channel?: Channel;
  #conversation?: Conversation;
  #reconnectsItself = true;

  constructor(serial: SerialApi | undefined = webSerial()) {
    super();
    this.#serial = serial;
    this.#state = linkStateOf(this.#idleStatus, undefined);
    serial?.addEventListener(
      'connect',
      ({ target }) => void this.#reconnectTo((ports) => ports.filter((port) => Object.is(port, target))),
      { signal: this.#lifetime.signal },
    );
  }

  get state(): LinkState {
    return this.#state;
  }

  /** The port that is open, if any. */
  get port(): UnoPort | undefined {
    return this.#channel?.port;
  }

  /** Known while linked. */
  get settings(): BoardSettings | undefined {
    return this.#conversation?.settings;
  }

  /** Shows the browser's port chooser, so it must be called from a click or a key press. */
  async choosePort({ allPorts = false }: { readonly allPorts?: boolean } = {}): Promise<void> {
    if (!this.#serial) return this.#setStatusIfIdle('unsupported');
    let port: UnoPort;
    try {
      port = await this.#serial.requestPort(allPorts ? {} : { filters: UNO_USB_IDS });
    } catch (error) {
      return this.#setStatusIfIdle(errorName(error) === 'NotFoundError' ? 'cancelled' : 'blocked');
    }
    await this.connect(port);
  }

  /** Opens a port in place of any other. It resolves when the port is open or refused; linking comes later. */
  connect(port: UnoPort): Promise<void> {
    this.#reconnectsItself = true;
    return this.#portJobs.run(async () => {
      await this.#close();
      await this.#open(port);
    });
  }

  /** Opens a port that was granted on an earlier visit, if there is one. Call it when the page starts. */
  reconnect(): Promise<void> {
    this.#reconnectsItself = true;
    return this.#reconnectTo((ports) => ports.toSorted((a, b) => +looksLikeUno(b) - +looksLikeUno(a)));
  }

  /** The grant is given back too, so that the board stays disconnected after a reload. */
  disconnect(): Promise<void> {
    this.#reconnectsItself = false;
    return this.#portJobs.run(async () => {
      const port = this.#channel?.port;
      await this.#close();
      await port?.forget?.().catch(() => undefined);
      this.#setStatus(this.#idleStatus);
    });
  }

  /** Closes the port, but keeps its grant for the next visit. */
  dispose(): Promise<void> {
    this.#reconnectsItself = false;
    this.#lifetime.abort();
    return this.#portJobs.run(async () => {
      await this.#close();
      this.#setStatus(this.#idleStatus);
    });
  }

  /** Replaces any frame that is still waiting. Call it at any rate; with no board it does nothing. */
  showFrame(rows: Rows, cursor?: Point): void {
    const frame = { rows: [...rows], cursor };
    checkFrame(frame);
    this.#conversation?.showFrame(frame);
  }

  /** Sent until the board confirms it, with a `settings` event. */
  changeSettings(change: Partial<BoardSettings>): void {
    if (!this.settings) throw new LifeError('invalid-option', 'Link a board before changing its settings.');
    const settings = { ...this.settings, ...change };
    checkSettings(settings);
    this.#conversation?.changeSettings(settings);
  }

  /** Replaces the board's sketch with the bundled firmware, so ask first. Rejects unless it reads back whole. */
  async flash(onProgress?: (share: number) => void): Promise<void> {
    const channel = this.#channel;
    if (!channel || !this.#state.canFlash) {
      throw new LifeError(
        'flash-failed',
        'Flashing needs a real board that is connected and not being flashed.',
      );
    }
    this.#endConversation();
    this.#setStatus('flashing');
    try {
      const [{ flashImage }, { loadFirmware }] = await Promise.all([
        import('./flasher.ts'),
        import('./firmware.ts'),
      ]);
      await flashImage(channel, await loadFirmware(), onProgress);
    } catch (error) {
      // No conversation follows: a half-written sketch might still greet, and so hide the failure.
      if (channel.isOpen) this.#setStatus('flash-failed', messageOf(error));
      throw error;
    }
    if (channel.isOpen) this.#converse(channel);
  }

  get #idleStatus(): LinkStatus {
    return this.#serial ? 'disconnected' : 'unsupported';
  }

  #reconnectTo(pick: (granted: UnoPort[]) => UnoPort[]): Promise<void> {
    return this.#portJobs.run(async () => {
      const granted = (await this.#serial?.getPorts().catch(() => [])) ?? [];
      for (const port of pick(granted)) {
        if (this.#reconnectsItself && !this.#channel) await this.#open(port);
      }
    });
  }

  async #open(port: UnoPort): Promise<void> {
    let channel: Channel;
    try {
      channel = await Channel.open(port);
    } catch {
      // The browser gives one error for a port in use and for one that the system forbids.
      return this.#setStatus('busy');
    }
    this.#channel = channel;
    channel.on('lost', () => {
      void this.#portJobs.run(async () => {
        if (this.#channel !== channel) return;
        await this.#close();
        this.#setStatus('unplugged');
      });
    });
    this.#converse(channel);
  }

  #converse(channel: Channel): void {
    this.#conversation = new Conversation(channel, {
      status: (status) => this.#setStatus(status),
      settings: (settings) => this.emit('settings', settings),
      stick: (stick) => this.emit('stick', stick),
      button: (button) => this.emit('button', button),
      frameWanted: () => this.emit('frameWanted', undefined),
    });
    this.#setStatus('connecting');
  }

  #endConversation(): void {
    this.#conversation?.end();
    this.#conversation = undefined;
  }

  async #close(): Promise<void> {
    const channel = this.#channel;
    this.#endConversation();
    this.#channel = undefined;
    await channel?.close();
  }

  /** A chooser that comes to nothing leaves a working link alone. */
  #setStatusIfIdle(status: LinkStatus): void {
    if (!this.#channel) this.#setStatus(status);
  }

  #setStatus(status: LinkStatus, message?: string): void {
    this.#state = linkStateOf(status, this.#channel?.port, message);
    this.emit('state', this.#state);
  }
}
