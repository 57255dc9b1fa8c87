import { Emitter } from '../../../base/emitter.ts';
import { LifeError } from '../../../base/errors.ts';
import { pollerOf } from './queue-poller.ts';

export const SHADERS = import.meta.glob<string>('../../../../shaders/webgpu/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** A device, with the plumbing that every world on it shares: compiling, command batching and reading back. */
export class WebGpuContext extends Emitter<{ closing: undefined }> {
  readonly device: GPUDevice;
  readonly #waitFor: ReturnType<typeof pollerOf>;
  #encoder: GPUCommandEncoder | undefined;
  #pass: GPUComputePassEncoder | undefined;
  #failure: Error | undefined;

  constructor(device: GPUDevice) {
    super();
    this.device = device;
    this.#waitFor = pollerOf(device.queue);
    // WebGPU skips invalid work in silence, which here would mean wrong cells, so the device is given up as lost.
    // Safari never calls an `onuncapturederror` property.
    device.addEventListener('uncapturederror', (event) => {
      // In Node, Dawn would print the error to standard output, among a command's results.
      event.preventDefault();
      const { error } = event;
      if (!this.#failure) console.error(error.message);
      this.#failure ??= new LifeError('device-lost', `WebGPU reported an error: ${error.message}`);
    });
    void device.lost.then(() => (this.#failure = deviceLost()));
  }

  close(): void {
    this.emit('closing', undefined);
    this.device.destroy();
  }

  /** Rejects with a plain `Error` if the driver rejects the shader. */
  async compileModule(name: string, code: string): Promise<GPUShaderModule> {
    // The scope keeps a shader that a driver rejects from counting against the whole device.
    this.device.pushErrorScope('validation');
    const module = this.device.createShaderModule({ label: name, code });
    const error = await this.popError();
    if (error) throw new Error(`The shader ${name} did not compile: ${error.message}`);
    return module;
  }

  /** Ends the innermost error scope. */
  popError(): Promise<GPUError | null> {
    return this.#waitFor(this.device.popErrorScope());
  }

  /** Runs a fragment shader once for each pixel of `target`. */
  draw(pipeline: GPUPipelineBase, target: GPUTexture, groups: readonly GPUBindGroup[]): void {
    const pass = this.encoder().beginRenderPass({
      colorAttachments: [{ view: target.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline as GPURenderPipeline);
    groups.forEach((group, index) => pass.setBindGroup(index, group));
    pass.draw(3);
    pass.end();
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

  /** Commands that have not been sent may still use the memory, so they are sent first. */
  destroy(memory: GPUBuffer | GPUTexture): void {
    this.submit();
    memory.destroy();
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
      await this.#waitFor(work);
    } catch (cause) {
      throw this.#failure ?? deviceLost(cause);
    }
    if (this.#failure) throw this.#failure;
  }
}

function deviceLost(cause?: unknown): LifeError {
  return new LifeError('device-lost', 'The WebGPU device was lost.', { cause });
}
