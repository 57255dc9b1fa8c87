import { lowBits, lowestBit } from '../../base/bits.ts';
import type { Clip } from '../../cells/clip.ts';
import { moved, type Point, type Rect, rectOf } from '../../base/geometry.ts';
import { createYielder } from '../../base/tasks.ts';
import { occupiedWord, TILE_PLANE_WORDS, TILE_ROW_WORDS, tileRect } from '../../cells/tiles.ts';
import type { Facet } from '../../render/curved-view.ts';
import { CELL_ZOOM, type Inks, type Sketch } from './sketch.ts';

/** Of the stencil, in pixels. */
const LONGEST_SIDE = 2048;
/** Up to this many cells, hexagons are drawn one by one. */
const MOST_DOTS = 5000;
/** Up to this many cells, each is shown in the colour of its state. */
const MOST_COLOURED = 200_000;

type Dot = Point & { readonly state: number };

/** A clip as a stencil, to be shown in any colour. In a large one, a pixel is a block with any cell in it. */
export class ClipPicture {
  readonly clip: Clip;
  /** The clip without its blank margins, counted from its corner. */
  readonly liveBox: Rect;
  readonly #level: number;
  readonly #stencil: OffscreenCanvasRenderingContext2D;
  #dots: Dot[] | undefined;
  #colour = '';
  #inStates: { key: string; canvas: OffscreenCanvas } | undefined;
  readonly #hasStates: boolean;

  static async of(clip: Clip): Promise<ClipPicture> {
    const picture = new ClipPicture(clip);
    await picture.#paintStencil();
    return picture;
  }

  private constructor(clip: Clip) {
    const { width, height } = clip.size;
    this.clip = clip;
    this.liveBox = clip.cells.bounds() ?? rectOf(clip.size);
    this.#level = Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / LONGEST_SIDE)));
    this.#hasStates = clip.cells.highestState() > 1 && clip.cells.population() <= MOST_COLOURED;
    const blocks = (side: number): number => Math.ceil(side / 2 ** this.#level);
    this.#stencil = new OffscreenCanvas(blocks(width), blocks(height)).getContext('2d')!;
  }

  /** Draws the clip as a ghost over the world, with its corner at a cell. */
  draw(sketch: Sketch, corner: Point, colour: string, backdropOpacity: number): void {
    const { context, camera } = sketch;
    const rect: Rect = moved(rectOf(this.clip.size), corner);
    // A warning colours the whole ghost.
    const showsStates = this.#hasStates && colour === sketch.inks.ink;
    const image = showsStates ? this.#inStateColours(sketch.inks) : this.#inColour(colour);
    sketch.shade(rect, sketch.inks.paper, backdropOpacity);
    sketch.onEveryCopy(rect, () => {
      context.globalAlpha = 0.85;
      if (camera.isHexagonal && camera.pose.zoom >= CELL_ZOOM && this.#dots) {
        for (const { x, y, state } of this.#dots) {
          context.beginPath();
          sketch.traceRun({ x: rect.x + x, y: rect.y + y, width: 1, height: 1 });
          Object.assign(context, { fillStyle: (showsStates && sketch.inks.states[state]) || colour }).fill();
        }
        return;
      }
      if (camera.torus) return this.#drawOnFacets(context, camera.torus.facetsOf(rect), corner, image);
      const { a, b, c, d, e, f } = camera.matrixAt(rect).scale(2 ** this.#level);
      context.transform(a, b, c, d, e, f);
      context.imageSmoothingEnabled = a < 1;
      context.drawImage(image, 0, 0);
    });
    sketch.outline(rect, colour, [2, 3]);
  }

  #drawOnFacets(
    context: CanvasRenderingContext2D,
    facets: readonly Facet[],
    corner: Point,
    image: OffscreenCanvas,
  ): void {
    const side = 2 ** this.#level;
    for (const { cells, corners } of facets) {
      const [from, right, , below] = corners;
      const [x, y] = [(cells.x - corner.x) / side, (cells.y - corner.y) / side];
      context.save();
      context.transform(
        right.x - from.x,
        right.y - from.y,
        below.x - from.x,
        below.y - from.y,
        from.x,
        from.y,
      );
      context.imageSmoothingEnabled = Math.hypot(right.x - from.x, right.y - from.y) < cells.width / side;
      context.drawImage(image, x, y, cells.width / side, cells.height / side, 0, 0, 1, 1);
      context.restore();
    }
  }

  /** A state that the world's rule lacks has the plain ink. */
  #inStateColours({ states, ink }: Inks): OffscreenCanvas {
    const key = states.join();
    if (this.#inStates?.key !== key) {
      const canvas = new OffscreenCanvas(this.#stencil.canvas.width, this.#stencil.canvas.height);
      const context = canvas.getContext('2d')!;
      this.clip.cells.forEachCell((x, y, state) => {
        context.fillStyle = states[state] ?? ink;
        context.fillRect(x >> this.#level, y >> this.#level, 1, 1);
      });
      this.#inStates = { key, canvas };
    }
    return this.#inStates.canvas;
  }

  #inColour(colour: string): OffscreenCanvas {
    const { canvas } = this.#stencil;
    if (colour !== this.#colour) {
      Object.assign(this.#stencil, { globalCompositeOperation: 'source-in', fillStyle: colour });
      this.#stencil.fillRect(0, 0, canvas.width, canvas.height);
      this.#colour = colour;
    }
    return canvas;
  }

  async #paintStencil(): Promise<void> {
    const [level, { cells }, yieldIfDue] = [this.#level, this.clip, createYielder()];
    const image = new ImageData(this.#stencil.canvas.width, this.#stencil.canvas.height);
    const [pixels, { width }] = [new Int32Array(image.data.buffer), image];
    for (const [key, tile] of cells.tiles) {
      const corner = tileRect(key);
      for (let index = 0; index < TILE_PLANE_WORDS; index++) {
        const left = corner.x + 32 * (index % TILE_ROW_WORDS);
        const rowStart = ((corner.y + Math.floor(index / TILE_ROW_WORDS)) >> level) * width;
        for (let word = occupiedWord(tile, index); word !== 0;) {
          const block = lowestBit(word) >> level;
          pixels[rowStart + (left >> level) + block] = -1;
          word &= ~lowBits((block + 1) << level);
        }
      }
      await yieldIfDue(0);
    }
    this.#stencil.putImageData(image, 0, 0);
    if (cells.population() > MOST_DOTS) return;
    const dots: Dot[] = (this.#dots = []);
    cells.forEachCell((x, y, state) => dots.push({ x, y, state }));
  }
}
