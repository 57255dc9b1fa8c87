import { tooLarge } from '../../../base/errors.ts';
import type { Rect, Size } from '../../../base/geometry.ts';
import { TILE_SIDE } from '../../../cells/tiles.ts';
import type { StatsLog, Stepper, TileList } from '../../tiled/backend.ts';
import { runsOf, type TileRun } from '../../tiled/tile-runs.ts';
import {
  type CellPass,
  createPyramid,
  type GpuWorld,
  type PyramidLists,
  PYRAMID_ENTRIES_PER_TILE,
  type SlotPass,
  type SlotShape,
} from '../gpu-world.ts';
import type { KernelShape } from '../kernel-shape.ts';
import { disposeAll, type List, type PassOptions, type TablePass } from '../passes.ts';
import type { ShaderValues } from '../shader-template.ts';
import { GLSL } from '../shader-values.ts';
import { CellTexture } from './cell-texture.ts';
import type { GlContext, Program, Target, Uniforms } from './gl-context.ts';
import { type GlPasses, drawableOf, type WorldUniforms } from './gl-passes.ts';

/** A pass for each plane reads every plane, so with more than this it is cheaper to have a pass for each row. */
const MOST_PLANES_DRAWN_APART = 2;

/** The pixels of a run, in a texture where each tile takes `tile` pixels. */
function pixelsOf({ x, y, width, height }: Rect, tile: Size): Rect {
  return { x: x * tile.width, y: y * tile.height, width: width * tile.width, height: height * tile.height };
}

function runUniform({ x, y, width, first }: TileRun, firstSlot = 0): number[] {
  return [x, y, width, firstSlot + first];
}

/** One world's textures, laid out as `world.glsl` and `blocks.glsl` describe. */
export class GlWorld implements GpuWorld, WorldUniforms {
  readonly syntax = GLSL;
  readonly passes: GlPasses;
  readonly size: Size;
  readonly planes: number;
  readonly shaderValues: ShaderValues;
  readonly pyramid: PyramidLists;
  front: CellTexture;
  #back: CellTexture;
  readonly #context: GlContext;
  readonly #fold: number;
  /** How many planes `#drawPlanes` writes at once. The fold is the most render targets that the GPU takes. */
  readonly #planesAtOnce: number;
  readonly #blockHashes: List;
  /** The blocks' counts and hashes, which are drawn together. */
  readonly #blocks: Target;

