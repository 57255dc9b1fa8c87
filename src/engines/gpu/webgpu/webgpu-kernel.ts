// Compiles a WGSL shader with the layout that its own declarations give, so that it is bound by their names.

import type { PassOptions } from '../passes.ts';
import { expandShader, filesIn } from '../shader-template.ts';
import { SHADERS, type WebGpuContext } from './webgpu-context.ts';
import { type GroupLayout, layOutGroup } from './wgsl-bindings.ts';

/** A compiled shader, with the layout of its own bind group. */
export interface Kernel extends GroupLayout {
  readonly pipeline: GPUComputePipeline | GPURenderPipeline;
}

export interface KernelOptions extends Omit<PassOptions, 'drawnAs'> {
  /** The format that a fragment shader draws. Without it, the shader computes. */
  readonly drawnAs?: GPUTextureFormat;
  /** For a shader that draws a mesh, and not the whole of its target. */
  readonly mesh?: { buffers: GPUVertexBufferLayout[]; depthStencil: GPUDepthStencilState };
  /** A world is bind group 0 of its passes, and their own bindings are then group 1. */
  readonly world?: GroupLayout;
}

export async function compileKernel(
  context: WebGpuContext,
  shader: string,
  { values = {}, files, drawnAs, mesh, world }: KernelOptions,
): Promise<Kernel> {
  const { device } = context;
  const code = expandShader({ ...SHADERS, ...filesIn('wgsl', files) }, shader, values);
  const stage = drawnAs ? GPUShaderStage.FRAGMENT : GPUShaderStage.COMPUTE;
  const own = layOutGroup(device, { shader, code, group: world ? 1 : 0 }, () => stage);
  const groups = [world, own].flatMap((group) => (group?.declared.length ? [group.layout] : []));
  const layout = device.createPipelineLayout({ bindGroupLayouts: groups });
  const module = await context.compileModule(shader, code);
  const pipeline = await (drawnAs
    ? device.createRenderPipelineAsync({
        layout,
        vertex: { module, buffers: mesh?.buffers },
        fragment: { module, targets: [{ format: drawnAs }] },
        depthStencil: mesh?.depthStencil,
      })
    : device.createComputePipelineAsync({ layout, compute: { module } }));
  return { ...own, pipeline };
}
