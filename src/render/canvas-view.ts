import { Emitter } from '../base/emitter.ts';
import { clamp, type Point, type Rect, rectOf, sameSize, type Size } from '../base/geometry.ts';
import { TILE_LEVEL } from '../cells/tiles.ts';
import { windowOver } from '../engines/block-window.ts';
import type { Setup } from '../engines/engine.ts';
import type { PaintRequest } from '../engines/picture.ts';
import { withinWalls } from '../topology/regions.ts';
import { Camera, type Pose } from './camera.ts';
import { Compositor } from './compositor.ts';
import type { Picture } from './draw-picture.ts';
import { type Appearance, coloursOf, paletteOf } from './themes.ts';

/** What a view looks at. */
export interface Scene {
  readonly setup: Setup;
  readonly generation: number;
  readonly appearance: Appearance;
  /**
   * The request is made at the last moment, as the world may be replaced while a frame waits its turn. With `inTurn`
   * it also waits for any step in hand, so that the picture is of exactly `generation`.
   */
  paint(requestFor: (setup: Setup) => PaintRequest, inTurn: boolean): Promise<ImageBitmap | undefined>;
}

/** Draws over the world, in CSS pixels. */
export type Overlay = (context: CanvasRenderingContext2D, camera: Camera) => void;

/** The share of a trail that is left after one generation. */
const TRAIL_PERSISTENCE = 0.88;
/** The zoom at which a large soup is first shown: cells can be told apart, and there are plenty. */
const SOUP_ZOOM = 3;
/** A picture that takes longer than this leaves the engine as long again before the next. */
const CHEAP_PICTURE_MS = 12;

/** Keeps a canvas showing a world. It draws only when told that something changed, so at rest it does no work. */
export class CanvasView extends Emitter<{ frame: undefined; error: unknown }> {
  readonly canvas: HTMLCanvasElement;
  readonly camera: Camera;
  /** The generation on the screen, for overlays that move with the cells. */
  shownGeneration = 0;
  /** The part of the canvas that nothing covers. Whole worlds and first views are fitted into it. */
  clearArea = (): Rect => rectOf(this.camera.screen);
  readonly #scene: Scene;
  readonly #context: CanvasRenderingContext2D;
  #compositor: Compositor;
  readonly #overlays = new Set<Overlay>();
  #placeAt: ((generation: number) => Point) | undefined;
  #picture: Picture | undefined;
  /** The generation in the picture, unless the next picture is not to follow on from it. */
  #pictureGeneration: number | undefined;
  #pictureIsStale = true;
  #canvasIsStale = true;
  #painting = false;
  #restUntil = 0;
  #frameRequest = 0;
  #disposed = false;

