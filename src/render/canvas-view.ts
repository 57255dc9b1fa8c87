import { Emitter } from '../base/emitter.ts';
import { tickOf } from '../base/generations.ts';
import { type Point, type Rect, rectOf, type Size } from '../base/geometry.ts';
import type { Film } from '../engines/sampling.ts';
import { isUnbounded } from '../topology/topology.ts';
import type { AreaRequest, Glance } from '../world/universe.ts';
import { Camera, type Pose } from './camera.ts';
import type { Context2D } from './draw-picture.ts';
import type { Overlay, OverlayLayer } from './overlay-layer.ts';
import { firstPose, wholeWorldPose } from './poses.ts';
import type { Presenter } from './presenter.ts';
import { type KeptPicture, sampleRequestFor } from './sample-request.ts';
import { sampleAreas } from './sample-areas.ts';
import type { ShownSimulation } from './shown-simulation.ts';
import type { Appearance } from './themes.ts';
import { setView } from './torus-loader.ts';

/** What a view needs of a simulation. */
export type ViewedWorld = Pick<ShownSimulation, 'setup' | 'extent' | 'generation' | 'appearance'> & {
  readonly read: Pick<ShownSimulation['read'], 'glance' | 'bounds'>;
};

/** Reads cells along with each picture, for an overlay that must be of the very same generation. */
export interface PictureReader<Reading = unknown> {
  isWanted(): boolean;
  read(glance: Glance, generation: number, cells: Rect): Promise<Reading>;
  /** The picture has arrived, with nothing if no reading was wanted. */
  show(reading: Reading | undefined): void;
}

/** Gives the pose for a picture, from the box of the life that will be in it. */
export interface Framer {
  (life: Rect | undefined): Pose;
  /** Without this, the box is measured only in an endless world. */
  readonly measuresAnyWorld?: boolean;
}

/** Where a view draws. */
export interface Display {
  readonly canvas: HTMLCanvasElement;
  /** The presenter calls `repaint` if it loses its picture. */
  readonly createPresenter: (camera: Camera, repaint: () => void) => Presenter;
  /** Without one, overlays are not drawn. */
  readonly overlayLayer?: OverlayLayer;
  /** For a canvas that is not in the page: its pixels to a CSS pixel. */
  readonly pixelRatio?: number;
}

/**
 * A picture may take this long, most of it spent waiting behind steps. Any more is taken for the cost of making it,
 * and the engine is left as long again before the next, up to the longest rest.
 */
const CHEAP_PICTURE_MS = 40;
const LONGEST_REST_MS = 200;
/** In a rush the generations come first: a picture of a whole giant world can take seconds on a CPU. */
const LONGEST_RUSHING_REST_MS = 4000;

/** Keeps a canvas showing a world. It draws only when told that something changed, so at rest it does no work. */
export class CanvasView extends Emitter<{ frame: undefined; error: unknown }> {
  readonly canvas: HTMLCanvasElement;
  readonly camera: Camera;
  /** The generation on the screen, for overlays that move with the cells. */
  shownGeneration = 0;
  /** Set while generations rush by, when more pictures are worth more than finer ones. */
  isRushing = false;
  /** The part of the canvas that nothing covers. Whole worlds and first views are fitted into it. */
  clearArea = (): Rect => rectOf(this.camera.screen);
  readonly pictureReaders = new Set<PictureReader>();
  readonly #scene: ViewedWorld;
  readonly #presenter: Presenter;
  readonly #overlayLayer: OverlayLayer | undefined;
  readonly #pixelRatio: number;
  #placeAt: ((generation: number) => Point) | undefined;
  #framer: Framer | undefined;
  #film: Film = 'screen';
  /** What the next picture follows on from, if anything. */
  #kept: KeptPicture | undefined;
  /** Whether time has passed since the last picture that followed on from nothing. */
  #hasTrails = false;
  /** Whether anything but the camera has changed since the picture that was kept. */
  #hasNews = true;
  /** Set when the presenter drops its picture, as when a GPU refuses a large canvas and Canvas 2D takes over. */
  #hasLostPicture = false;
  #pictureIsStale = true;
  #canvasIsStale = true;
  #overlaysAreStale = false;
  #painting: Promise<unknown> | undefined;
  #isSuspended = false;
  #rest: { readonly from: number; readonly milliseconds: number } | undefined;
  #frameRequest = 0;
  #disposed = false;

