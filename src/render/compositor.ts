import { clamp, cornerOf, intersect, rectOf, wrap } from '../base/geometry.ts';
import type { Setup } from '../engines/engine.ts';
import { wallsOf } from '../topology/topology.ts';
import { blurInPlace } from './blur.ts';
import type { Camera } from './camera.ts';
import { type Context2D, drawPatches, type Picture } from './draw-picture.ts';
import { HexagonLayer } from './hexagons.ts';
import { type Appearance, type Colours, coloursOf, isLight, mix } from './themes.ts';
import { traceCells } from './trace-cells.ts';

/** The zooms, in CSS pixels to a cell, from which each detail appears. */
const ZOOM_FOR = { grid: 5, hexagons: 5, roundCorners: 14 };
const CORNER_MASK_SIDE = 64;

/**
 * Makes a screenful from a coloured sample: scales and repeats it, and adds grid, glow and seam. It is the same
 * for every engine, and on a real GPU the browser does all of it there.
 */
export class Compositor {
  readonly #context: Context2D;
  readonly #camera: Camera;
  readonly #glow: Context2D;
  readonly #hexagons: HexagonLayer;
  #cornerMask: { colour: string; pattern: CanvasPattern } | undefined;

  constructor(context: CanvasRenderingContext2D, camera: Camera) {
    this.#context = context;
    this.#camera = camera;
    // Layers are drawn where the canvas is, on the GPU or off it, so that nothing is copied between the two.
    const { willReadFrequently } = context.getContextAttributes();
    const createLayer = (): Context2D => new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently })!;
    this.#glow = createLayer();
    this.#hexagons = new HexagonLayer(createLayer());
  }

  /** The canvas's pixels to a CSS pixel. */
  get #scale(): number {
    return this.#context.canvas.width / this.#camera.screen.width;
  }

  draw(picture: Picture | undefined, appearance: Appearance): void {
    const [context, camera] = [this.#context, this.#camera];
    const colours = coloursOf(appearance);
    const { setup } = camera;
    const { zoom } = camera.pose;
    const asHexagons = camera.isHexagonal && zoom >= ZOOM_FOR.hexagons && picture?.window.level === 0;
    context.fillStyle =
      asHexagons && appearance.grid ? mix(colours.background, colours.settled, 0.1) : colours.background;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
    if (!picture) return;

    if (asHexagons) {
      this.#hexagons.draw(context, picture, camera, this.#scale);
    } else {
      // Single cells stay crisp. Blocks are smoothed, or they would crawl as the view moves.
      context.imageSmoothingEnabled = picture.window.level > 0 || zoom * this.#scale < 2;
      drawPatches(context, picture, camera, this.#scale);
      context.imageSmoothingEnabled = true;
    }
    if (!camera.isHexagonal && appearance.grid) {
      if (zoom >= ZOOM_FOR.roundCorners) this.#roundCorners(colours);
      if (zoom >= ZOOM_FOR.grid) this.#drawGrid(setup, colours);
    }
    if (appearance.glow && !isLight(colours) && picture.window.level === 0) this.#drawGlow(picture);
    if (appearance.seam || wallsOf(setup)) this.#drawEdges(setup, colours);
  }

  #roundCorners({ background }: Colours): void {
    const context = this.#context;
    if (this.#cornerMask?.colour !== background) {
      const mask = new OffscreenCanvas(CORNER_MASK_SIDE, CORNER_MASK_SIDE).getContext('2d')!;
      mask.scale(CORNER_MASK_SIDE, CORNER_MASK_SIDE);
      mask.rect(0, 0, 1, 1);
      mask.roundRect(0.06, 0.06, 0.88, 0.88, 0.2);
      mask.fillStyle = background;
      mask.fill('evenodd');
      this.#cornerMask = { colour: background, pattern: context.createPattern(mask.canvas, 'repeat')! };
    }
    const { pose } = this.#camera;
    const anchor = this.#camera.project({ x: Math.round(pose.x), y: Math.round(pose.y) });
    const placing = new DOMMatrix()
      .scale(this.#scale)
      .translate(anchor.x, anchor.y)
      .scale(pose.zoom / CORNER_MASK_SIDE);
    this.#cornerMask.pattern.setTransform(placing);
    context.fillStyle = this.#cornerMask.pattern;
    context.fillRect(0, 0, context.canvas.width, context.canvas.height);
  }

  /** Every tenth line of Golly's coordinates is stronger, to count by. */
  #drawGrid({ size }: Setup, colours: Colours): void {
    const [context, camera] = [this.#context, this.#camera];
    const strength = clamp((camera.pose.zoom - ZOOM_FOR.grid) / 8, 0, 1);
    const [minor, major] = [0.07, 0.17].map((share) =>
      mix(colours.background, colours.settled, share * strength),
    );
    const thickness = Math.max(1, Math.floor(this.#scale * 0.75));
    const visible = camera.visibleRect();
    const corner = cornerOf(size);
    context.globalAlpha = 0.6 + 0.4 * strength;
    for (let x = visible.x; x < visible.x + visible.width; x++) {
      context.fillStyle = (wrap(x, size.width) + corner.x) % 10 === 0 ? major : minor;
      context.fillRect(
        Math.round(camera.project({ x, y: 0 }).x * this.#scale),
        0,
        thickness,
        context.canvas.height,
      );
    }
    for (let y = visible.y; y < visible.y + visible.height; y++) {
      context.fillStyle = (wrap(y, size.height) + corner.y) % 10 === 0 ? major : minor;
      context.fillRect(
        0,
        Math.round(camera.project({ x: 0, y }).y * this.#scale),
        context.canvas.width,
        thickness,
      );
    }
    context.globalAlpha = 1;
  }

  /** A small blurred copy, stretched back over the screen: a bloom at almost no cost. */
  #drawGlow(picture: Picture): void {
    const [context, camera, glow] = [this.#context, this.#camera, this.#glow];
    const shrink = clamp(camera.pose.zoom / 2, 6, 16);
    const [width, height] = [
      Math.ceil(camera.screen.width / shrink),
      Math.ceil(camera.screen.height / shrink),
    ];
    Object.assign(glow.canvas, { width, height });
    drawPatches(glow, picture, camera, 1 / shrink);
    blurInPlace(glow);
    context.save();
    Object.assign(context, { globalCompositeOperation: 'lighter', globalAlpha: 0.4 });
    context.drawImage(glow.canvas, 0, 0, width * shrink * this.#scale, height * shrink * this.#scale);
    context.restore();
  }

  #drawEdges(setup: Setup, colours: Colours): void {
    const [context, camera] = [this.#context, this.#camera];
    const visible = camera.visibleRect();
    const [world, walls] = [rectOf(setup.size), wallsOf(setup)];
    context.save();
    context.scale(this.#scale, this.#scale);
    context.beginPath();
    for (const shift of camera.copiesOf())
      traceCells(context, camera, intersect({ ...world, ...shift }, visible)!);
    context.strokeStyle = mix(colours.background, colours.newborn, 0.4);
    context.stroke();

    // Veil what is not the world: the void past a dead edge, or the repeats round a torus that is all in view.
    const shown = intersect(world, visible);
    const allInView = camera.pose.zoom <= camera.poseFor(world).zoom;
    if (shown && (walls || allInView)) {
      context.beginPath();
      context.rect(0, 0, camera.screen.width, camera.screen.height);
      traceCells(context, camera, shown);
      context.fillStyle = mix(colours.background, isLight(colours) ? '#808080' : '#000000', 0.2);
      // The veil on a torus fades in as the view pulls back, so that zooming has no jump.
      const pullBack = 1 - camera.pose.zoom / camera.poseFor(world).zoom;
      context.globalAlpha = walls ? 1 : clamp(pullBack * 5, 0, 0.72);
      context.fill('evenodd');
    }
    context.restore();
  }
}
