import type { UnoPort } from '../port.ts';

export interface PortListener {
  /** The port was opened, which resets a real Uno. */
  opened(baudRate: number): void;
  write(bytes: Uint8Array): void;
}

/** A serial port made of streams, with an emulated board at the other end. */
export class StreamPort implements UnoPort {
  readable: ReadableStream<Uint8Array> | null = null;
  writable: WritableStream<Uint8Array> | null = null;
  readonly #listener: PortListener;
  #controller?: ReadableStreamDefaultController<Uint8Array>;

  constructor(listener: PortListener) {
    this.#listener = listener;
  }

  async open({ baudRate }: { baudRate: number }): Promise<void> {
    if (this.writable) throw new DOMException('The port is already open.', 'InvalidStateError');
    this.#listener.opened(baudRate);
    this.#renewReadable();
    this.writable = new WritableStream({ write: (bytes) => this.#listener.write(bytes) });
  }

  async close(): Promise<void> {
    if (this.readable?.locked || this.writable?.locked) throw new TypeError('A stream is still locked.');
    this.readable = this.writable = null;
    this.#controller = undefined;
  }

  /** Bytes from the board. While the port is closed they are lost. */
  receive(bytes: Uint8Array): void {
    this.#controller?.enqueue(bytes);
  }

  /** Fails the read as Web Serial does: for good with a `NetworkError`, and otherwise with a fresh stream. */
  fail(errorName: string): void {
    if (!this.#controller) return;
    this.#controller.error(new DOMException('The read failed.', errorName));
    this.#controller = undefined;
    if (errorName === 'NetworkError') this.readable = null;
    else this.#renewReadable();
  }

  #renewReadable(): void {
    this.readable = new ReadableStream({
      start: (controller) => void (this.#controller = controller),
      cancel: () => void (this.#controller = undefined),
    });
  }
}
