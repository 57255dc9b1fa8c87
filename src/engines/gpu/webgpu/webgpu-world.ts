import type { Size } from '../../../base/geometry.ts';
import { sizeInTiles, TILE_SIDE } from '../../../cells/tiles.ts';
import type { StatsLog, Stepper, TileList } from '../../tiled/backend.ts';
import {
  type CellPass,
  createPyramid,
  type GpuWorld,
  type PyramidLists,
  type SlotPass,
  type SlotShape,
  WORKGROUPS_PER_TILE,
} from '../gpu-world.ts';
import type { KernelShape } from '../kernel-shape.ts';
import { disposeAll, type PassOptions, type TablePass } from '../passes.ts';
import type { ShaderValues } from '../shader-template.ts';
import { WGSL } from '../shader-values.ts';
import type { WebGpuPasses, WorldGroup } from './webgpu-passes.ts';
import { packUniforms } from './wgsl-bindings.ts';

/** One world's memory, laid out as `world.wgsl` and `blocks.wgsl` describe. */
export class WebGpuWorld implements GpuWorld, WorldGroup {
  readonly syntax = WGSL;
  readonly passes: WebGpuPasses;
  readonly size: Size;
  readonly planes: number;
  readonly shaderValues: ShaderValues;
  readonly pyramid: PyramidLists;
  readonly #textures: GPUTexture[];
  readonly #uniforms: GPUBuffer;
  readonly #tileList: GPUBuffer;
  #uploadedTiles: TileList | undefined;
  /** Reads the front texture and writes the back one. */
  front: GPUBindGroup;
  /** Reads the back texture and writes the front one. */
  #back: GPUBindGroup;

  constructor(passes: WebGpuPasses, size: Size, planes: number, fold: number) {
    const { context } = passes;
    const { device } = context;
    this.passes = passes;
    this.size = size;
    this.planes = planes;
    const columns = Math.ceil(size.width / 128);
    this.shaderValues = { PLANES: planes, FOLD: fold };
    const { TEXTURE_BINDING, STORAGE_BINDING, RENDER_ATTACHMENT } = GPUTextureUsage;
    this.#textures = [0, 1].map(() =>
      device.createTexture({
        size: [columns, Math.ceil(size.height / fold), planes * fold],
        format: 'rgba32uint',
        // Without RENDER_ATTACHMENT, Chromium zeroes a new texture through a buffer, which may be over the limit.
        usage: TEXTURE_BINDING | STORAGE_BINDING | RENDER_ATTACHMENT,
      }),
    );
    const tiles = sizeInTiles(size);
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    this.#uniforms = device.createBuffer({ size: 16, usage });
    const numbers = { size: [size.width, size.height], tiles_across: tiles.width, columns };
    context.upload(this.#uniforms, Int32Array.from(packUniforms(passes.worldLayout, numbers)));
    this.#tileList = context.createStorage(4 + 4 * tiles.width * tiles.height);
    this.pyramid = createPyramid(passes, size);

    const [front, back] = this.#textures.map((texture) => texture.createView({ dimension: '2d-array' }));
    const shared = { world: { buffer: this.#uniforms }, tiles: { buffer: this.#tileList } };
    this.front = passes.worldLayout.bind({ ...shared, source: front, destination: back });
    this.#back = passes.worldLayout.bind({ ...shared, source: back, destination: front });
  }

  get longestSampleSide(): number {
    // A sample is coloured on a canvas, and in Firefox a wider one is blank even where a texture may be that wide.
    return Math.min(8192, this.passes.context.device.limits.maxTextureDimension2D);
  }

  swap(): void {
    [this.front, this.#back] = [this.#back, this.front];
  }

  tablePass(shader: string, options?: PassOptions): Promise<TablePass> {
    return this.passes.tablePass(shader, options, this);
  }

  async cellPass(shader: string, options?: PassOptions): Promise<CellPass> {
    const kernel = await this.passes.kernel(shader, options, this);
    return (into, tiles, bindings) => {
      this.#setTiles(tiles);
      const groups = [into === 'back' ? this.front : this.#back, this.passes.bind(kernel, bindings)];
      this.passes.dispatch(kernel, groups, tiles.length, WORKGROUPS_PER_TILE);
    };
  }

  async slotPass(shader: string, shape: SlotShape): Promise<SlotPass> {
    const kernel = await this.passes.kernel(shader, {}, this);
    return (target, tiles, firstSlot, bindings) => {
      this.#setTiles(tiles);
      const own = this.passes.bind(kernel, { ...bindings, result: target, first_slot: firstSlot });
      this.passes.dispatch(kernel, [this.front, own], tiles.length, shape.workgroups);
    };
  }

  async stepKernel(shape: KernelShape, phases: readonly ShaderValues[]): Promise<Stepper['run']> {
    const shader = `step-${shape.kind}`;
    const kernels = await Promise.all(phases.map((values) => this.passes.kernel(shader, { values }, this)));
    const across = 2 / shape.texels;
    const down = Math.ceil(Math.min(TILE_SIDE, this.size.height) / shape.rows);
    return (tiles, generation) => {
      const kernel = kernels[generation % kernels.length];
      this.#setTiles(tiles);
      if (shape.kind === 'shared') this.passes.dispatch(kernel, [this.front], tiles.length, down, across);
      else
        this.passes.dispatch(kernel, [this.front], Math.ceil((tiles.length * across) / shape.threads), down);
    };
  }

  async measureKernel(): Promise<(tiles: TileList) => void> {
    const kernel = await this.passes.kernel('measure', {}, this);
    const own = this.passes.bind(kernel, this.pyramid);
    return (tiles) => {
      this.#setTiles(tiles);
      this.passes.dispatch(kernel, [this.front, own], tiles.length);
    };
  }

  async openStatsLog(entries: number): Promise<StatsLog> {
    const { tile_stats } = this.pyramid;
    const kernel = await this.passes.kernel('log-stats', {}, this);
    // The first row is the log's own count of the rest.
    const log = this.passes.createList({ width: 1, height: 1 + entries * tile_stats.height }, 2);
    const own = this.passes.bind(kernel, { tile_stats, stats_log: log });
    return {
      append: () => this.passes.dispatch(kernel, [this.front, own], 1),
      read: () => log.download(1).finally(() => log.dispose()),
    };
  }

  dispose(): void {
    for (const each of [...this.#textures, this.#uniforms, this.#tileList]) this.passes.context.destroy(each);
    disposeAll(this.pyramid);
  }

  #setTiles(tiles: TileList): void {
    if (tiles === this.#uploadedTiles) return;
    this.#uploadedTiles = tiles;
    this.passes.context.upload(this.#tileList, Uint32Array.of(tiles.length));
    this.passes.context.upload(this.#tileList, tiles, 4);
  }
}
