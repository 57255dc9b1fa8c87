// The compiled firmware on an emulated board, with a test's hands on its controls and its serial line.

import { readFileSync } from 'node:fs';
import { nextBoard } from '../../src/engines/reference/next-board.ts';
import { parseRule } from '../../src/rules/parse-rule.ts';
import { loadFirmware } from '../../src/serial/firmware.ts';
import { parseIntelHex } from '../../src/serial/intel-hex.ts';
import { type BoardSettings, DEFAULT_SETTINGS } from '../../src/serial/board-settings.ts';
import { type Chain, countOf, pictureSeen } from '../../src/serial/chain.ts';
import * as leds from '../../src/serial/leds.ts';
import { type LedPicture, ONE_MODULE, pictureWhere, type Rows } from '../../src/serial/leds.ts';
import { PacketReader } from '../../src/serial/packets.ts';
import {
  type BoardMessage,
  type Button,
  decodeMessage,
  encodeMessage,
  type HostMessage,
} from '../../src/serial/protocol.ts';
import { UnoBoard, type BoardOptions } from '../../src/serial/virtual/uno-board.ts';

export const FIRMWARE = await loadFirmware();
/** By revision, as released, and so on boards that have not been flashed since. */
export const OLD_FIRMWARES = [0, 1].map((revision) =>
  parseIntelHex(readFileSync(`tests/fixtures/serial/firmware-revision-${revision}.hex`, 'utf8')),
);
export const [FIRST_FIRMWARE] = OLD_FIRMWARES;
export const LIFE = parseRule('B3/S23');
export const EMPTY: Rows = [0, 0, 0, 0, 0, 0, 0, 0];
export const GLIDER: Rows = [0x40, 0x20, 0xe0, 0, 0, 0, 0, 0];
export { DEFAULT_SETTINGS };

// These three are for a single module.
export const isLit = (rows: Rows, x: number, y: number) => leds.isLit({ ...ONE_MODULE, rows }, x, y);
export const rowsWhere = (lit: (x: number, y: number) => boolean) => pictureWhere(ONE_MODULE, lit).rows;
export const nextRows = (rows: Rows) => nextPicture({ ...ONE_MODULE, rows }).rows;

export function nextPicture(picture: LedPicture, rule = LIFE) {
  const { width, height } = picture;
  const cells = Uint8Array.from(
    { length: width * height },
    (_, i) => +leds.isLit(picture, i % width, Math.floor(i / width)),
  );
  const next = nextBoard({ width, height, cells }, rule, 'torus', 0);
  return pictureWhere(picture, (x, y) => next.cells[y * width + x] === 1);
}

export const seenOn = (board: UnoBoard, chain: Chain) =>
  pictureSeen(
    chain,
    board.chain.chips.map(({ picture }) => picture.rows),
  );

export function litCells(rows: Rows) {
  const all = Array.from({ length: 64 }, (_, index) => ({ x: index % 8, y: index >> 3 }));
  return all.filter(({ x, y }) => isLit(rows, x, y));
}

export class Rig {
  readonly board: UnoBoard;
  /** Everything that the board has sent. */
  text = '';
  messages: BoardMessage[] = [];
  /** How the modules lie. */
  chain: Chain = DEFAULT_SETTINGS;
  readonly #reader = new PacketReader();

  constructor({ stick = true, ...options }: Partial<BoardOptions> & { stick?: boolean } = {}) {
    this.board = new UnoBoard({ image: FIRMWARE, ...options });
    if (!stick) this.board.stick = undefined;
    this.run(70);
  }

  /** A board that has been set up for a chain, which lies just as it was told. */
  static withChain(change: Partial<BoardSettings>, options: ConstructorParameters<typeof Rig>[0] = {}) {
    const chain = { ...DEFAULT_SETTINGS, ...change };
    const rig = Object.assign(new Rig({ modules: countOf(chain), stick: false, ...options }), { chain });
    rig.configure(change);
    return rig;
  }

  /** The same board after a power cut. */
  poweredAgain() {
    const { eeprom, chain, stick } = this.board;
    return Object.assign(new Rig({ eeprom, modules: chain.chips.length, stick: Boolean(stick) }), {
      chain: this.chain,
    });
  }

  get picture() {
    return seenOn(this.board, this.chain);
  }

  get rows() {
    return this.picture.rows;
  }

  get intensity() {
    return this.board.chain.chips[0].picture.intensity;
  }

  run(ms: number) {
    const bytes = this.board.run(ms);
    this.text += String.fromCharCode(...bytes);
    this.messages.push(...this.#reader.read(bytes).flatMap((packet) => decodeMessage(packet) ?? []));
  }

  send(message: HostMessage | string) {
    this.board.write(typeof message === 'string' ? Buffer.from(message, 'latin1') : encodeMessage(message));
    this.run(50);
  }

  configure(change: Partial<BoardSettings>) {
    this.send({ type: 'settings', settings: { ...DEFAULT_SETTINGS, ...change } });
    this.run(50);
  }

  show(rows: Rows) {
    this.send({ type: 'frame', number: 1, rows });
  }

  press(button: Button, heldMs = 50) {
    for (const isDown of [true, false]) {
      this.board.setButton(button, isDown);
      this.run(isDown ? heldMs : 50);
    }
  }

  /** Leaves the board alone with these cells, just after the link lapsed and before its first step. */
  handOver(rows: Rows) {
    this.show(rows);
    this.run(1470);
  }

  /** The pictures shown in a span of time, without those that flash by while rows are being written. */
  watch(ms: number) {
    const pictures: { rows: Rows; ms: number }[] = [];
    for (let time = 0; time < ms; time += 5) {
      const { rows } = this;
      const last = pictures.at(-1);
      if (last?.rows.join() === rows.join()) last.ms += 5;
      else pictures.push({ rows, ms: 5 });
      this.run(5);
    }
    return pictures.filter((picture) => picture.ms > 5);
  }

  /** Over one blink: the world, which shows for most of it, and the cells that wink. */
  look() {
    const time = new Map<string, number>();
    for (const { rows, ms } of this.watch(480)) time.set(rows.join(), (time.get(rows.join()) ?? 0) + ms);
    const [world, ...others] = [...time]
      .sort((a, b) => b[1] - a[1])
      .map(([key]) => key.split(',').map(Number));
    return { world, blinking: others.flatMap((rows) => litCells(rows.map((row, y) => row ^ world[y]))) };
  }
}
