// What a clip can be, which generation each of its frames shows, and what writes those frames.

import type { Size } from '../../base/geometry.ts';
import type { Speed } from '../../simulation/options.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { obstacleToLeaps } from '../playback/leap-obstacle.ts';

export type ClipFormat = 'mp4' | 'webm' | 'gif' | 'png';

export interface ClipPlan {
  readonly format: ClipFormat;
  readonly size: Size;
  readonly frames: number;
  readonly framesPerSecond: number;
  readonly generationsPerSecond: number;
  /** Whether it shows all of the world, whatever the page does. */
  readonly isWholeWorld: boolean;
}

/** Turns what is on a canvas, frame after frame, into a file. */
export interface FrameWriter {
  /** Resolves when the canvas may be drawn on again, however long the encoder needs. */
  addFrame(index: number): Promise<void> | void;
  finish(): Promise<Blob> | Blob;
  /** Frees the encoder of a file that will not be finished. */
  abandon?(): Promise<void>;
}

interface FormatChoices {
  readonly label: string;
  /** Pixels on the shorter side. The first of these, and of the rates, is the default. */
  readonly sides: readonly number[];
  readonly frameRates: readonly number[];
  readonly longestSeconds: number;
  /** About the most that a pixel of a frame takes in the file. */
  readonly bitsPerPixel: number;
}

/** A soup is nearly noise, and needs far more bits than a film does. */
const VIDEO = { sides: [720, 480, 1080, 2160], frameRates: [30, 60], longestSeconds: 180, bitsPerPixel: 0.4 };

export const FORMATS: Record<ClipFormat, FormatChoices> = {
  mp4: { label: 'MP4', ...VIDEO },
  webm: { label: 'WebM', ...VIDEO },
  // A GIF counts time in hundredths of a second, so its rates divide 100.
  gif: {
    label: 'GIF',
    sides: [360, 240, 480, 720],
    frameRates: [25, 10, 50],
    longestSeconds: 30,
    bitsPerPixel: 8,
  },
  png: { label: 'Poster', sides: [2160, 3240, 4320], frameRates: [1], longestSeconds: 1, bitsPerPixel: 24 },
};

/** Width over height. */
export const SHAPES: Record<string, number> = {
  'Wide, 16:9': 16 / 9,
  Square: 1,
  'Tall, 9:16': 9 / 16,
  'Paper, landscape': Math.SQRT2,
  'Paper, portrait': Math.SQRT1_2,
};

/** A file is held in memory until it is saved. */
export const LARGEST_FILE_BYTES = 512 * 2 ** 20;
/** `max` is whatever the machine can do, which means nothing offline. This looks fast, and is soon computed. */
const CLIP_PACE_AT_MAX = 10_000;

/** A world that cannot leap is filmed as it is played, at `max`, or its clip would never end. */
export function paceOf(simulation: Simulation, speed: Speed): number {
  return speed === 'max' || obstacleToLeaps(simulation, speed) ? CLIP_PACE_AT_MAX : speed;
}

/** H.264 needs even sides. */
export function frameSizeOf(shape: number, shorterSide: number): Size {
  const longer = 2 * Math.round((shorterSide * Math.max(shape, 1 / shape)) / 2);
  return shape >= 1 ? { width: longer, height: shorterSide } : { width: shorterSide, height: longer };
}

export function bitRateOf(format: ClipFormat, { width, height }: Size, framesPerSecond: number): number {
  return Math.round(FORMATS[format].bitsPerPixel * width * height * framesPerSecond);
}

export function longestSecondsOf(format: ClipFormat, size: Size, framesPerSecond: number): number {
  const fitting = Math.floor((8 * LARGEST_FILE_BYTES) / bitRateOf(format, size, framesPerSecond));
  return Math.min(FORMATS[format].longestSeconds, fitting);
}

/** How far past the first frame's generation that frame is. */
export function generationsAt({ generationsPerSecond, framesPerSecond }: ClipPlan, frame: number): number {
  // The small addition keeps a product such as 0.7 × 90 from falling just short of a whole number.
  return Math.floor((frame * generationsPerSecond) / framesPerSecond + 1e-9);
}
