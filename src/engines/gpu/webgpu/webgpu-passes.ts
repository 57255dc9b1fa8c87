import { tooLarge } from '../../../base/errors.ts';
import type { Size } from '../../../base/geometry.ts';
import type { TextureTones } from '../../sampling.ts';
import type {
  Allocation,
  Bindings,
  EntryWords,
  List,
  Passes,
  PassOptions,
  Table,
  TableFormat,
  TablePass,
} from '../passes.ts';
import { valueFor } from '../shader-inputs.ts';
import type { ShaderValues } from '../shader-template.ts';
import { StructStore } from './struct-store.ts';
import { SHADERS, type WebGpuContext } from './webgpu-context.ts';
import { compileKernel, type Kernel, type KernelOptions } from './webgpu-kernel.ts';
import { createList, createTable, type WebGpuList, type WebGpuTable } from './webgpu-memory.ts';
import { type GroupLayout, layOutGroup, packStruct } from './wgsl-bindings.ts';

/** The workgroups of every shader that computes a table. */
const WORKGROUP_SIDE = 8;

export interface WebGpuTones extends TextureTones {
  readonly api: 'webgpu';
  readonly context: WebGpuContext;
  readonly passes: WebGpuPasses;
  readonly texture: GPUTexture;
}

/** What a world gives to each of its passes. */
export interface WorldGroup {
  readonly front: GPUBindGroup;
  readonly shaderValues: ShaderValues;
}

/** Bind group 0, as `world.wgsl` declares it. Every world of a device shares it, and so shares its kernels. */
function createWorldLayout(device: GPUDevice): GroupLayout {
  const { COMPUTE, FRAGMENT } = GPUShaderStage;
  const code = SHADERS['../../../../shaders/webgpu/world.wgsl'];
  // A pass that is drawn only reads cells.
  const stagesOf = (name: string): number =>
    ['world', 'source'].includes(name) ? COMPUTE | FRAGMENT : COMPUTE;
  return layOutGroup(device, { shader: 'world', code, group: 0 }, stagesOf);
}

export class WebGpuPasses implements Passes {
  readonly mostListRows = Infinity;
  readonly context: WebGpuContext;
  readonly worldLayout: GroupLayout;
  readonly #structs: StructStore;
  readonly #kernels = new Map<string, Promise<Kernel>>();

  constructor(context: WebGpuContext) {
    this.context = context;
    this.worldLayout = createWorldLayout(context.device);
    this.#structs = new StructStore(context);
  }

  createTable(size: Size, drawnAs?: TableFormat): Table {
    return createTable(this.context, size, drawnAs);
  }

  createList(size: Size, entryWords: EntryWords): List {
    return createList(this.context, size, entryWords);
  }

  async tryAllocating<Made>(create: () => Made): Promise<Allocation<Made>> {
    const { context } = this;
    context.device.pushErrorScope('out-of-memory');
    context.device.pushErrorScope('validation');
    const made = create();
    const [invalid, noMemory] = await Promise.all([context.popError(), context.popError()]);
    if (!invalid && !noMemory) return { made };
    const reason = noMemory ? 'The GPU has too little memory.' : "That is past the GPU's texture limits.";
    return { made, refusal: tooLarge(reason, { cause: noMemory ?? invalid }) };
  }

  async tablePass(shader: string, options?: PassOptions, world?: WorldGroup): Promise<TablePass> {
    const kernel = await this.kernel(shader, options, world);
    return (target, { width, height }, bindings) => {
      const own = this.bind(kernel, { ...bindings, result: target });
      const groups = world ? [world.front, own] : [own];
      if (options?.drawnAs) this.context.draw(kernel.pipeline, (target as WebGpuTable).texture, groups);
      else
        this.dispatch(kernel, groups, Math.ceil(width / WORKGROUP_SIDE), Math.ceil(height / WORKGROUP_SIDE));
    };
  }

  tonesOf(table: Table): WebGpuTones {
    return { api: 'webgpu', context: this.context, passes: this, texture: (table as WebGpuTable).texture };
  }

  flush(): void {
    this.context.submit();
  }

  finish(): Promise<void> {
    return this.context.finish();
  }

  /** Compiles in the background, once for each set of values. */
  kernel(shader: string, options?: KernelOptions, world?: WorldGroup): Promise<Kernel> {
    const values = { ...options?.values, ...world?.shaderValues };
    const key = JSON.stringify([shader, values, options?.drawnAs]);
    const all = { ...options, values, world: world && this.worldLayout };
    if (!this.#kernels.has(key)) this.#kernels.set(key, compileKernel(this.context, shader, all));
    return this.#kernels.get(key)!;
  }

  /** A group that holds numbers must be used before the next is bound. One that holds only memory may be kept. */
  bind(kernel: Kernel, bindings: Bindings): GPUBindGroup {
    this.#structs.makeRoom(kernel.declared.length);
    const resources: Record<string, GPUBindingResource> = {};
    for (const input of kernel.declared) {
      resources[input.name] = input.members
        ? this.#structs.place(packStruct(input.members, kernel.shader, bindings))
        : (valueFor(input, kernel.shader, bindings) as WebGpuTable | WebGpuList).resource;
    }
    return kernel.bind(resources);
  }

  dispatch({ pipeline }: Kernel, groups: readonly GPUBindGroup[], x: number, y = 1, z = 1): void {
    const pass = this.context.computePass();
    pass.setPipeline(pipeline as GPUComputePipeline);
    groups.forEach((group, index) => pass.setBindGroup(index, group));
    pass.dispatchWorkgroups(x, y, z);
  }
}