  constructor({ canvas, createPresenter, overlayLayer, pixelRatio = 1 }: Display, scene: ViewedWorld) {
    super();
    this.canvas = canvas;
    this.#scene = scene;
    this.#pixelRatio = pixelRatio;
    this.camera = new Camera(scene.setup, this.#screenSize(), () => scene.extent);
    setView(this.camera, scene.appearance);
    this.#presenter = createPresenter(this.camera, () => {
      this.#hasLostPicture = this.#canvasIsStale = true;
      this.repaint();
    });
    this.#overlayLayer = overlayLayer;
    // A reset of the GPU blanks the canvas.
    canvas.addEventListener('contextrestored', () => this.repaint(false));
    this.camera.on('move', () => {
      this.#rest = undefined;
      this.#canvasIsStale = true;
      this.#pictureIsStale = true;
      this.#requestFrame();
    });
  }

  /** Call after the canvas has been resized, or the world's size, edges or neighbourhood have changed. */
  reshape(): void {
    this.camera.update(this.#scene.setup, this.#screenSize());
    this.camera.moveTo(this.camera.pose);
  }

  /** The cells or their colours changed. Without `continuous`, the old picture leaves no trails in the new. */
  repaint(continuous = true): void {
    if (!continuous) this.#kept = undefined;
    this.#hasNews = true;
    this.#pictureIsStale = true;
    this.#requestFrame();
  }

  /** Only an overlay changed. */
  redraw(): void {
    this.#overlaysAreStale = true;
    this.#requestFrame();
  }

  /** Returns a function that removes the overlay. */
  addOverlay(draw: Overlay['draw'], isShown: Overlay['isShown'] = () => true): () => void {
    const overlay = { draw, isShown };
    this.#overlayLayer?.overlays.add(overlay);
    this.redraw();
    return () => {
      this.#overlayLayer?.overlays.delete(overlay);
      this.redraw();
    };
  }

  /** Keeps a moving place in the middle. The camera moves as each picture arrives, so they agree at any speed. */
  track(placeAt: ((generation: number) => Point) | undefined): void {
    this.#placeAt = placeAt;
    if (placeAt) this.#framer = undefined;
    this.camera.pin = placeAt && this.camera.pose;
    this.repaint();
  }

  get tracked(): ((generation: number) => Point) | undefined {
    return this.#placeAt;
  }

  /** Lets the life decide the pose. As in `track`, which it ends, the camera moves as each picture arrives. */
  set framer(framer: Framer | undefined) {
    this.#framer = framer;
    if (framer) this.track(undefined);
  }

  get framer(): Framer | undefined {
    return this.#framer;
  }

  get appearance(): Appearance {
    return this.#scene.appearance;
  }

  wholeWorldPose(): Pose {
    return wholeWorldPose(this.camera, this.clearArea());
  }

  firstPose(box?: Rect): Pose {
    return firstPose(this.camera, this.clearArea(), this.canvas.width / this.camera.screen.width, box);
  }

  /** Draws the latest picture now. */
  draw(): void {
    this.#canvasIsStale = false;
    this.#presenter.draw(this.#scene.appearance, this.isRushing);
    this.emit('frame', undefined);
    this.#drawOverlays();
  }

  /** Resolves when the canvas shows the world as it is after all that was asked of it so far. */
  async finishPicture(): Promise<void> {
    await this.#painting;
    this.#hasNews = true;
    do {
      this.#hasLostPicture = false;
      await this.#paint(true);
      this.draw();
    } while (this.#hasLostPicture);
  }

  /** Makes this view's pictures a clip, which begins with the ages and trails that another view has on the screen. */
  branchFrom(screen: CanvasView): void {
    this.#film = 'clip';
    this.#kept = screen.#kept;
  }

  /** Takes no new pictures, but for `finishPicture`, until the returned function is called. */
  suspend(): () => void {
    this.#isSuspended = true;
    this.#presenter.release?.();
    return () => {
      this.#isSuspended = false;
      this.repaint();
    };
  }

  /** Fills another canvas with what is on show, without overlays. It costs the engine nothing. */
  capture(target: Context2D): void {
    this.#presenter.capture(target);
  }

  report(error: unknown): void {
    this.emit('error', error);
  }

  dispose(): void {
    this.#disposed = true;
    cancelAnimationFrame(this.#frameRequest);
    this.#presenter.dispose();
  }

  #drawOverlays(): void {
    this.#overlaysAreStale = false;
    this.#overlayLayer?.draw(this.camera, this.canvas);
  }

  #screenSize(): Size {
    const { clientWidth, width, height } = this.canvas;
    const cssWidth = clientWidth || width / this.#pixelRatio || 1;
    return { width: cssWidth, height: (height * cssWidth) / (width || 1) || 1 };
  }

  #requestFrame(): void {
    if (this.#disposed) return;
    this.#frameRequest ||= requestAnimationFrame(() => {
      this.#frameRequest = 0;
      // While a new picture is on its way, the old one is drawn where the camera now puts it.
      if (this.#canvasIsStale) this.draw();
      else if (this.#overlaysAreStale) this.#drawOverlays();
      if (!this.#pictureIsStale || this.#painting || this.#isSuspended) return;
      if (this.#isResting()) this.#requestFrame();
      else this.#paint().catch((error: unknown) => this.emit('error', error));
    });
  }

  #isResting(): boolean {
    const longest = this.isRushing ? LONGEST_RUSHING_REST_MS : LONGEST_REST_MS;
    const rest = this.#rest;
    return rest !== undefined && performance.now() < rest.from + Math.min(rest.milliseconds, longest);
  }

  async #paint(inTurn = false): Promise<void> {
    this.#pictureIsStale = false;
    const start = performance.now();
    const placeAt = this.#placeAt;
    const readers = [...this.pictureReaders].filter((reader) => reader.isWanted());
    const readings = new Map<PictureReader, unknown>();
    const framer = this.camera.torus ? undefined : this.#framer;
    const wantsLife = framer && (framer.measuresAnyWorld ?? isUnbounded(this.#scene.setup));
    // It is queued just before the picture, so no step comes between them. Any failure is the picture's too.
    const life = wantsLife ? this.#scene.read.bounds().catch(() => undefined) : undefined;
    let taken: { generation: number; middle?: Point; pose?: Pose } | undefined;
    const take = async (glance: Glance): Promise<void> => {
      const generation = tickOf(this.#scene.generation);
      const middle = placeAt?.(generation);
      const pose = framer?.(await life);
      const camera = pose ? this.camera.movedTo(pose) : this.camera;
      // The camera may have pulled back while the picture waited its turn.
      for (const reader of readers)
        if (reader.isWanted())
          readings.set(reader, await reader.read(glance, generation, camera.visibleRect(middle)));
      await this.#load(glance, camera, generation, middle);
      taken = { generation, middle, pose };
    };
    // A place, a box and a reading must be of exactly the picture's generation, so they wait for any step in hand.
    const loading = this.#scene.read.glance(take, inTurn || (placeAt ?? life ?? readers.at(0)) !== undefined);
    this.#painting = loading.catch(() => undefined);
    await loading.finally(() => (this.#painting = undefined));
    const from = performance.now();
    this.#rest = { from, milliseconds: from - start - CHEAP_PICTURE_MS };
    if (taken) {
      this.shownGeneration = taken.generation;
      for (const reader of this.pictureReaders) reader.show(readings.get(reader));
      if (taken.middle && placeAt === this.#placeAt) {
        this.camera.pin = taken.middle;
        this.#catchUpWithPicture(this.camera.pose);
      }
      if (taken.pose && framer === this.#framer) this.#catchUpWithPicture(taken.pose);
    }
    this.#canvasIsStale = true;
    this.#requestFrame();
  }

  /** Moves the camera to the place that the new picture was taken round, without asking for yet another. */
  #catchUpWithPicture(pose: Pose): void {
    const [isStale, rest] = [this.#pictureIsStale, this.#rest];
    this.camera.moveTo(pose);
    [this.#pictureIsStale, this.#rest] = [isStale, rest];
  }

  /**
   * While only the camera moves, the engine goes on remembering the picture in which the trails were made. So they
   * come back whole when the camera does.
   */
  #firstRequestFor(area: Rect | undefined, level: number, generation: number): AreaRequest {
    const request = sampleRequestFor(this.#scene.appearance, area, level, generation, this.#kept);
    const { sequel } = request;
    this.#hasTrails = sequel !== undefined && (this.#hasTrails || sequel.isLater);
    if (this.#hasTrails && !this.#hasNews && !sequel?.isLater) return request;
    this.#hasNews = false;
    this.#kept = { film: this.#film, generation };
    return { ...request, film: this.#film };
  }

  /** An engine remembers one sample, so only the first area has trails and ages. */
  async #load(glance: Glance, camera: Camera, generation: number, middle: Point | undefined): Promise<void> {
    const { appearance } = this.#scene;
    const level = camera.sampleLevel;
    const [first, ...others] = sampleAreas(camera, glance.setup, middle);
    const requests = [
      this.#firstRequestFor(first, level, generation),
      ...others.map((area) => sampleRequestFor(appearance, area, level, generation)),
    ];
    for (const [index, request] of requests.entries())
      await this.#presenter.load(await glance.sample(request), appearance, { index, count: requests.length });
  }
}
