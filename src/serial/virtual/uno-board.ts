import { EEPROMMemoryBackend, PinState } from 'avr8js';
import { scramble } from '../../base/bits.ts';
import { clamp, type Point } from '../../base/geometry.ts';
import { ERASED, FLASH_BYTES } from '../intel-hex.ts';
import { BAUD_RATE, type Button, BUTTONS, STICK_FULL_SCALE } from '../protocol.ts';
import { Atmega328p, CLOCK_HZ, type ResetCause } from './atmega328p.ts';
import { Max7219Chain } from './max7219.ts';

const EEPROM_BYTES = 1024;
/** Where the old bootloader begins, and where Optiboot does. */
const BOOTLOADER_ADDRESSES = [0x7800, 0x7e00];
/** A start bit, eight data bits and a stop bit. */
const BITS_PER_BYTE = 10;
/** Two ends whose rates differ by more than this share hear only junk. */
const BAUD_TOLERANCE = 0.045;
const JUNK = 0xf8;

// Bits of port B, which holds D8 to D13, and of port D, which holds D0 to D7.
const DIN_BIT = 4;
const CLK_BIT = 3;
const CS_BIT = 2;
const BUTTON_BITS: Record<Button, number> = { click: 2, randomize: 3, playPause: 4, step: 5 };

export interface BoardOptions {
  /** Flash memory from address 0. If it holds a bootloader, the chip starts there. */
  readonly image: Uint8Array;
  /** Decides the noise on floating pins and the matrix's junk. All else is deterministic. */
  readonly seed?: number;
  readonly eeprom?: ArrayLike<number>;
  /** How many are in the chain. */
  readonly modules?: number;
}

/** An Uno wired to a chain of modules, a joystick and three buttons. Its time passes only in `run`. */
export class UnoBoard {
  readonly chain: Max7219Chain;
  readonly flash = new Uint8Array(FLASH_BYTES).fill(ERASED);
  /** The joystick's two readings, from 0 to 1023, or nothing if none is attached. */
  stick: Point | undefined = { x: 512, y: 512 };
  /** How far each of the joystick's readings may stray. */
  stickNoise = 0;
  /** At the other end of the serial line. */
  baudRate = BAUD_RATE;
  /** How long the board has run, by its own clock. */
  elapsedMs = 0;
  readonly #eeprom = new EEPROMMemoryBackend(EEPROM_BYTES);
  readonly #pressed = new Set<Button>();
  #incoming: number[] = [];
  #outgoing: number[] = [];
  #chip: Atmega328p;
  #noiseCounter: number;
  #owedCycles = 0;

  constructor({ image, seed = 0, eeprom = [], modules = 1 }: BoardOptions) {
    this.chain = new Max7219Chain(modules);
    this.flash.set(image);
    this.eeprom.set(eeprom);
    this.#noiseCounter = scramble(seed);
    for (const chip of this.chain.chips) chip.scramble(() => this.#random(256));
    this.#chip = this.#startChip('power');
  }

  get eeprom(): Uint8Array {
    return this.#eeprom.memory;
  }

  /** What the reset button does, and opening the port. The matrix keeps its registers. */
  reset(): void {
    this.#chip = this.#startChip('external');
  }

  setButton(button: Button, isDown: boolean): void {
    if (isDown) this.#pressed.add(button);
    else this.#pressed.delete(button);
    this.#driveButtons(this.#chip);
  }

  /** Queues bytes for the board, which gets them at the line's speed. */
  write(bytes: Iterable<number>): void {
    for (const byte of bytes) this.#incoming.push(byte);
  }

  /** Lets time pass, and returns what the board sent meanwhile. */
  run(ms: number): Uint8Array<ArrayBuffer> {
    this.elapsedMs += ms;
    const cyclesPerByte = Math.round((CLOCK_HZ * BITS_PER_BYTE) / this.baudRate);
    let delivered = 0;
    this.#owedCycles += (ms * CLOCK_HZ) / 1000;
    for (; this.#owedCycles > 0; this.#owedCycles -= cyclesPerByte) {
      this.#chip.run(cyclesPerByte);
      if (this.#chip.watchdogFired) this.#chip = this.#startChip('watchdog');
      if (delivered < this.#incoming.length) this.#chip.receive(this.#asHeard(this.#incoming[delivered++]));
    }
    this.#incoming = this.#incoming.slice(delivered);
    const sent = Uint8Array.from(this.#outgoing);
    this.#outgoing = [];
    return sent;
  }

  /** The chip's registers and RAM, by their addresses. */
  get memory(): Uint8Array {
    return this.#chip.memory;
  }

  #asHeard(byte: number): number {
    return Math.abs(this.#chip.baudRate / this.baudRate - 1) < BAUD_TOLERANCE ? byte : JUNK;
  }

  #startChip(cause: ResetCause): Atmega328p {
    const chip = new Atmega328p(
      {
        flash: new Uint16Array(this.flash.buffer),
        eeprom: this.#eeprom,
        resetVector: BOOTLOADER_ADDRESSES.find((address) => this.flash[address] !== ERASED) ?? 0,
        readAnalog: (channel) => this.#readAnalog(channel),
        transmit: (byte) => this.#outgoing.push(this.#asHeard(byte)),
      },
      cause,
    );
    // A pin that is not yet an output is too weak to drive the matrix.
    const isHigh = (bit: number): boolean => chip.portB.pinState(bit) === PinState.High;
    chip.portB.addListener(() => this.chain.setPins(isHigh(DIN_BIT), isHigh(CLK_BIT), isHigh(CS_BIT)));
    chip.portD.addListener(() => this.#driveButtons(chip));
    return chip;
  }

  /** A button only ever pulls its pin down, so without the chip's pull-up the pin never reads high. */
  #driveButtons({ portD }: Atmega328p): void {
    for (const button of BUTTONS) {
      const bit = BUTTON_BITS[button];
      portD.setPin(bit, !this.#pressed.has(button) && portD.pinState(bit) === PinState.InputPullUp);
    }
  }

  #readAnalog(channel: number): number {
    const driven = [this.stick?.x, this.stick?.y][channel];
    if (driven !== undefined) {
      const noise = this.#random(2 * this.stickNoise + 1) - this.stickNoise;
      return clamp(Math.round(driven) + noise, 0, STICK_FULL_SCALE);
    }
    const isPulledUp = this.#chip.portC.pinState(channel) === PinState.InputPullUp;
    return isPulledUp ? STICK_FULL_SCALE - this.#random(8) : this.#random(STICK_FULL_SCALE + 1);
  }

  #random(count: number): number {
    return scramble(++this.#noiseCounter) % count;
  }
}
