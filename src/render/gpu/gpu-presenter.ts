import { sameSize, type Size } from '../../base/geometry.ts';
import type { GlTones } from '../../engines/gpu/webgl2/gl-passes.ts';
import type { WebGpuTones } from '../../engines/gpu/webgpu/webgpu-passes.ts';
import type { PlacedSample } from '../../world/universe.ts';
import type { Camera } from '../camera.ts';
import { type Context2D, drawToCover, type Placing } from '../draw-picture.ts';
import { effectsOf } from '../effects.ts';
import { isOfWorld, ONLY_SLOT, type Presenter } from '../presenter.ts';
import { paletteFor } from '../palette.ts';
import type { Appearance } from '../themes.ts';
import { glowPasses } from './glow-passes.ts';
import type { Coat, Renderer, RendererListener } from './renderer.ts';
import { surfaceLookOf, surfaceMeshOf } from './surface-look.ts';

const NOTHING: Placing = {
  window: { level: 0, x: 0, y: 0, width: 1, height: 1 },
  worldSize: { width: 1, height: 1 },
  origin: { x: 0, y: 0 },
};

export interface GpuSurroundings extends RendererListener {
  readonly camera: Camera;
  /** The presenter's canvas is kept as large as this one. */
  readonly pageCanvas: Size;
  /** Nothing more can be drawn. */
  readonly onFailure: (error: unknown) => void;
}

async function openRenderer({ tones }: PlacedSample, listener: RendererListener): Promise<Renderer> {
  const isUploaded = tones instanceof Uint8Array;
  if (!isUploaded && tones.api === 'webgpu') {
    const { WebGpuRenderer } = await import('./webgpu-renderer.ts');
    return WebGpuRenderer.open((tones as WebGpuTones).passes, listener);
  }
  const { WebGl2Renderer } = await import('./webgl2-renderer.ts');
  return WebGl2Renderer.open(isUploaded ? undefined : (tones as GlTones).context, listener);
}

/** Draws one device's samples with shaders, on a canvas of its own. */
export class GpuPresenter implements Presenter {
  readonly canvas: HTMLCanvasElement;
  readonly #renderer: Renderer;
  readonly #surroundings: GpuSurroundings;
  /** By slot. */
  readonly #loaded: Placing[] = [];
  #lastDrawn: Parameters<Renderer['draw']> | undefined;
  #work: Promise<void> = Promise.resolve();
  #isDisposed = false;

  private constructor(renderer: Renderer, surroundings: GpuSurroundings) {
    this.canvas = renderer.canvas;
    this.#renderer = renderer;
    this.#surroundings = surroundings;
  }

  /** For samples from wherever this one is. Rejects if there is no such API, or if a driver rejects a shader. */
  static async open(sample: PlacedSample, surroundings: GpuSurroundings): Promise<GpuPresenter> {
    return new GpuPresenter(await openRenderer(sample, surroundings), surroundings);
  }

  /** Waits for the picture before this one only: the GPU then has work in hand, yet pictures cannot pile up. */
  async load(sample: PlacedSample, appearance: Appearance, { index, count } = ONLY_SLOT): Promise<void> {
    const [{ camera }, { window, worldSize, origin }, earlier] = [this.#surroundings, sample, this.#work];
    const palette = paletteFor(appearance, {
      level: window.level,
      zoom: camera.pose.zoom,
      rule: camera.setup.rule,
    });
    const blurs = effectsOf(appearance, camera, window.level).glow > 0 ? glowPasses(sample, camera) : [];
    this.#loaded.splice(count);
    this.#loaded[index] = { window, worldSize, origin };
    this.#attempt(() => this.#renderer.load(sample, palette, blurs, index));
    this.#work = this.#finish();
    await earlier;
  }

  draw(appearance: Appearance): void {
    const { camera, pageCanvas } = this.#surroundings;
    const { width, height } = pageCanvas;
    if (!sameSize(this.canvas, pageCanvas)) Object.assign(this.canvas, { width, height });
    const shown = this.#loaded.flatMap((placing, slot) =>
      isOfWorld(placing, camera.setup) ? [{ placing, slot }] : [],
    );
    const mesh = surfaceMeshOf(camera, appearance, shown.at(0)?.placing ?? NOTHING);
    const coatOf = ({ placing, slot }: (typeof shown)[number], coatsBelow: number): Coat => ({
      slot,
      look: surfaceLookOf(camera, appearance, mesh, {
        placing,
        pixelRatio: width / camera.screen.width,
        isUnderlaid: coatsBelow > 0,
      }),
    });
    // With no picture there is only the background.
    const surface: Parameters<Renderer['draw']> =
      shown.length > 0
        ? [mesh, shown.toReversed().map(coatOf)]
        : [{ ...mesh, indices: new Uint16Array() }, [coatOf({ placing: NOTHING, slot: 0 }, 0)]];
    const isFirst = !this.#lastDrawn;
    this.#lastDrawn = surface;
    this.#attempt(() => this.#renderer.draw(...surface));
    // A paused world may load nothing more, and would never learn that its drawing is refused.
    if (isFirst) void this.#finish();
  }

  /** A GPU's canvas can be read only in the task that drew it, so it is drawn again. */
  capture(target: Context2D): void {
    const surface = this.#lastDrawn;
    if (!surface) return;
    this.#attempt(() => {
      this.#renderer.draw(...surface);
      drawToCover(target, this.canvas);
    });
  }

  dispose(): void {
    this.#isDisposed = true;
    this.#renderer.dispose();
  }

  #finish(): Promise<void> {
    return this.#renderer.finish().catch((error: unknown) => {
      if (!this.#isDisposed) this.#surroundings.onFailure(error);
    });
  }

  #attempt(work: () => void): void {
    try {
      work();
    } catch (error) {
      this.#surroundings.onFailure(error);
    }
  }
}
