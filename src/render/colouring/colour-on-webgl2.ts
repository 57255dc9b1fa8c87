import source from '../../../shaders/render/colour.glsl?raw';
import { rectOf, sameSize, type Size } from '../../base/geometry.ts';
import { throwAsLost } from '../../engines/gpu/rejected-shader.ts';
import type { GlTones } from '../../engines/gpu/webgl2/gl-sampler.ts';
import type { Palette } from '../themes.ts';

/** Runs `colour.glsl` into the context's own canvas. */
export async function colourOnWebGl2(
  { context, texture }: GlTones,
  { width, height }: Size,
  palette: Palette,
): Promise<ImageBitmap> {
  const program = await context.program('colour', {}, { '/colour.glsl': source }).catch(throwAsLost);
  context.throwIfLost();
  const { gl } = context;
  const canvas = gl.canvas as OffscreenCanvas;
  const screen = { framebuffer: null, width, height };
  if (!sameSize(canvas, screen)) Object.assign(canvas, { width, height });
  const colours = context.createTexture({ width: 256, height: 1 }, gl.RGBA8, palette);
  context.draw(program, screen, rectOf(screen), { tones: texture, palette: colours });
  gl.deleteTexture(colours);
  const image = canvas.transferToImageBitmap();
  await context.finish();
  return image;
}