  constructor(passes: GlPasses, size: Size, planes: number, fold: number) {
    const { context } = passes;
    if (size.height > fold * (context.gl.getParameter(context.gl.MAX_TEXTURE_SIZE) as number))
      throw tooLarge("That is past the GPU's texture limits.");
    this.passes = passes;
    this.size = size;
    this.planes = planes;
    this.#context = context;
    this.#fold = fold;
    this.#planesAtOnce = Math.min(planes, fold);
    this.shaderValues = {
      PLANES: planes,
      FOLD: fold,
      FOLD_LOG2: Math.log2(fold),
      TARGETS: this.#planesAtOnce,
    };
    this.front = new CellTexture(context, size, planes, fold);
    this.#back = new CellTexture(context, size, planes, fold);
    this.pyramid = createPyramid(passes, size);
    const { block_counts: counts } = this.pyramid;
    this.#blockHashes = passes.createList(counts, 4);
    const attachments = [counts, this.#blockHashes].map((list) => [drawableOf(list).texture] as const);
    this.#blocks = { ...drawableOf(counts), framebuffer: context.createFramebuffer(attachments) };
  }

  get longestSampleSide(): number {
    return this.#context.longestSide;
  }

  /** What `world.glsl` declares. */
  get uniforms(): Uniforms {
    return { world_size: [this.size.width, this.size.height], source: this.front.texture };
  }

  swap(): void {
    [this.front, this.#back] = [this.#back, this.front];
  }

  tablePass(shader: string, options?: PassOptions): Promise<TablePass> {
    return this.passes.tablePass(shader, options, this);
  }

  async cellPass(shader: string, options?: PassOptions): Promise<CellPass> {
    const kernel = await this.passes.kernel(shader, options, this);
    // A shader that includes `own-texel.glsl` has the planes as its render targets. Any other has rows.
    const writesPlanes = kernel.program.source.includes('uniform int own_row;');
    return (into, tiles, bindings) => {
      const cells = into === 'front' ? this.front : this.#back;
      const source = (into === 'front' ? this.#back : this.front).texture;
      const uniforms = { ...this.uniforms, ...kernel.uniformsOf(bindings), source };
      if (writesPlanes) this.#drawPlanes(kernel.program, cells, tiles, uniforms);
      else this.#drawRows(kernel.program, cells, tiles, uniforms, this.#fold);
    };
  }

  async slotPass(shader: string, { rows }: SlotShape): Promise<SlotPass> {
    const kernel = await this.passes.kernel(shader, {}, this);
    return (target, tiles, firstSlot, bindings) => {
      const uniforms = { ...this.uniforms, ...kernel.uniformsOf(bindings) };
      for (const run of runsOf(tiles)) {
        const slots = { x: 0, y: firstSlot + run.first, width: 1, height: run.width * run.height };
        const area = pixelsOf(slots, { width: target.width, height: rows });
        this.#context.draw(kernel.program, drawableOf(target), area, {
          ...uniforms,
          run: runUniform(run, firstSlot),
        });
      }
    };
  }

  async stepKernel(shape: KernelShape, phases: readonly ShaderValues[]): Promise<Stepper['run']> {
    const writesPlanes = shape.kind === 'single' && this.planes > MOST_PLANES_DRAWN_APART;
    const shader = writesPlanes ? 'step-planes' : `step-${shape.kind}`;
    const kernels = await Promise.all(phases.map((values) => this.passes.kernel(shader, { values }, this)));
    return (tiles, generation) => {
      const { program } = kernels[generation % kernels.length];
      if (writesPlanes) this.#drawPlanes(program, this.#back, tiles, this.uniforms);
      else this.#drawRows(program, this.#back, tiles, this.uniforms, shape.rows);
    };
  }

  async measureKernel(): Promise<(tiles: TileList) => void> {
    const [{ program }, measureTiles] = await Promise.all([
      this.passes.kernel('measure', {}, this),
      this.passes.tablePass('measure-tiles'),
    ]);
    const lowerLevel = { block_counts: this.pyramid.block_counts, block_hashes: this.#blockHashes };
    return (tiles) => {
      const { uniforms } = this;
      for (const run of runsOf(tiles))
        this.#context.draw(program, this.#blocks, pixelsOf(run, PYRAMID_ENTRIES_PER_TILE), uniforms);
      for (const run of runsOf(tiles)) measureTiles(this.pyramid.tile_stats, run, lowerLevel);
    };
  }

  async openStatsLog(entries: number): Promise<StatsLog> {
    const logStats = await this.passes.tablePass('log-stats');
    const log = this.passes.createList({ width: this.pyramid.tile_stats.height, height: entries }, 2);
    let y = 0;
    return {
      append: () => logStats(log, { x: 0, y: y++, width: log.width, height: 1 }, this.pyramid),
      read: () => log.download().finally(() => log.dispose()),
    };
  }

  dispose(): void {
    this.front.dispose();
    this.#back.dispose();
    this.#context.gl.deleteFramebuffer(this.#blocks.framebuffer);
    this.#blockHashes.dispose();
    disposeAll(this.pyramid);
  }

  /** Draws with a program whose fragment writes `rows` rows of one plane. `rows` divides the fold. */
  #drawRows(program: Program, into: CellTexture, tiles: TileList, uniforms: Uniforms, rows: number): void {
    for (let plane = 0; plane < this.planes; plane++) {
      for (let firstRow = 0; firstRow < this.#fold; firstRow += rows) {
        const target = into.targetOf(plane * this.#fold + firstRow, rows);
        this.#drawTiles(program, target, tiles, { ...uniforms, output_plane: plane, first_row: firstRow });
      }
    }
  }

  /** Draws with a program whose fragment writes one row of many planes. */
  #drawPlanes(program: Program, into: CellTexture, tiles: TileList, uniforms: Uniforms): void {
    for (let first = 0; first < this.planes; first += this.#planesAtOnce) {
      const planes = Math.min(this.#planesAtOnce, this.planes - first);
      for (let row = 0; row < this.#fold; row++) {
        const target = into.targetOf(first * this.#fold + row, planes, this.#fold);
        this.#drawTiles(program, target, tiles, { ...uniforms, first_plane: first, own_row: row });
      }
    }
  }

  #drawTiles(program: Program, target: Target, tiles: TileList, uniforms: Uniforms): void {
    const tile = { width: TILE_SIDE / 128, height: TILE_SIDE / this.#fold };
    for (const run of runsOf(tiles))
      this.#context.draw(program, target, pixelsOf(run, tile), { ...uniforms, run: runUniform(run) });
  }
}
