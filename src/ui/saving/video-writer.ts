import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  Quality,
  WebMOutputFormat,
} from 'mediabunny';
import type { Size } from '../../base/geometry.ts';
import type { CanvasView } from '../../render/canvas-view.ts';
import { createContext } from './pictures.ts';

/** Full HD, either way up, is what nearly every encoder and player takes. */
const MOST_PIXELS = 1920 * 1080;
const FRAME_SECONDS = 1 / 60;
/** A soup is nearly noise, and needs far more than a film does. */
const BITS_PER_PIXEL_SECOND = 10;

/** H.264 needs even sides. */
function videoSizeFor({ width, height }: Size): Size {
  const scale = Math.min(1, Math.sqrt(MOST_PIXELS / (width * height)));
  const even = (side: number): number => Math.max(2, 2 * Math.floor((side * scale) / 2));
  return { width: even(width), height: even(height) };
}

/** Encodes a view's frames with the times at which they were shown. A slow encoder drops frames, never play. */
export class VideoWriter {
  readonly #output: Output<Mp4OutputFormat | WebMOutputFormat, BufferTarget>;
  readonly #source: CanvasSource;
  readonly #context: CanvasRenderingContext2D;
  readonly #onError: () => void;
  #start: number | undefined;
  #lastTime = -Infinity;
  #encoding: Promise<void> | undefined;
  #hasNewFrame = false;
  #failure: unknown;

  /** Gives nothing if the browser has no encoder. After `onError`, `finish` says what went wrong. */
  static async open(canvas: HTMLCanvasElement, onError: () => void): Promise<VideoWriter | undefined> {
    if (typeof VideoEncoder === 'undefined') return undefined;
    const size = videoSizeFor(canvas);
    const quality = new Quality({ bitrate: BITS_PER_PIXEL_SECOND * size.width * size.height });
    const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'vp8'], { ...size, quality });
    if (!codec) return undefined;
    const context = createContext(size);
    const format = codec === 'avc' ? new Mp4OutputFormat({ fastStart: 'in-memory' }) : new WebMOutputFormat();
    const output = new Output({ format, target: new BufferTarget() });
    const source = new CanvasSource(context.canvas, { codec, quality });
    output.addVideoTrack(source);
    await output.start();
    return new VideoWriter(output, source, context, onError);
  }

  private constructor(
    output: Output<Mp4OutputFormat | WebMOutputFormat, BufferTarget>,
    source: CanvasSource,
    context: CanvasRenderingContext2D,
    onError: () => void,
  ) {
    [this.#output, this.#source, this.#context, this.#onError] = [output, source, context, onError];
  }

  get extension(): string {
    return this.#output.format.fileExtension;
  }

  addFrame(view: CanvasView): void {
    view.capture(this.#context);
    this.#hasNewFrame = true;
    this.#encoding ??= this.#encode().finally(() => (this.#encoding = undefined));
  }

  async finish(): Promise<Blob> {
    await this.#encoding;
    // The last picture is shown again, so that it lasts until now.
    this.#hasNewFrame = true;
    await this.#encode();
    if (this.#failure) {
      await this.#output.cancel();
      throw this.#failure;
    }
    await this.#output.finalize();
    return new Blob([this.#output.target.buffer!], { type: this.#output.format.mimeType });
  }

  async #encode(): Promise<void> {
    while (this.#hasNewFrame && !this.#failure) {
      this.#hasNewFrame = false;
      const now = performance.now() / 1000;
      this.#lastTime = Math.max(now - (this.#start ??= now), this.#lastTime + 0.001);
      try {
        await this.#source.add(this.#lastTime, FRAME_SECONDS);
      } catch (error) {
        this.#failure = error;
        this.#onError();
      }
    }
  }
}
