import source from '../../../shaders/render/colour.wgsl?raw';
import { sameSize } from '../../base/geometry.ts';
import { throwAsLost } from '../../engines/gpu/rejected-shader.ts';
import type { WebGpuPasses, WebGpuTones } from '../../engines/gpu/webgpu/webgpu-passes.ts';
import type { Palette } from '../palette.ts';

type Colourer = (tones: GPUTexture, palette: Palette) => ImageBitmap;

/** A colourer goes when its device does. */
const colourers = new WeakMap<WebGpuPasses, Promise<Colourer>>();

async function createColourer(passes: WebGpuPasses): Promise<Colourer> {
  const { context } = passes;
  const format = navigator.gpu.getPreferredCanvasFormat();
  const files = { '/colour.wgsl': source };
  const kernel = await passes.kernel('colour', { files, drawnAs: format });
  const colours = context.createStorage(4 * 256);
  const canvas = new OffscreenCanvas(1, 1);
  const surface = canvas.getContext('webgpu') as GPUCanvasContext;
  const configuration = { device: context.device, format, alphaMode: 'opaque' } as const;
  surface.configure(configuration);
  return (tones, palette) => {
    if (!sameSize(canvas, tones)) Object.assign(canvas, { width: tones.width, height: tones.height });
    // Firefox unconfigures a canvas at each transfer. Chrome before 131 has no way to ask, and no need.
    if (surface.getConfiguration?.() === null) surface.configure(configuration);
    context.upload(colours, palette);
    const group = kernel.bind({ tones: tones.createView(), palette: { buffer: colours } });
    context.draw(kernel.pipeline, surface.getCurrentTexture(), [group]);
    context.submit();
    return canvas.transferToImageBitmap();
  };
}

/** Runs `colour.wgsl` into a canvas of its own. */
export async function colourOnWebGpu(
  { passes, texture }: WebGpuTones,
  palette: Palette,
): Promise<ImageBitmap> {
  if (!colourers.has(passes)) colourers.set(passes, createColourer(passes).catch(throwAsLost));
  const colour = await colourers.get(passes)!;
  const image = colour(texture, palette);
  await passes.finish();
  return image;
}
