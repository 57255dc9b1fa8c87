import { sameSize, type Size } from '../../base/geometry.ts';
import type { Bindings } from '../../engines/gpu/passes.ts';
import type { WebGpuContext } from '../../engines/gpu/webgpu/webgpu-context.ts';
import type { Kernel } from '../../engines/gpu/webgpu/webgpu-kernel.ts';
import type { WebGpuPasses, WebGpuTones } from '../../engines/gpu/webgpu/webgpu-passes.ts';
import { packUniforms, type Resources } from '../../engines/gpu/webgpu/wgsl-bindings.ts';
import type { Sample } from '../../engines/sampling.ts';
import { type SurfaceMesh, VERTEX_FLOATS } from '../curved-view.ts';
import type { Palette } from '../palette.ts';
import type { BlurPass } from './glow-passes.ts';
import type { Coat, Renderer, RendererListener } from './renderer.ts';
import { VERTEX_PARTS } from './surface-look.ts';

const SHADERS = import.meta.glob<string>('../../../shaders/render/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const PICTURE_FORMAT = 'rgba8unorm';
const DEPTH_FORMAT = 'depth24plus';

type DrawingKernels = Record<'colour' | 'blur' | 'surface', Kernel>;

async function compile(passes: WebGpuPasses): Promise<DrawingKernels> {
  const attributes = VERTEX_PARTS.map(({ offset, floats }, shaderLocation) => ({
    shaderLocation,
    offset,
    format: `float32x${floats}` as const,
  }));
  const [colour, blur, surface] = await Promise.all([
    passes.kernel('colour', { files: SHADERS, drawnAs: PICTURE_FORMAT }),
    passes.kernel('blur', { files: SHADERS, drawnAs: PICTURE_FORMAT }),
    passes.kernel('surface', {
      files: SHADERS,
      drawnAs: navigator.gpu.getPreferredCanvasFormat(),
      mesh: {
        buffers: [{ arrayStride: 4 * VERTEX_FLOATS, attributes }],
        depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: 'less-equal' },
      },
    }),
  ]);
  return { colour, blur, surface };
}

/** Draws on the WebGPU engine's own device, so its tones never leave it. */
export class WebGpuRenderer implements Renderer {
  readonly canvas = document.createElement('canvas');
  readonly #context: WebGpuContext;
  readonly #kernels: DrawingKernels;
  readonly #screen = this.canvas.getContext('webgpu') as GPUCanvasContext;
  readonly #sampler: GPUSampler;
  readonly #textures = new Map<string, GPUTexture>();
  readonly #buffers = new Map<string, GPUBuffer>();
  readonly #stopListening: () => void;
  readonly #errors: Promise<GPUError | null>[] = [];
  readonly #loaded: Resources[] = [];

