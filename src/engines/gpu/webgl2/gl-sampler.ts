import { rectOf, sameSize } from '../../../base/geometry.ts';
import type { BlockWindow } from '../../block-window.ts';
import { overlapOf, type Sample, type SampleRequest, type TextureTones, TONES } from '../../sampling.ts';
import { throwAsLost } from '../rejected-shader.ts';
import type { GlContext, Surface } from './gl-context.ts';
import type { GlWorld } from './gl-world.ts';

export interface GlTones extends TextureTones {
  readonly api: 'webgl2';
  readonly context: GlContext;
  readonly texture: WebGLTexture;
}

/** Runs `sample.glsl` into two textures by turns, as each sample reads the one before. */
export class GlSampler {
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

  async sample(request: SampleRequest, states: number): Promise<Sample> {
    const { window, persistence } = request;
    const [context, world] = [this.#context, this.#world];
    const { gl } = context;
    const program = await context.program('sample', { ...world.shaderValues, ...TONES }).catch(throwAsLost);
    context.throwIfLost();
    if (!sameSize(this.#spare, window)) {
      context.deleteSurface(this.#spare);
      this.#spare = context.createSurface(window, gl.R8UI);
    }
    const { shift, previousSize } = overlapOf(request, this.#window, world.size);
    context.draw(program, this.#spare, rectOf(window), {
      ...world.uniformsFor(window),
      previous_tones: this.#previous.texture,
      shift: [shift.x, shift.y],
      previous_size: [previousSize.width, previousSize.height],
      persistence,
      states,
    });
    [this.#previous, this.#spare, this.#window] = [this.#spare, this.#previous, window];
    const tones: GlTones = { api: 'webgl2', context, texture: this.#previous.texture };
    return { window, worldSize: world.size, tones };
  }

  dispose(): void {
    this.#context.deleteSurface(this.#previous);
    this.#context.deleteSurface(this.#spare);
  }
}
