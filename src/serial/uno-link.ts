import { Emitter } from '../base/emitter.ts';
import { LifeError, messageOf, misuse } from '../base/errors.ts';
import type { Point } from '../base/geometry.ts';
import { JobQueue } from '../base/tasks.ts';
import { type BoardSettings, checkSettings, sameSettings } from './board-settings.ts';
import { Channel } from './channel.ts';
import { type BoardEvents, Conversation } from './conversation.ts';
import type { Rows } from './leds.ts';
import { type LinkState, linkStateOf, type LinkStatus, UNPLUGGED_AND_FORGOTTEN } from './link-state.ts';
import {
  errorName,
  looksLikeUno,
  mayLoseGrant,
  type SerialApi,
  UNO_USB_IDS,
  type UnoPort,
  webSerial,
} from './port.ts';
import type { KeptWorld } from './protocol.ts';

export interface LinkEvents extends BoardEvents {
  state: LinkState;
  /** The link ended before the board had confirmed a change of settings. */
  settingsLost: undefined;
  /** A board was plugged in while another has the link, or (undefined) that board was linked or unplugged. */
  spareBoard: UnoPort | undefined;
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
  /** Granted ports that would not open, which `disconnect` gives back. */
  readonly #busyPorts = new Set<UnoPort>();
  #sparePort?: UnoPort;

  constructor(serial: SerialApi | undefined = webSerial()) {
    super();
    this.#serial = serial;
    this.#state = linkStateOf(this.#idleStatus);
    const { signal } = this.#lifetime;
    serial?.addEventListener('connect', ({ target }) => void this.#notePluggedIn(target), { signal });
    serial?.addEventListener('disconnect', ({ target }) => this.#dropSpare(target), { signal });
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

  /** Whether the board keeps a world to start from. */
  get hasKept(): boolean {
    return this.#conversation?.hasKept ?? false;
  }

  /** Whether the board has yet to confirm a change to its settings or its kept world. */
  get hasUnsavedSettings(): boolean {
    return this.#conversation?.hasUnsavedSettings ?? false;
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
    return this.#portJobs.run(async () => {
      const granted = await this.#grantedPorts();
      for (const port of granted.toSorted((a, b) => +looksLikeUno(b) - +looksLikeUno(a))) {
        if (this.#reconnectsItself && !this.#channel) await this.#open(port);
      }
    });
  }

  /** Gives back the grant of the open port, or else of the busy ones, so that a reload does not try them again. */
  disconnect(): Promise<void> {
    this.#reconnectsItself = false;
    return this.#portJobs.run(async () => {
      const ports = this.#channel ? [this.#channel.port] : [...this.#busyPorts];
      this.#busyPorts.clear();
      await this.#close();
      for (const port of ports) await port.forget?.().catch(() => undefined);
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
    this.#conversation?.showFrame({ rows, cursor });
  }

  /** Sent until the board confirms it, with a `settings` event. */
  changeSettings(change: Partial<BoardSettings>): void {
    if (!this.settings) throw misuse('Link a board before changing its settings.');
    const settings = { ...this.settings, ...change };
    checkSettings(settings);
    const { across, down, wiring, speed, hasOwnSupply } = this.settings;
    if (!sameSettings(settings, { ...settings, across, down, wiring, speed, hasOwnSupply }))
      this.#needNewFirmware();
    this.#conversation?.changeSettings(settings);
  }

  /** Has the board start from a world after a power cut, or from none. It confirms with a `kept` event. */
  keep(world: KeptWorld | undefined): void {
    if (!this.settings) throw misuse('Link a board first.');
    this.#needNewFirmware();
    this.#conversation?.keep(world);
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
    let isSketchDamaged = this.#state.status === 'flash-failed';
    this.#takeConversation()?.end();
    this.#setStatus('flashing');
    try {
      const [{ flashImage }, { loadFirmware }] = await Promise.all([
        import('./flasher.ts'),
        import('./firmware.ts'),
      ]);
      await flashImage(channel, await loadFirmware(), {
        onProgress,
        onFirstWrite: () => (isSketchDamaged = true),
      });
    } catch (error) {
      // A half-written sketch gets no conversation: it might still greet, and so hide the failure.
      if (channel.isOpen && isSketchDamaged) this.#setStatus('flash-failed', messageOf(error));
      else if (channel.isOpen) this.#converse(channel);
      throw error;
    }
    if (channel.isOpen) this.#converse(channel);
  }

  #needNewFirmware(): void {
    if (this.#conversation?.isOutdated)
      throw misuse('The board’s firmware is too old for that. Flash it first.');
  }

  get #idleStatus(): LinkStatus {
    return this.#serial ? 'disconnected' : 'unsupported';
  }

  async #grantedPorts(): Promise<UnoPort[]> {
    return (await this.#serial?.getPorts().catch(() => [])) ?? [];
  }

  #notePluggedIn(target: unknown): Promise<void> {
    return this.#portJobs.run(async () => {
      const port = (await this.#grantedPorts()).find((granted) => granted === target);
      if (!port || port === this.port) return;
      if (this.#channel) this.emit('spareBoard', (this.#sparePort = port));
      else if (this.#reconnectsItself) await this.#open(port);
    });
  }

  #dropSpare(port: unknown): void {
    if (port === this.#sparePort) this.emit('spareBoard', (this.#sparePort = undefined));
  }

  async #open(port: UnoPort): Promise<void> {
    let channel: Channel;
    try {
      channel = await Channel.open(port);
    } catch {
      // The browser gives one error for a port in use and for one that the system forbids.
      this.#busyPorts.add(port);
      return this.#setStatus('busy');
    }
    this.#busyPorts.delete(port);
    this.#dropSpare(port);
    this.#channel = channel;
    channel.on('lost', () => {
      void this.#portJobs.run(async () => {
        if (this.#channel !== channel) return;
        await this.#close();
        this.#setStatus('unplugged', mayLoseGrant(port) ? UNPLUGGED_AND_FORGOTTEN : undefined);
      });
    });
    this.#converse(channel);
  }

  #converse(channel: Channel): void {
    this.#conversation = new Conversation(channel, this.emit.bind(this), (status) => this.#setStatus(status));
    this.#setStatus('connecting');
  }

  /** Lets go of the conversation, for the caller to end. */
  #takeConversation(): Conversation | undefined {
    const conversation = this.#conversation;
    this.#conversation = undefined;
    if (conversation?.hasUnsavedSettings) this.emit('settingsLost', undefined);
    return conversation;
  }

  async #close(): Promise<void> {
    const channel = this.#channel;
    this.#channel = undefined;
    await this.#takeConversation()?.leave();
    await channel?.close();
  }

  /** A chooser that comes to nothing leaves a working link alone. */
  #setStatusIfIdle(status: LinkStatus): void {
    if (!this.#channel) this.#setStatus(status);
  }

  #setStatus(status: LinkStatus, message?: string): void {
    this.#state = linkStateOf(status, {
      port: this.port,
      isOutdated: this.#conversation?.isOutdated,
      message,
    });
    this.emit('state', this.#state);
  }
}
