// Thousands of small soups at once, on WebGPU: the host's side of `shaders/webgpu/soups/settle-soups.wgsl`.

import type { Point } from '../../base/geometry.ts';
import { compileRule } from '../../rules/circuit/compile.ts';
import type { BinaryRule } from '../../rules/rule.ts';
import type { Gpu } from '../gpu/gpu.ts';
import { allocate, disposeAll, type List } from '../gpu/passes.ts';
import type { ShaderValues } from '../gpu/shader-template.ts';
import { circuitsForRealGpu, printRule, WGSL } from '../gpu/shader-values.ts';
import type { WebGpuPasses } from '../gpu/webgpu/webgpu-passes.ts';
import { GPU_ROOM, placeOnGpu } from './reports.ts';
import { BLOCK_QUADS, PASS, QUAD_ROWS, STRIP_WIDTH } from '../cpu/quads/quad-layout.ts';
import { LOOK_INTERVAL, MIDDLE } from './room-layout.ts';

export const SOUP_SHADERS = import.meta.glob<string>('../../../shaders/webgpu/soups/*', {
  query: '?raw',
  import: 'default',
  eager: true,
});

/** A room takes 192 KiB, and a shader may always bind 128 MiB. A software driver runs only one workgroup on each core. */
const ROOMS = { real: 640, emulated: 16 };
const LOG_WORDS = 1024;
export const DIGEST_WORDS = 8;
/** The reports of Life's soups take 140 words on average, and more with each symmetry. */
const REPORT_WORDS = { each: 100, forEachCopy: 100, spare: 20_000 };
/** No more than this is read back at once. */
const MOST_REPORT_WORDS = 2 ** 22;
/** Mesa 22's lavapipe silently ends every loop once a thread has made 65,535 turns, which only a long soup would show. */
const TURNS_IN_CHECK = 70_000;

/** Gives the reports of the soups with those digests: see `reports.ts`. Calls queue up on the GPU, and need not wait for each other. */
export interface GpuSoups {
  /** How many soups are under way at once, and how many one call may have. */
  readonly rooms: number;
  readonly mostSoups: number;
  run(digests: Uint32Array<ArrayBuffer>, isCheck?: boolean): Promise<Uint32Array>;
}

export function soupShaderValues(rule: BinaryRule, anyGates: boolean | undefined): ShaderValues {
  return {
    RULE: printRule(anyGates === undefined ? compileRule(rule) : circuitsForRealGpu(rule, anyGates), WGSL),
    STRIP_BLOCKS: GPU_ROOM.stripBlocks,
    LAST_BLOCK: GPU_ROOM.stripBlocks - 1,
    PASSES_BETWEEN_LOOKS: LOOK_INTERVAL / PASS,
    LOG_WORDS,
  };
}

function placeOf({ x, y }: Point): number {
  const strip = Math.floor((x + MIDDLE.x) / STRIP_WIDTH);
  return placeOnGpu(strip, y + MIDDLE.y, ((x + MIDDLE.x) % STRIP_WIDTH) + PASS);
}

/** `cellsOfBits` has the cells that each bit of a digest stands for. The memory lasts as long as the GPU. */
export async function openGpuSoups(
  gpu: Gpu,
  rule: BinaryRule,
  cellsOfBits: readonly (readonly Point[])[],
): Promise<GpuSoups> {
  const passes = gpu.passes as WebGpuPasses;
  const values = soupShaderValues(rule, gpu.emulated ? undefined : gpu.hasAnyGates);
  const kernel = await passes.kernel('settle-soups', { files: SOUP_SHADERS, values });
  const roomCount = gpu.emulated ? ROOMS.emulated : ROOMS.real;
  const copies = Math.max(...cellsOfBits.map(({ length }) => length));
  const wordsForEach = REPORT_WORDS.each + copies * REPORT_WORDS.forEachCopy;
  const words = (width: number): List => passes.createList({ width, height: 1 }, 1);
  const lasting = await allocate(passes, 'a hunt', () => ({
    rooms: words(2 * roomCount * GPU_ROOM.strips * GPU_ROOM.stripBlocks * BLOCK_QUADS * QUAD_ROWS),
    logs: words(roomCount * LOG_WORDS),
    places: words(cellsOfBits.length * copies),
  }));
  const places = new Uint32Array(cellsOfBits.length * copies);
  cellsOfBits.forEach((cells, bit) => places.set(cells.map(placeOf), bit * copies));
  lasting.places.upload(places);

  async function run(digests: Uint32Array<ArrayBuffer>, isCheck = false): Promise<Uint32Array> {
    const count = digests.length / DIGEST_WORDS;
    const own = {
      digests: words(digests.length),
      counters: words(2),
      reports: words(count * wordsForEach + REPORT_WORDS.spare),
    };
    own.digests.upload(digests);
    passes.dispatch(
      kernel,
      [
        passes.bind(kernel, {
          ...lasting,
          ...own,
          soup_count: count,
          copies,
          idle_turns: isCheck ? TURNS_IN_CHECK : 0,
        }),
      ],
      Math.min(count, roomCount),
    );
    const reports = own.reports.download();
    disposeAll(own);
    return reports;
  }
  return { rooms: roomCount, mostSoups: Math.floor(MOST_REPORT_WORDS / wordsForEach), run };
}
