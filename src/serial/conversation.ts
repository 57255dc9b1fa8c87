import type { SharedEmitter } from '../base/emitter.ts';
import { wrap } from '../base/geometry.ts';
import { type BoardSettings, sameSettings } from './board-settings.ts';
import { countOf } from './chain.ts';
import type { Channel } from './channel.ts';
import { MODULE_SIDE } from './leds.ts';
import { PacketReader } from './packets.ts';
import {
  type BoardMessage,
  type Button,
  BUTTONS,
  decodeMessage,
  encodeMessage,
  FIRMWARE_REVISION,
  type KeptWorld,
  type LedFrame,
  type HostMessage,
  type BoardReport,
  type Stick,
} from './protocol.ts';

/** Opening a port resets an Uno, and its bootloader listens for the first 1.4 s. */
const PATIENCE_MS = 2500;
const PROBE_MS = 500;
const PROBES_BEFORE_GIVING_UP = 3;
/** One reminder may merely have crossed our frame on the wire. A second means that the frame was lost. */
const REMINDERS_BEFORE_RESENDING = 2;
/** The frames that were on their way when a change was sent are acknowledged too. */
const REMINDERS_WHILE_SAVING = 4;
/** The frames of a longer chain take most of the line's time, so the next is sent before the last is acknowledged. */
const MOST_MODULES_IN_TURN = 8;
/** Nobody presses this often between two reports: such a jump means that the counts started again. */
const MOST_PRESSES_AT_ONCE = 16;

/** A board that has `greeted` still plays its own game. It is `linked` once it reports that it shows our frames. */
export type ConversationStatus = 'greeted' | 'linked' | 'silent' | 'no-firmware' | 'wrong-firmware';

/** What a board says. */
export interface BoardEvents {
  /** The board has acknowledged a frame and is ready for the next. Up to 50 a second, in a hidden tab too. */
  frameWanted: undefined;
  /** With every report, moved or not, if a joystick is attached. */
  stick: Stick;
  /** Once for each press. */
  button: Button;
  /** What the board has stored: when it greets, and when it confirms a change. */
  settings: BoardSettings;
  /** The board has confirmed that it now keeps a world, or none. */
  kept: boolean;
}

type Emit = SharedEmitter<BoardEvents>['emit'];

/**
 * The protocol's host end, for as long as one channel stays open. It speaks only when spoken to, so the board's
 * clock sets the pace, and a hidden tab, whose timers crawl, keeps up. Its one timer only notices silence.
 */
export class Conversation {
  readonly #channel: Channel;
  readonly #emit: Emit;
  readonly #onStatus: (status: ConversationStatus) => void;
  readonly #reader = new PacketReader();
  readonly #stopListening: () => void;
  #silenceTimer?: ReturnType<typeof setTimeout>;
  #status?: ConversationStatus;
  #settings?: BoardSettings;
  #wantedSettings?: BoardSettings;
  #wantedKept?: { readonly world?: KeptWorld };
  #hasKept = false;
  #pressCounts?: readonly number[];
  #frame?: LedFrame;
  #frameNumber = 0;
  #framesOnTheWay = 0;
  #reminders = 0;
  #isOutdated = false;
  #isSaving = false;
  #mayWrite = false;
  #hasEnded = false;

  constructor(channel: Channel, emit: Emit, onStatus: (status: ConversationStatus) => void) {
    this.#channel = channel;
    this.#emit = emit;
    this.#onStatus = onStatus;
    this.#stopListening = channel.on('data', (chunk) => this.#read(chunk));
    this.#awaitSilence();
  }

  /** The board's settings, with any change that is still on its way. */
  get settings(): BoardSettings | undefined {
    return this.#wantedSettings ?? this.#settings;
  }

  /** Whether the board keeps a world to start from. */
  get hasKept(): boolean {
    return this.#hasKept;
  }