  constructor(context: CanvasRenderingContext2D, scene: Scene) {
    super();
    this.canvas = context.canvas;
    this.#context = context;
    this.#scene = scene;
    this.camera = new Camera(scene.setup, this.#screenSize());
    this.#compositor = new Compositor(context, this.camera);
    // A reset of the GPU blanks the canvas, and the compositor's layers with it.
    this.canvas.addEventListener('contextrestored', () => {
      this.#compositor = new Compositor(context, this.camera);
      this.repaint(false);
    });
    this.camera.on('move', () => {
      this.#restUntil = 0;
      this.repaint();
      this.redraw();
    });
  }

  /** Call after the canvas has been resized, or the world's size, edges or neighbourhood have changed. */
  reshape(): void {
    this.camera.update(this.#scene.setup, this.#screenSize());
    this.camera.moveTo(this.camera.pose);
  }

  /** The cells or their colours changed. Without `continuous`, the old picture leaves no trails in the new. */
  repaint(continuous = true): void {
    if (!continuous) this.#pictureGeneration = undefined;
    this.#pictureIsStale = true;
    this.#requestFrame();
  }

  /** Only an overlay changed. */
  redraw(): void {
    this.#canvasIsStale = true;
    this.#requestFrame();
  }

  /** Returns a function that removes the overlay. */
  addOverlay(overlay: Overlay): () => void {
    this.#overlays.add(overlay);
    this.redraw();
    return () => {
      this.#overlays.delete(overlay);
      this.redraw();
    };
  }

  /** Keeps a moving place in the middle. The camera moves as each picture arrives, so they agree at any speed. */
  track(placeAt: ((generation: number) => Point) | undefined): void {
    this.#placeAt = placeAt;
    this.camera.pin = placeAt && this.camera.pose;
    this.repaint();
  }

  wholeWorldPose(): Pose {
    return this.camera.poseWithin(rectOf(this.#scene.setup.size), this.clearArea(), 0.76);
  }

  /** A good first look at a pattern in that box, or at a soup. */
  firstPose(box?: Rect): Pose {
    const whole = this.wholeWorldPose();
    const area = this.clearArea();
    const zoom = box ? Math.min(this.camera.poseWithin(box, area, 0.7).zoom, 12) : SOUP_ZOOM;
    const world = this.camera.poseFor(rectOf(this.#scene.setup.size));
    if (zoom <= (box ? whole : world).zoom) return whole;
    // With a whole number of device pixels to a cell, all cells are the same size.
    const pixels = zoom * this.#compositor.scale;
    const even = pixels > 1 ? Math.floor(pixels + 0.01) / this.#compositor.scale : zoom;
    if (box) return this.camera.poseWithin(box, area, 0.7, even);
    return { ...world, zoom: even };
  }

  /** Draws the latest picture now. */
  draw(withOverlays = true): void {
    // In the middle of a task the scene may have a new size, of which the camera has not yet heard.
    const { size } = this.camera.setup;
    const { appearance } = this.#scene;
    const picture = this.#picture && sameSize(this.#picture.worldSize, size) ? this.#picture : undefined;
    this.#compositor.draw({ picture, appearance });
    this.#canvasIsStale = !withOverlays;
    this.emit('frame', undefined);
    for (const overlay of withOverlays ? this.#overlays : []) {
      this.#context.save();
      this.#context.scale(this.#compositor.scale, this.#compositor.scale);
      overlay(this.#context, this.camera);
      this.#context.restore();
    }
  }

  dispose(): void {
    this.#disposed = true;
    cancelAnimationFrame(this.#frameRequest);
    this.#picture?.image.close();
  }

  #screenSize(): Size {
    const { clientWidth, width, height } = this.canvas;
    const cssWidth = clientWidth || width || 1;
    return { width: cssWidth, height: (height * cssWidth) / (width || 1) || 1 };
  }

  #requestFrame(): void {
    if (this.#disposed) return;
    this.#frameRequest ||= requestAnimationFrame(() => {
      this.#frameRequest = 0;
      // While a new picture is on its way, the old one is drawn where the camera now puts it.
      if (this.#canvasIsStale) this.draw();
      if (!this.#pictureIsStale || this.#painting) return;
      if (performance.now() < this.#restUntil) this.#requestFrame();
      else this.#paint().catch((error: unknown) => this.emit('error', error));
    });
  }

  async #paint(): Promise<void> {
    this.#pictureIsStale = false;
    this.#painting = true;
    const start = performance.now();
    let subject: Omit<Picture, 'image'> | undefined;
    const placeAt = this.#placeAt;
    let generation = 0;
    let middle: Point | undefined;
    const image = await this.#scene
      .paint((setup) => {
        ({ generation } = this.#scene);
        middle = placeAt?.(generation);
        const request = this.#requestFor(setup, middle);
        subject = { window: request.window, worldSize: setup.size };
        return request;
      }, placeAt !== undefined)
      .finally(() => (this.#painting = false));
    const elapsed = performance.now() - start;
    this.#restUntil = elapsed > CHEAP_PICTURE_MS ? performance.now() + Math.min(elapsed, 200) : 0;
    if (image && subject) {
      this.#picture?.image.close();
      this.#picture = { ...subject, image };
      this.shownGeneration = generation;
      if (middle && placeAt === this.#placeAt) this.#catchUpWithPicture(middle);
    }
    this.redraw();
  }

  /** The one move of the camera that needs no new picture. */
  #catchUpWithPicture(middle: Point): void {
    const [isStale, restUntil] = [this.#pictureIsStale, this.#restUntil];
    this.camera.pin = middle;
    this.camera.moveTo(this.camera.pose);
    [this.#pictureIsStale, this.#restUntil] = [isStale, restUntil];
  }

  #requestFor(setup: Setup, middle?: Point): PaintRequest {
    const { size, rule } = setup;
    const { generation, appearance } = this.#scene;
    // The smallest block that covers a CSS pixel: the picture is then never larger than the screen.
    const level = clamp(Math.ceil(-Math.log2(this.camera.pose.zoom) - 1e-9), 0, TILE_LEVEL);
    const visible = this.camera.visibleRect(middle);
    const cells = withinWalls(setup, visible) ?? visible;
    const elapsed = generation - (this.#pictureGeneration ?? Infinity);
    this.#pictureGeneration = generation;
    // At speed, trails fade by frames and not by generations, or there would be none to see.
    const persistence =
      appearance.trails && elapsed >= 0 ? Math.round(256 * TRAIL_PERSISTENCE ** Math.min(elapsed, 2)) : 0;
    // Close up, a full-strength trail could be mistaken for a live cell. Dying states share its colours, and keep them.
    const dimming = rule.states > 2 ? 0 : clamp((this.camera.pose.zoom - SOUP_ZOOM) / 12, 0, 0.55);
    return {
      window: windowOver(cells, size, level),
      palette: paletteOf(coloursOf(appearance), dimming),
      persistence,
    };
  }
}
