// What the packets mean. The other end is firmware/torus_life/link.h; docs/stored-formats.md describes both.

import type { Point } from '../base/geometry.ts';
import { type RuleCode, SURVIVAL_SHIFT } from '../rules/binary/life-like.ts';
import {
  BASIC_BYTES,
  type BoardSettings,
  bytesOfSettings,
  SETTINGS_BYTES,
  settingsOfBytes,
} from './board-settings.ts';
import { MAX_MODULES } from './chain.ts';
import { type LedPicture, MODULE_SIDE, type Rows } from './leds.ts';
import { encodePacket, type Packet } from './packets.ts';

export const PROTOCOL_VERSION = 1;
/** The revision of the bundled firmware. Boards with a lower one speak the same protocol, but know less of it. */
export const FIRMWARE_REVISION = 2;
export const BAUD_RATE = 115200;
export const STICK_FULL_SCALE = 1023;

/** In the order of their counts in a report. */
export const BUTTONS = ['click', 'randomize', 'playPause', 'step'] as const;
export type Button = (typeof BUTTONS)[number];

export interface Stick {
  /** The two readings, from 0 to 1023, after any inversion. */
  readonly x: number;
  readonly y: number;
  /** The board's own cursor on its display, free of jitter. */
  readonly cell: Point;
}

export interface LedFrame {
  readonly rows: Rows;
  /** The LED that the board should blink. */
  readonly cursor?: Point;
}

/** What a board starts from after a power cut. */
export interface KeptWorld {
  readonly picture: LedPicture;
  readonly rule: RuleCode;
}

export type HostMessage =
  | { readonly type: 'probe' }
  | { readonly type: 'goodbye' }
  | ({ readonly type: 'frame'; readonly number: number } & LedFrame)
  | { readonly type: 'settings'; readonly settings: BoardSettings }
  /** With no world, the board forgets the one that it has. */
  | { readonly type: 'keep'; readonly world?: KeptWorld };

export interface BoardReport {
  readonly type: 'report';
  /** The number of the last frame that the board took. */
  readonly frameNumber: number;
  /** Missing if no joystick is attached. */
  readonly stick?: Stick;
  /** A running total, modulo 256, for each of `BUTTONS`. */
  readonly pressCounts: readonly number[];
}

export type BoardMessage =
  | {
      readonly type: 'hello';
      readonly settings: BoardSettings;
      readonly revision: number;
      readonly hasKept: boolean;
    }
  | { readonly type: 'foreign-hello'; readonly version: number }
  | { readonly type: 'settings'; readonly settings: BoardSettings }
  | { readonly type: 'kept'; readonly hasKept: boolean }
  | BoardReport;

const NO_CURSOR = 0xff;

/** A cursor travels as two bytes: its place within a module, and on a chain that module's row and column. */
function bytesOfFrame(number: number, { rows, cursor }: LedFrame): number[] {
  const place = cursor ? (cursor.y & 7) * MODULE_SIDE + (cursor.x & 7) : NO_CURSOR;
  const module = cursor ? (cursor.y >> 3) * 16 + (cursor.x >> 3) : 0;
  return [number, place, ...rows, ...(rows.length > MODULE_SIDE ? [module] : [])];
}

function bytesOfKept({ picture: { width, height, rows }, rule }: KeptWorld): number[] {
  const counts = [rule % 2 ** SURVIVAL_SHIFT, rule >> SURVIVAL_SHIFT];
  const cells = Array.from({ length: MAX_MODULES * MODULE_SIDE }, (_, index) => rows[index] ?? 0);
  const modules = [width / MODULE_SIDE, height / MODULE_SIDE];
  return [...modules, ...counts.flatMap((bits) => [bits >> 8, bits & 0xff]), ...cells];
}

export function encodeMessage(message: HostMessage): Uint8Array<ArrayBuffer> {
  switch (message.type) {
    case 'probe':
      return encodePacket({ type: 'P', payload: [] });
    case 'goodbye':
      return encodePacket({ type: 'G', payload: [] });
    case 'settings':
      return encodePacket({ type: 'S', payload: bytesOfSettings(message.settings) });
    case 'frame':
      return encodePacket({ type: 'F', payload: bytesOfFrame(message.number, message) });
    case 'keep':
      return encodePacket({ type: 'K', payload: message.world ? bytesOfKept(message.world) : [] });
  }
}

function decodeReport(payload: readonly number[]): BoardReport {
  const [frameNumber, place, xHigh, xLow, yHigh, yLow] = payload;
  const report: BoardReport = {
    type: 'report',
    frameNumber,
    pressCounts: payload.slice(6, 6 + BUTTONS.length),
  };
  if (place >= MODULE_SIDE ** 2) return report;
  const module = payload[6 + BUTTONS.length] ?? 0;
  const cell = {
    x: (module & 15) * MODULE_SIDE + (place & 7),
    y: (module >> 4) * MODULE_SIDE + (place >> 3),
  };
  return { ...report, stick: { x: (xHigh << 8) | xLow, y: (yHigh << 8) | yLow, cell } };
}

/** Its settings lie on both sides of the revision, as each revision has added to the end. */
function decodeHello([, ...bytes]: readonly number[]): BoardMessage {
  const [revision = 0] = bytes.splice(BASIC_BYTES, 1);
  return { type: 'hello', settings: settingsOfBytes(bytes), revision, hasKept: bytes[SETTINGS_BYTES] === 1 };
}

/** Unknown types and extra bytes are ignored, which leaves room for additions. */
export function decodeMessage({ type, payload }: Packet): BoardMessage | undefined {
  const { length } = payload;
  if (type === 'H' && length >= 1 && payload[0] !== PROTOCOL_VERSION) {
    return { type: 'foreign-hello', version: payload[0] };
  }
  if (type === 'H' && length > BASIC_BYTES) return decodeHello(payload);
  if (type === 'S' && length >= BASIC_BYTES) return { type: 'settings', settings: settingsOfBytes(payload) };
  if (type === 'K' && length >= 1) return { type: 'kept', hasKept: payload[0] === 1 };
  if (type === 'R' && length >= 10) return decodeReport(payload);
  return undefined;
}
