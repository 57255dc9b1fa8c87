import { sleep } from '../base/clock.ts';
import { Emitter } from '../base/emitter.ts';
import { errorName, type UnoPort } from './port.ts';
import { BAUD_RATE } from './protocol.ts';

/** After one of these, Web Serial offers a fresh stream and the port still works. */
const LINE_ERRORS = ['BufferOverrunError', 'BreakError', 'FramingError', 'ParityError'];
/** A sketch at another baud rate causes errors without end, so a run of them is read slowly. */
const ERRORS_BEFORE_RESTING = 8;
const REST_MS = 50;
/** The default of 255 would overrun whenever the page is busy. */
const BUFFER_BYTES = 16384;

interface ChannelEvents {
  data: Uint8Array;
  /** The port failed for good, as when its cable is pulled. */
  lost: undefined;
}

/** An open port as plain bytes in and out, with the care that Web Serial's streams need. */
export class Channel extends Emitter<ChannelEvents> {
  readonly port: UnoPort;
  #baudRate = BAUD_RATE;
  #reading: Promise<void>;
  #reader?: ReadableStreamDefaultReader<Uint8Array>;
  #isOpen = true;
  #isClosedForGood = false;

  static async open(port: UnoPort): Promise<Channel> {
    await port.open({ baudRate: BAUD_RATE, bufferSize: BUFFER_BYTES });
    return new Channel(port);
  }

  private constructor(port: UnoPort) {
    super();
    this.port = port;
    this.#reading = this.#readUntilClosed();
  }

  get isOpen(): boolean {
    return this.#isOpen;
  }

  /** A failed write is treated as noise. Only reading tells for sure that a port has gone. */
  write(bytes: Uint8Array): void {
    const writer = this.#isOpen ? this.port.writable?.getWriter() : undefined;
    writer?.write(bytes).catch(() => undefined);
    writer?.releaseLock();
  }

  /** Waits until what was written has been sent, since closing the port would drop it. Only `close` may follow. */
  async finishWriting(): Promise<void> {
    await this.port.writable?.close().catch(() => undefined);
  }

  /** Web Serial sets the rate only as it opens a port, so this closes it and opens it again. */
  async setBaudRate(baudRate: number): Promise<void> {
    if (!this.#isOpen || baudRate === this.#baudRate) return;
    this.#baudRate = baudRate;
    await this.#closePort();
    try {
      await this.port.open({ baudRate, bufferSize: BUFFER_BYTES });
    } catch {
      return this.emit('lost', undefined);
    }
    if (this.#isClosedForGood) return this.#closePort();
    this.#isOpen = true;
    this.#reading = this.#readUntilClosed();
  }

  /** Never fails: a port that has vanished is as closed as it can be. */
  close(): Promise<void> {
    this.#isClosedForGood = true;
    return this.#closePort();
  }

  async #closePort(): Promise<void> {
    this.#isOpen = false;
    await this.#reader?.cancel().catch(() => undefined);
    await this.#reading;
    await this.port.close().catch(() => undefined);
  }

  async #readUntilClosed(): Promise<void> {
    let errorsInARow = 0;
    while (this.#isOpen && this.port.readable) {
      const reader = (this.#reader = this.port.readable.getReader());
      try {
        for (let next = await reader.read(); !next.done; next = await reader.read()) {
          errorsInARow = 0;
          this.#deliver(next.value);
        }
        break;
      } catch (error) {
        if (!LINE_ERRORS.includes(errorName(error))) break;
      } finally {
        reader.releaseLock();
      }
      if (++errorsInARow > ERRORS_BEFORE_RESTING) await sleep(REST_MS);
    }
    if (!this.#isOpen) return;
    this.#isOpen = false;
    // Later, so that even a port that fails at once is heard by whoever opened it.
    setTimeout(() => this.emit('lost', undefined));
  }

  #deliver(chunk: Uint8Array): void {
    try {
      this.emit('data', chunk);
    } catch (error) {
      // A listener's bug must not pass for a pulled cable.
      console.error(error);
    }
  }
}
