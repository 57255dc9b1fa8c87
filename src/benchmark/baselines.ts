import { type LifeError, tooLarge } from '../base/errors.ts';
import { rectOf } from '../base/geometry.ts';
import { GlContext } from '../engines/gpu/webgl2/gl-context.ts';
import { requestAdapter } from '../engines/gpu/webgpu/open-webgpu.ts';
import { WebGpuContext } from '../engines/gpu/webgpu/webgpu-context.ts';
import { compileKernel } from '../engines/gpu/webgpu/webgpu-kernel.ts';

export type BaselineKind = 'cell' | 'word' | 'copy';

/** Does a piece of work that many times, and resolves when it is really done. */
export type Repeatable = (count: number) => Promise<void>;

export interface Baselines {
  /**
   * A step of a square torus by a simple kernel, or a copy of `COPY_BYTES`. None depends on the cells.
   * Rejects with `too-large` when there is no room.
   */
  prepare(kind: BaselineKind, side: number): Promise<Repeatable>;
  dispose(): void;
}

/** Larger than most GPUs' caches. */
export const COPY_BYTES = 128 * 2 ** 20;

function noRoom(): LifeError {
  return tooLarge('The adapter has too little memory.');
}

export async function openWebGpuBaselines(): Promise<Baselines> {
  const adapter = await requestAdapter();
  const { maxBufferSize, maxStorageBufferBindingSize } = adapter.limits;
  const context = new WebGpuContext(
    await adapter.requestDevice({ requiredLimits: { maxBufferSize, maxStorageBufferBindingSize } }),
  );
  const { device } = context;
  async function prepare(kind: BaselineKind, side: number): Promise<Repeatable> {
    const across = kind === 'cell' ? side : side / 32;
    const bytes = kind === 'copy' ? COPY_BYTES : 4 * across * side;
    if (bytes > Math.min(maxBufferSize, maxStorageBufferBindingSize)) throw noRoom();
    device.pushErrorScope('out-of-memory');
    const [a, b] = [0, 1].map(() => context.createStorage(bytes));
    if (await context.popError()) throw noRoom();
    if (kind === 'copy') {
      return (count) => {
        for (let done = 0; done < count; done++) context.encoder().copyBufferToBuffer(a, 0, b, 0, COPY_BYTES);
        return context.finish();
      };
    }
    const kernel = await compileKernel(context, `baseline-${kind}`, { values: { SIDE: side } });
    const groups = [
      kernel.bind({ source: { buffer: a }, destination: { buffer: b } }),
      kernel.bind({ source: { buffer: b }, destination: { buffer: a } }),
    ];
    return (count) => {
      const pass = context.computePass();
      pass.setPipeline(kernel.pipeline as GPUComputePipeline);
      for (let done = 0; done < count; done++) {
        pass.setBindGroup(0, groups[done % 2]);
        pass.dispatchWorkgroups(across / 16, side / 16);
      }
      return context.finish();
    };
  }
  return { prepare, dispose: () => device.destroy() };
}

export function openWebGl2Baselines(): Baselines {
  const gl = new OffscreenCanvas(1, 1).getContext('webgl2', { powerPreference: 'high-performance' })!;
  const context = new GlContext(gl);
  async function prepare(kind: BaselineKind, side: number): Promise<Repeatable> {
    const { format, ...size } = {
      cell: { width: side, height: side, format: gl.R8UI },
      word: { width: side / 32, height: side, format: gl.R32UI },
      copy: { width: 2048, height: COPY_BYTES / 16 / 2048, format: gl.RGBA32UI },
    }[kind];
    if (Math.max(size.width, size.height) > (gl.getParameter(gl.MAX_TEXTURE_SIZE) as number)) throw noRoom();
    const pair = [0, 1].map(() => context.createDrawable(size, format));
    if (gl.getError() === gl.OUT_OF_MEMORY) throw noRoom();
    const program = kind === 'copy' ? undefined : await context.program(`baseline-${kind}`, { SIDE: side });
    return (count) => {
      for (let done = 0; done < count; done++) {
        const [from, to] = pair.reverse();
        if (program) {
          context.draw(program, to, rectOf(size), { source: from.texture });
        } else {
          gl.bindFramebuffer(gl.FRAMEBUFFER, from.framebuffer);
          gl.bindTexture(gl.TEXTURE_2D, to.texture);
          gl.copyTexSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 0, 0, size.width, size.height);
        }
      }
      return context.finish();
    };
  }
  return { prepare, dispose: () => gl.getExtension('WEBGL_lose_context')?.loseContext() };
}
