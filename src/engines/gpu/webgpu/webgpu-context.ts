import { LifeError } from '../../../base/errors.ts';
import { expandShader, type ShaderValues } from '../shader-template.ts';

export const SHADERS = import.meta.glob<string>('../../../../shaders/webgpu/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** What a shader's bind group 1 holds, in binding order. Group 0 is always the world. */
export type Bindings = readonly ('read' | 'write' | 'texture')[];

export interface Kernel {
  readonly pipeline: GPUComputePipeline;
  readonly layout: GPUBindGroupLayout;
}

/** A device, with the plumbing that every world on it shares: pipelines, command batching and reading back. */
export class WebGpuContext {
  readonly device: GPUDevice;
  readonly worldLayout: GPUBindGroupLayout;
  readonly #kernels = new Map<string, Promise<Kernel>>();
  #encoder: GPUCommandEncoder | undefined;
  #pass: GPUComputePassEncoder | undefined;
  #failure: Error | undefined;

  constructor(device: GPUDevice) {
    this.device = device;
    const visibility = GPUShaderStage.COMPUTE | GPUShaderStage.FRAGMENT;
    const viewDimension = '2d-array';
    this.worldLayout = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility, buffer: { type: 'uniform' } },
        { binding: 1, visibility: GPUShaderStage.COMPUTE, buffer: { type: 'read-only-storage' } },
        { binding: 2, visibility, texture: { sampleType: 'uint', viewDimension } },
        {
          binding: 3,
          visibility: GPUShaderStage.COMPUTE,
          storageTexture: { format: 'rgba32uint', viewDimension },
        },
      ],
    });
    // WebGPU skips invalid work in silence, which here would mean wrong cells, so the device is given up as lost.
    device.onuncapturederror = ({ error }): void => {
      if (!this.#failure) console.error(error.message);
      this.#failure ??= new LifeError('device-lost', `WebGPU reported an error: ${error.message}`);
    };
    void device.lost.then(() => (this.#failure = deviceLost()));
  }

  createModule(name: string, values: ShaderValues): GPUShaderModule {
    return this.device.createShaderModule({ label: name, code: expandShader(SHADERS, name, values) });
  }

  createLayouts(bindings: Bindings, visibility: number): [GPUPipelineLayout, GPUBindGroupLayout] {
    const kinds = {
      read: { buffer: { type: 'read-only-storage' } },
      write: { buffer: { type: 'storage' } },
      texture: { texture: { sampleType: 'uint' } },
    } as const;
    const own = this.device.createBindGroupLayout({
      entries: bindings.map((kind, binding) => ({ binding, visibility, ...kinds[kind] })),
    });
    const bindGroupLayouts = bindings.length > 0 ? [this.worldLayout, own] : [this.worldLayout];
    return [this.device.createPipelineLayout({ bindGroupLayouts }), own];
  }

  /** Compiles in the background, once for each set of values. */
  kernel(name: string, values: ShaderValues, bindings: Bindings = []): Promise<Kernel> {
    const key = JSON.stringify([name, values]);
    if (!this.#kernels.has(key)) this.#kernels.set(key, this.#compile(name, values, bindings));
    return this.#kernels.get(key)!;
  }

  bind(layout: GPUBindGroupLayout, resources: readonly (GPUBuffer | GPUTextureView)[]): GPUBindGroup {
    const entries = resources.map((resource, binding) => ({
      binding,
      resource: resource instanceof GPUBuffer ? { buffer: resource } : resource,
    }));
    return this.device.createBindGroup({ layout, entries });
  }

  createStorage(bytes: number): GPUBuffer {
    const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    return this.device.createBuffer({ size: bytes, usage });
  }

  /** Writes take effect at once, so commands that still need the old contents are sent first. */
  upload(buffer: GPUBuffer, data: ArrayBufferView<ArrayBuffer>, offset = 0): void {
    this.submit();
    this.device.queue.writeBuffer(buffer, offset, data);
  }

  /** Dispatches gather in one pass until something needs their results. */
  computePass(): GPUComputePassEncoder {
    return (this.#pass ??= this.encoder().beginComputePass());
  }

  encoder(): GPUCommandEncoder {
    this.#pass?.end();
    this.#pass = undefined;
    return (this.#encoder ??= this.device.createCommandEncoder());
  }

  submit(): void {
    if (!this.#encoder) return;
    this.device.queue.submit([this.encoder().finish()]);
    this.#encoder = undefined;
  }

  async finish(): Promise<void> {
    this.submit();
    await this.#checked(this.device.queue.onSubmittedWorkDone());
  }

  /** The buffer's contents as they will be after the commands given so far. */
  async download(buffer: GPUBuffer, offset = 0, size = buffer.size): Promise<Uint32Array<ArrayBuffer>> {
    const usage = GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST;
    const staging = this.device.createBuffer({ size, usage });
    this.encoder().copyBufferToBuffer(buffer, offset, staging, 0, size);
    this.submit();
    try {
      await this.#checked(staging.mapAsync(GPUMapMode.READ));
      return new Uint32Array(staging.getMappedRange().slice(0));
    } finally {
      staging.destroy();
    }
  }

  async #checked(work: Promise<unknown>): Promise<void> {
    try {
      await work;
    } catch (cause) {
      throw this.#failure ?? deviceLost(cause);
    }
    if (this.#failure) throw this.#failure;
  }

  async #compile(name: string, values: ShaderValues, bindings: Bindings): Promise<Kernel> {
    const [pipelineLayout, layout] = this.createLayouts(bindings, GPUShaderStage.COMPUTE);
    // The scope keeps a shader that a driver rejects from counting against the whole device.
    this.device.pushErrorScope('validation');
    const module = this.createModule(name, values);
    const error = await this.device.popErrorScope();
    if (error) throw new Error(`The shader ${name} did not compile: ${error.message}`);
    const pipeline = await this.device.createComputePipelineAsync({
      layout: pipelineLayout,
      compute: { module },
    });
    return { pipeline, layout };
  }
}

function deviceLost(cause?: unknown): LifeError {
  return new LifeError('device-lost', 'The WebGPU device was lost.', { cause });
}
