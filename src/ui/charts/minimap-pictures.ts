import { tickOf } from '../../base/generations.ts';
import { clamp, type Point, relativeTo } from '../../base/geometry.ts';
import { sizeInBlocks } from '../../engines/block-window.ts';
import type { Camera } from '../../render/camera.ts';
import { colourSample } from '../../render/colouring/colour-sample.ts';
import { offsetBetween } from '../../render/fine-points.ts';
import { paletteFor } from '../../render/palette.ts';
import { sampleRequestFor } from '../../render/sample-request.ts';
import { coloursOf } from '../../render/themes.ts';
import type { ShownSimulation } from '../../render/shown-simulation.ts';
import { inverseOf, mapPoint } from '../../topology/isometry.ts';
import { copiesUnder } from '../../topology/tiling.ts';

const MOST_BLOCKS = 256;
/** In the map's CSS pixels: a giant world's viewport would be too small to see. */
const SMALLEST_VIEWPORT = 5;
/** In widths of the map. A canvas cannot draw to a point that is very far off. */
const FAR_OFF = 100;

/** Draws the whole world, small, as the view would show it. The view's trails are not disturbed. */
export async function drawOverview(simulation: ShownSimulation, canvas: HTMLCanvasElement): Promise<void> {
  await simulation.read.glance(async (glance) => {
    const { extent, appearance, generation } = simulation;
    const level = Math.max(0, Math.ceil(Math.log2(Math.max(extent.width, extent.height) / MOST_BLOCKS)));
    const zoom = 2 ** -level;
    const sample = await glance.sample(sampleRequestFor(appearance, extent, level, tickOf(generation)));
    const image = await colourSample(
      sample,
      paletteFor(appearance, { level, zoom, rule: glance.setup.rule }),
    );
    const context = Object.assign(canvas, sizeInBlocks(extent, level)).getContext('2d')!;
    context.fillStyle = coloursOf(appearance).background;
    context.fillRect(0, 0, canvas.width, canvas.height);
    const { x, y } = relativeTo(extent, sample.origin);
    // A grid's blocks may be smaller than were asked for.
    const scale = 2 ** (sample.window.level - level);
    const left = Math.round(x * zoom + sample.window.x * scale);
    const top = Math.round(y * zoom + sample.window.y * scale);
    context.drawImage(image, left, top, image.width * scale, image.height * scale);
    image.close();
  });
}

/** Outlines the part of the world that is on the screen, on a canvas that fills the minimap. */
export function drawViewport(simulation: ShownSimulation, camera: Camera, canvas: HTMLCanvasElement): void {
  const { setup, extent } = simulation;
  const { clientWidth: width, clientHeight: height } = canvas.parentElement!;
  Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
  const context = canvas.getContext('2d')!;
  context.scale(devicePixelRatio, devicePixelRatio);

  const onMap = ({ x, y }: Point): Point => ({
    x: clamp((x - extent.x) / extent.width, -FAR_OFF, FAR_OFF) * width,
    y: clamp((y - extent.y) / extent.height, -FAR_OFF, FAR_OFF) * height,
  });
  const middle = camera.pose;
  const { width: right, height: bottom } = camera.screen;
  // Corners, and not a rectangle, because a hexagonal world is sheared.
  const corners = [
    { x: 0, y: 0 },
    { x: right, y: 0 },
    { x: right, y: bottom },
    { x: 0, y: bottom },
  ].map((pixel) => offsetBetween(middle, camera.toWorld(pixel)));
  // A thin world's map is stretched, so each side has its own scale.
  const growthOf = (cells: number, share: number): number =>
    Math.max(1, SMALLEST_VIEWPORT / (2 * cells * share));
  const across = growthOf(corners[2].x, width / extent.width);
  const down = growthOf(corners[2].y, height / extent.height);
  const grown = corners.map(({ x, y }) => ({ x: middle.x + x * across, y: middle.y + y * down }));
  const around = {
    x: middle.x - extent.width,
    y: middle.y - extent.height,
    width: 2 * extent.width,
    height: 2 * extent.height,
  };
  const outline = new Path2D();
  for (const { fromWorld } of copiesUnder(setup, around)) {
    const copy = new Path2D();
    for (const { x, y } of grown.map((corner) => onMap(mapPoint(inverseOf(fromWorld), corner))))
      copy.lineTo(x, y);
    copy.closePath();
    outline.addPath(copy);
  }
  const { background, newborn } = coloursOf(simulation.appearance);
  Object.assign(context, { strokeStyle: background, lineWidth: 3.5 }).stroke(outline);
  Object.assign(context, { strokeStyle: newborn, lineWidth: 1.5 }).stroke(outline);
}