  /** Whether the board has yet to confirm a change to its settings or its kept world. */
  get hasUnsavedSettings(): boolean {
    return (this.#wantedSettings ?? this.#wantedKept) !== undefined;
  }

  /** Whether the board runs an earlier revision of the firmware than the bundled one. */
  get isOutdated(): boolean {
    return this.#isOutdated;
  }

  showFrame(frame: LedFrame): void {
    this.#frame = frame;
    this.#answer();
  }

  changeSettings(settings: BoardSettings): void {
    this.#wantedSettings = settings;
    this.#answer();
  }

  keep(world: KeptWorld | undefined): void {
    this.#wantedKept = { world };
    this.#answer();
  }

  /** Ends the conversation, and tells a linked board so, which would otherwise stand still until it missed our frames. */
  async leave(): Promise<void> {
    const isLinked = this.#status === 'linked' && this.#channel.isOpen;
    if (isLinked) this.#send({ type: 'goodbye' });
    this.end();
    if (isLinked) await this.#channel.finishWriting();
  }

  end(): void {
    this.#hasEnded = true;
    this.#stopListening();
    clearTimeout(this.#silenceTimer);
  }

  #read(chunk: Uint8Array): void {
    const messages = this.#reader.read(chunk).flatMap((packet) => decodeMessage(packet) ?? []);
    if (messages.length === 0) return;
    this.#awaitSilence();
    // However many reports piled up while the page was busy, together they earn one frame.
    let isInvited = false;
    for (const message of messages) if (!this.#hasEnded && this.#take(message)) isInvited = true;
    if (!isInvited || this.#hasEnded) return;
    this.#mayWrite = true;
    this.#emit('frameWanted', undefined);
    this.#answer();
  }

  /** Returns whether the board is now ready for a frame. */
  #take(message: BoardMessage): boolean {
    switch (message.type) {
      case 'foreign-hello':
        this.#settings = undefined;
        this.#mayWrite = false;
        this.#setStatus('wrong-firmware');
        return false;
      case 'hello':
        this.#pressCounts = undefined;
        this.#framesOnTheWay = 0;
        this.#hasKept = message.hasKept;
        this.#isOutdated = message.revision < FIRMWARE_REVISION;
        this.#takeSettings(message.settings);
        this.#setStatus('greeted');
        return true;
      case 'settings':
        if (!this.#settings) return false;
        this.#takeSettings(message.settings);
        this.#framesOnTheWay = 0;
        return true;
      case 'kept':
        this.#hasKept = message.hasKept;
        if (!this.#wantedKept || message.hasKept !== Boolean(this.#wantedKept.world)) return false;
        this.#wantedKept = undefined;
        this.#emit('kept', message.hasKept);
        return true;
      case 'report':
        if (this.#settings) return this.#takeReport(message);
        // A board that did not reset is still reporting to an earlier page, and has yet to say who it is.
        if (!this.#status) this.#send({ type: 'probe' });
        return false;
    }
  }

  #takeSettings(settings: BoardSettings): void {
    this.#settings = settings;
    if (this.#wantedSettings && !sameSettings(settings, this.#wantedSettings)) return;
    this.#wantedSettings = undefined;
    this.#emit('settings', settings);
  }

  #takeReport({ frameNumber, stick, pressCounts }: BoardReport): boolean {
    this.#setStatus('linked');
    if (stick) this.#emit('stick', stick);
    const before = this.#pressCounts ?? pressCounts;
    this.#pressCounts = pressCounts;
    BUTTONS.forEach((button, index) => {
      const presses = wrap(pressCounts[index] - before[index], 256);
      if (presses > MOST_PRESSES_AT_ONCE) return;
      for (let press = 0; press < presses; press++) this.#emit('button', button);
    });
    this.#framesOnTheWay = wrap(this.#frameNumber - frameNumber, 256);
    if (this.#framesOnTheWay < this.#framesAtOnce && !this.#isSaving) return true;
    if (++this.#reminders < (this.#isSaving ? REMINDERS_WHILE_SAVING : REMINDERS_BEFORE_RESENDING))
      return false;
    this.#framesOnTheWay = 0;
    return true;
  }

  get #framesAtOnce(): number {
    return countOf(this.#settings!) > MOST_MODULES_IN_TURN ? 2 : 1;
  }

  #answer(): void {
    if (!this.#mayWrite) return;
    // The board hears nothing while it writes to its EEPROM, so these go alone, and its reply invites the next frame.
    this.#isSaving = this.hasUnsavedSettings;
    if (this.#wantedSettings) this.#sendInTurn({ type: 'settings', settings: this.#wantedSettings });
    else if (this.#wantedKept) this.#sendInTurn({ type: 'keep', ...this.#wantedKept });
    else this.#sendFrames();
  }

  /** An unchanged frame is sent again: that is what keeps the link alive. One for another display has to wait. */
  #sendFrames(): void {
    if (this.#frame?.rows.length !== countOf(this.#settings!) * MODULE_SIDE) return;
    do {
      this.#frameNumber = (this.#frameNumber + 1) % 256;
      this.#sendInTurn({ type: 'frame', number: this.#frameNumber, ...this.#frame });
    } while (++this.#framesOnTheWay < this.#framesAtOnce);
  }

  #sendInTurn(message: HostMessage): void {
    this.#mayWrite = false;
    this.#reminders = 0;
    this.#send(message);
  }

  #awaitSilence(probesSent = 0): void {
    clearTimeout(this.#silenceTimer);
    this.#silenceTimer = setTimeout(
      () => {
        if (probesSent < PROBES_BEFORE_GIVING_UP) {
          this.#awaitSilence(probesSent + 1);
          return this.#send({ type: 'probe' });
        }
        // Probing stops here, so as not to pester another sketch. Ours greets every second by itself.
        if (this.#status !== 'wrong-firmware') this.#setStatus(this.#status ? 'silent' : 'no-firmware');
      },
      probesSent === 0 ? PATIENCE_MS : PROBE_MS,
    );
  }

  #send(message: HostMessage): void {
    if (!this.#hasEnded) this.#channel.write(encodeMessage(message));
  }

  #setStatus(status: ConversationStatus): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#onStatus(status);
  }
}
