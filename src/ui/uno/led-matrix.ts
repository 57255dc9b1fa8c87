import { clamp, formatSize, type Point, type Size } from '../../base/geometry.ts';
import { isLit, type LedPicture, MODULE_SIDE } from '../../serial/leds.ts';
import { element } from '../shell/dom.ts';

const BOARD = '#0b0a0c';
const UNLIT = '#2b2427';
const SEAM = 'rgb(255 255 255 / 0.13)';
/** In shares of the distance between LEDs. */
const RADIUS = 0.39;
const GLOW_RADIUS = 1;
/** The canvas is about this many pixels along its longer side: twice what the widest is shown at. */
const RESOLUTION = 640;

function canvasOf(width: number, height: number): OffscreenCanvasRenderingContext2D {
  return new OffscreenCanvas(width, height).getContext('2d')!;
}

function drawUnlit({ width, height }: Size, pitch: number): OffscreenCanvas {
  const context = canvasOf(width * pitch, height * pitch);
  Object.assign(context, { fillStyle: BOARD }).fillRect(0, 0, width * pitch, height * pitch);
  Object.assign(context, { fillStyle: UNLIT, strokeStyle: SEAM });
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      context.beginPath();
      context.arc((x + 0.5) * pitch, (y + 0.5) * pitch, RADIUS * pitch, 0, 2 * Math.PI);
      context.fill();
      const side = MODULE_SIDE * pitch;
      if (x % MODULE_SIDE === 0 && y % MODULE_SIDE === 0)
        context.strokeRect(x * pitch, y * pitch, side, side);
    }
  }
  return context.canvas;
}

/** One lit LED and its halo. `glow` goes up to 1. */
function drawLit(pitch: number, glow: number): OffscreenCanvas {
  const radius = GLOW_RADIUS * pitch;
  const context = canvasOf(2 * radius, 2 * radius);
  const light = context.createRadialGradient(radius, radius, 0, radius, radius, radius);
  const red = 205 + 50 * glow;
  light.addColorStop(0, `rgb(${red} ${60 + 170 * glow} ${45 + 160 * glow})`);
  light.addColorStop(RADIUS - 0.1, `rgb(${red} 59 40)`);
  light.addColorStop(RADIUS, `rgb(${red} 52 34)`);
  light.addColorStop(RADIUS + 0.03, `rgb(255 50 30 / ${0.42 * glow})`);
  light.addColorStop(1, 'rgb(255 50 30 / 0)');
  Object.assign(context, { fillStyle: light }).fillRect(0, 0, 2 * radius, 2 * radius);
  return context.canvas;
}

/** A drawn display of LED modules, of whatever size its picture is. */
export class LedMatrix {
  readonly element = element('canvas.led-matrix', { role: 'img' });
  readonly #label: string;
  #unlit?: OffscreenCanvas;
  #lit?: { readonly image: OffscreenCanvas; readonly intensity: number };
  #size = '';
  #pitch = 0;

  constructor(label: string, picture: LedPicture) {
    this.#label = label;
    this.show(picture);
  }

  /** `intensity` is the MAX7219's, from 0 to 15. */
  show(picture: LedPicture, { cursor, intensity = 7 }: { cursor?: Point; intensity?: number } = {}): void {
    if (formatSize(picture) !== this.#size) this.#resize(picture);
    const pitch = this.#pitch;
    // The eye sees about the square root of the light.
    if (this.#lit?.intensity !== intensity)
      this.#lit = { image: drawLit(pitch, Math.sqrt((intensity + 1) / 16)), intensity };

    const context = this.element.getContext('2d')!;
    context.drawImage(this.#unlit!, 0, 0);
    const offset = 0.5 - GLOW_RADIUS;
    for (let y = 0; y < picture.height; y++) {
      for (let x = 0; x < picture.width; x++) {
        if (isLit(picture, x, y))
          context.drawImage(this.#lit.image, (x + offset) * pitch, (y + offset) * pitch);
      }
    }
    if (!cursor) return;
    context.beginPath();
    context.arc((cursor.x + 0.5) * pitch, (cursor.y + 0.5) * pitch, 0.45 * pitch, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: '#fff', lineWidth: Math.max(pitch / 8, 4) }).stroke();
  }

  #resize(size: Size): void {
    const { width, height } = size;
    this.#size = formatSize(size);
    this.#pitch = 2 * clamp(Math.round(RESOLUTION / Math.max(width, height) / 2), 4, 20);
    this.#unlit = drawUnlit(size, this.#pitch);
    this.#lit = undefined;
    Object.assign(this.element, { width: width * this.#pitch, height: height * this.#pitch });
    this.element.ariaLabel = `${this.#label}, ${width} by ${height}`;
    this.element.style.setProperty('--shape', String(width / height));
    this.element.classList.toggle('wide', width > height);
  }
}
