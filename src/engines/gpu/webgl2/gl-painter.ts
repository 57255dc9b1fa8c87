import { rectOf, sameSize } from '../../../base/geometry.ts';
import type { BlockWindow } from '../../block-window.ts';
import { overlapOf, type PaintRequest, TONES } from '../../picture.ts';
import type { GlContext, Surface } from './gl-context.ts';
import type { GlWorld } from './gl-world.ts';

/** Runs `paint.glsl` and `colour.glsl`, and hands the canvas's picture over without it leaving the GPU. */
export class GlPainter {
  readonly #context: GlContext;
  readonly #world: GlWorld;
  #previous: Surface;
  #spare: Surface;
  #window: BlockWindow | undefined;

  constructor(context: GlContext, world: GlWorld) {
    this.#context = context;
    this.#world = world;
    this.#previous = context.createSurface({ width: 1, height: 1 }, context.gl.R8UI);
    this.#spare = context.createSurface({ width: 1, height: 1 }, context.gl.R8UI);
  }

  async paint(request: PaintRequest, states: number): Promise<ImageBitmap> {
    const { window, persistence } = request;
    const [context, world] = [this.#context, this.#world];
    const { gl } = context;
    const [paint, colour] = await Promise.all([
      context.program('paint', { ...world.shaderValues, ...TONES }),
      context.program('colour'),
    ]);
    context.throwIfLost();
    if (!sameSize(this.#spare, window)) {
      context.deleteSurface(this.#spare);
      this.#spare = context.createSurface(window, gl.R8UI);
    }
    const { shift, previousSize } = overlapOf(request, this.#window, world.size);
    context.draw(paint, this.#spare, rectOf(window), {
      ...world.uniformsFor(window),
      previous_tones: this.#previous.texture,
      shift: [shift.x, shift.y],
      previous_size: [previousSize.width, previousSize.height],
      persistence,
      states,
    });
    [this.#previous, this.#spare, this.#window] = [this.#spare, this.#previous, window];

    const canvas = gl.canvas as OffscreenCanvas;
    if (!sameSize(canvas, window)) Object.assign(canvas, { width: window.width, height: window.height });
    const palette = context.createTexture({ width: 256, height: 1 }, gl.RGBA8, request.palette);
    const screen = { framebuffer: null, width: window.width, height: window.height };
    context.draw(colour, screen, rectOf(window), { tones: this.#previous.texture, palette });
    gl.deleteTexture(palette);

    const picture = canvas.transferToImageBitmap();
    // Waiting here is the back-pressure: frames cannot pile up behind a slow GPU.
    await context.finish();
    return picture;
  }

  dispose(): void {
    this.#context.deleteSurface(this.#previous);
    this.#context.deleteSurface(this.#spare);
  }
}
