import { sameSize } from '../../../base/geometry.ts';
import type { BlockWindow } from '../../block-window.ts';
import { overlapOf, type PaintRequest, TONES } from '../../picture.ts';
import type { WebGpuContext } from './webgpu-context.ts';
import type { WebGpuWorld } from './webgpu-world.ts';

/** Runs `paint.wgsl` into a canvas of its own, and hands the result over without it leaving the GPU. */
export class WebGpuPainter {
  readonly #context: WebGpuContext;
  readonly #world: WebGpuWorld;
  readonly #canvas = new OffscreenCanvas(1, 1);
  readonly #surface = this.#canvas.getContext('webgpu') as GPUCanvasContext;
  readonly #pipeline: GPURenderPipeline;
  readonly #layout: GPUBindGroupLayout;
  readonly #palette: GPUBuffer;
  #previous: GPUTexture;
  #spare: GPUTexture;
  #window: BlockWindow | undefined;

  constructor(context: WebGpuContext, world: WebGpuWorld) {
    this.#context = context;
    this.#world = world;
    const { device } = context;
    const format = navigator.gpu.getPreferredCanvasFormat();
    this.#surface.configure({ device, format, alphaMode: 'opaque' });
    const module = context.createModule('paint', { ...world.shaderValues, ...TONES });
    const [layout, own] = context.createLayouts(
      ['read', 'read', 'read', 'read', 'texture'],
      GPUShaderStage.FRAGMENT,
    );
    this.#layout = own;
    this.#pipeline = device.createRenderPipeline({
      layout,
      vertex: { module },
      fragment: { module, targets: [{ format }, { format: 'r8uint' }] },
    });
    this.#palette = context.createStorage(4 * 256);
    this.#previous = this.#createTones();
    this.#spare = this.#createTones();
  }

  async paint(request: PaintRequest, states: number): Promise<ImageBitmap> {
    const { window, persistence } = request;
    const [context, world] = [this.#context, this.#world];
    if (!sameSize(this.#canvas, window))
      Object.assign(this.#canvas, { width: window.width, height: window.height });
    if (!sameSize(this.#spare, window)) {
      this.#spare.destroy();
      this.#spare = this.#createTones();
    }
    world.setView(window, { ...overlapOf(request, this.#window, world.size), persistence, states });
    context.upload(this.#palette, request.palette);

    const pass = context.encoder().beginRenderPass({
      colorAttachments: [this.#surface.getCurrentTexture(), this.#spare].map((texture) => ({
        view: texture.createView(),
        loadOp: 'clear',
        storeOp: 'store',
      })),
    });
    const resources = [
      world.view,
      world.blockCounts,
      world.tileStats,
      this.#palette,
      this.#previous.createView(),
    ];
    pass.setPipeline(this.#pipeline);
    pass.setBindGroup(0, world.forwards);
    pass.setBindGroup(1, context.bind(this.#layout, resources));
    pass.draw(3);
    pass.end();
    context.submit();
    [this.#previous, this.#spare, this.#window] = [this.#spare, this.#previous, window];

    const picture = this.#canvas.transferToImageBitmap();
    // Waiting here is the back-pressure: frames cannot pile up behind a slow GPU.
    await context.finish();
    return picture;
  }

  dispose(): void {
    for (const resource of [this.#palette, this.#previous, this.#spare]) resource.destroy();
    this.#surface.unconfigure();
  }

  #createTones(): GPUTexture {
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.TEXTURE_BINDING;
    return this.#context.device.createTexture({
      size: [this.#canvas.width, this.#canvas.height],
      format: 'r8uint',
      usage,
    });
  }
}