  private constructor(context: WebGpuContext, kernels: DrawingKernels, listener: RendererListener) {
    const { device } = (this.#context = context);
    this.#kernels = kernels;
    this.#screen.configure({ device, format: navigator.gpu.getPreferredCanvasFormat(), alphaMode: 'opaque' });
    this.#sampler = device.createSampler({ magFilter: 'linear', minFilter: 'linear' });
    this.#stopListening = context.on('closing', listener.onClosing);
    void device.lost.then(listener.onLost);
  }

  static async open(passes: WebGpuPasses, listener: RendererListener): Promise<Renderer> {
    return new WebGpuRenderer(passes.context, await compile(passes), listener);
  }

  load({ tones, window }: Sample, palette: Palette, blurs: readonly BlurPass[], slot: number): void {
    const [context, { colour, blur }] = [this.#context, this.#kernels];
    const run = (kernel: Kernel, target: GPUTexture, resources: Resources): GPUTextureView => {
      context.draw(kernel.pipeline, target, [kernel.bind(resources)]);
      return target.createView();
    };
    this.#submit(() => {
      const picture = run(colour, this.#texture(`picture ${slot}`, window), {
        tones: (tones as WebGpuTones).texture.createView(),
        palette: { buffer: this.#buffer('palette', palette) },
      });
      const blurred = blurs.reduce((source, { size, uniforms }, index) => {
        const name = `blur ${index} of ${slot}`;
        return run(blur, this.#texture(name, size), {
          blur: this.#struct(name, blur, uniforms),
          picture: source,
        });
      }, picture);
      this.#loaded[slot] = { picture, blurred, smoothly: this.#sampler };
    });
  }

  draw({ vertices, indices }: SurfaceMesh, coats: readonly Coat[]): void {
    const [context, { surface }] = [this.#context, this.#kernels];
    if (Math.max(this.canvas.width, this.canvas.height) > context.device.limits.maxTextureDimension2D)
      throw new Error('The canvas is larger than a texture.');
    this.#submit(() => {
      const view = this.#screen.getCurrentTexture().createView();
      const depth = this.#texture('depth', this.canvas, DEPTH_FORMAT).createView();
      const clearValue = [...coats[0].look.background, 1];
      const pass = context.encoder().beginRenderPass({
        colorAttachments: [{ view, clearValue, loadOp: 'clear', storeOp: 'store' }],
        depthStencilAttachment: {
          view: depth,
          depthClearValue: 1,
          depthLoadOp: 'clear',
          depthStoreOp: 'discard',
        },
      });
      if (indices.length > 0) {
        pass.setPipeline(surface.pipeline as GPURenderPipeline);
        pass.setVertexBuffer(0, this.#buffer('vertices', vertices));
        pass.setIndexBuffer(this.#buffer('indices', indices), 'uint16');
        for (const { look, slot } of coats) {
          const resources = { ...this.#loaded[slot], look: this.#struct(`look ${slot}`, surface, look) };
          pass.setBindGroup(0, surface.bind(resources));
          pass.drawIndexed(indices.length);
        }
      }
      pass.end();
    });
  }

  async finish(): Promise<void> {
    const [errors] = await Promise.all([Promise.all(this.#errors.splice(0)), this.#context.finish()]);
    const error = errors.find(Boolean);
    if (error) throw new Error(error.message);
  }

  dispose(): void {
    this.#stopListening();
    this.#screen.unconfigure();
    for (const resource of [...this.#textures.values(), ...this.#buffers.values()]) resource.destroy();
  }

  /** The error scopes keep a fault in drawing from counting against the engine's device. */
  #submit(encode: () => void): void {
    const [context, scopes] = [this.#context, ['validation', 'out-of-memory'] as const];
    context.submit();
    for (const scope of scopes) context.device.pushErrorScope(scope);
    try {
      encode();
    } finally {
      context.submit();
      this.#errors.push(...scopes.map(() => context.device.popErrorScope().catch(() => null)));
    }
  }

  #texture(name: string, { width, height }: Size, format: GPUTextureFormat = PICTURE_FORMAT): GPUTexture {
    const old = this.#textures.get(name);
    if (old && sameSize(old, { width, height })) return old;
    old?.destroy();
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    const texture = this.#context.device.createTexture({ size: [width, height], format, usage });
    this.#textures.set(name, texture);
    return texture;
  }

  /** The presenter's structs are all of floats. */
  #struct(name: string, kernel: Kernel, values: Bindings): GPUBufferBinding {
    return { buffer: this.#buffer(name, Float32Array.from(packUniforms(kernel, values))) };
  }

  /** The buffer of that name, filled with `data`. It is replaced only to grow. */
  #buffer(name: string, data: ArrayBufferView<ArrayBuffer>): GPUBuffer {
    const { device } = this.#context;
    let buffer = this.#buffers.get(name);
    if (!buffer || buffer.size < data.byteLength) {
      buffer?.destroy();
      const { COPY_DST, UNIFORM, STORAGE, VERTEX, INDEX } = GPUBufferUsage;
      const size = 256 * Math.ceil(data.byteLength / 256);
      buffer = device.createBuffer({ size, usage: COPY_DST | UNIFORM | STORAGE | VERTEX | INDEX });
      this.#buffers.set(name, buffer);
    }
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  }
}
