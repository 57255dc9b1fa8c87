import { sameSize, type Size } from '../../../base/geometry.ts';
import type { BlockWindow } from '../../block-window.ts';
import { overlapOf, type Sample, type SampleRequest, type TextureTones, TONES } from '../../sampling.ts';
import { throwAsLost } from '../rejected-shader.ts';
import type { WebGpuContext } from './webgpu-context.ts';
import type { WebGpuWorld } from './webgpu-world.ts';

export interface WebGpuTones extends TextureTones {
  readonly api: 'webgpu';
  readonly context: WebGpuContext;
  readonly texture: GPUTexture;
}

const TONE_FORMAT = 'r8uint';

/** Runs `sample.wgsl` into two textures by turns, as each sample reads the one before. */
export class WebGpuSampler {
  readonly #context: WebGpuContext;
  readonly #world: WebGpuWorld;
  #previous: GPUTexture;
  #spare: GPUTexture;
  #window: BlockWindow | undefined;

  constructor(context: WebGpuContext, world: WebGpuWorld) {
    this.#context = context;
    this.#world = world;
    this.#previous = this.#createTones({ width: 1, height: 1 });
    this.#spare = this.#createTones({ width: 1, height: 1 });
  }

  async sample(request: SampleRequest, states: number): Promise<Sample> {
    const { window, persistence } = request;
    const [context, world] = [this.#context, this.#world];
    const values = { ...world.shaderValues, ...TONES };
    const { pipeline, layout } = await context
      .fragmentKernel('sample', values, ['read', 'read', 'read', 'texture'], TONE_FORMAT)
      .catch(throwAsLost);
    if (!sameSize(this.#spare, window)) {
      this.#spare.destroy();
      this.#spare = this.#createTones(window);
    }
    world.setView(window, { ...overlapOf(request, this.#window, world.size), persistence, states });
    const resources = [world.view, world.blockCounts, world.tileStats, this.#previous.createView()];
    context.draw(pipeline, this.#spare, [world.forwards, context.bind(layout, resources)]);
    [this.#previous, this.#spare, this.#window] = [this.#spare, this.#previous, window];
    const tones: WebGpuTones = { api: 'webgpu', context, texture: this.#previous };
    return { window, worldSize: world.size, tones };
  }

  dispose(): void {
    this.#previous.destroy();
    this.#spare.destroy();
  }

  #createTones({ width, height }: Size): GPUTexture {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return this.#context.device.createTexture({ size: [width, height], format: TONE_FORMAT, usage });
  }
}
