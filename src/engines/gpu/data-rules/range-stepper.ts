// Runs the passes of Larger than Life, which `range-chunk.wgsl` describes.

import { clamp, rectOf } from '../../../base/geometry.ts';
import { rangePhases } from '../../../rules/range/range-phases.ts';
import type { RangeRule } from '../../../rules/rule.ts';
import type { Setup } from '../../engine.ts';
import type { TileList } from '../../tiled/backend.ts';
import type { GpuWorld } from '../gpu-world.ts';
import { allocate, disposeAll, type List } from '../passes.ts';
import { surfaceShaderValues } from '../shader-values.ts';
import { type DataStepper, files, LIST_WIDTH, listOf } from './data-passes.ts';
import { type RangeChunk, chunksOf, largestChunkOf, tableSizesOf } from './range-chunks.ts';
import { outcomesOf, runEndsOf } from './range-lists.ts';

/** Loads by all the threads of one dispatch, and by each. Even a software GPU is done with them in about a second. */
const MOST_LOADS = 2 ** 26;
const MOST_LOADS_BY_THREAD = 2048;
/** A tile costs about as much for this many run ends as it does under a plain square. */
const ENDS_PER_SQUARE = 8;

export async function createRangeStepper(world: GpuWorld, setup: Setup<RangeRule>): Promise<DataStepper> {
  const { passes } = world;
  // All are compiled, whatever the neighbourhood, so that a change of rule never waits for one.
  const [gather, countTexels, countWords, sumBands, sumRuns, decide, write] = await Promise.all([
    world.tablePass('range-gather', { files, values: surfaceShaderValues(setup) }),
    world.tablePass('range-texel-counts', { files }),
    world.tablePass('range-word-counts', { files }),
    world.tablePass('range-bands', { files }),
    world.tablePass('range-runs', { files, values: { LIST_WIDTH } }),
    world.tablePass('range-decide', { files, values: { LIST_WIDTH } }),
    world.cellPass('range-write', { files }),
  ]);
  const { range, states, leastSum } = setup.rule;
  const { stride, ends } = runEndsOf(setup.rule);
  const ruleNumbers = { range, states, least_sum: leastSum, stride };
  const largest = tableSizesOf(largestChunkOf(setup.size), range);
  const memories = await allocate(passes, 'this rule', () => ({
    gathered: passes.createTable(largest.texels),
    texelCounts: passes.createTable(largest.texels),
    wordCounts: passes.createTable(largest.words),
    bands: passes.createTable(largest.bands),
    // A ping-pong pair, which a plain square has no use for.
    sums: [0, 1].map(() => passes.createTable(stride === 0 ? { width: 1, height: 1 } : largest.sums)),
    decided: passes.createTable(largest.decided),
    runEnds: listOf(passes, ends),
    phases: rangePhases(setup.rule).map((phase) => listOf(passes, outcomesOf(phase))),
  }));
  const { gathered, texelCounts, wordCounts, bands, sums, decided, runEnds, phases } = memories;

  function step({ tiles, rect }: RangeChunk, outcomes: List): void {
    const sizes = tableSizesOf(rect, range);
    const threads = sizes.sums.width * sizes.sums.height;
    const endsAtOnce = clamp(Math.floor(MOST_LOADS / threads), 1, MOST_LOADS_BY_THREAD);
    // Only `range-runs` reads the list of run ends, and it is given a part of its own each time.
    const numbers = { ...ruleNumbers, left: rect.x, top: rect.y, first_end: 0, end_count: 0 };
    const counts = { ...numbers, word_counts: wordCounts, bands };
    gather(gathered, rectOf(sizes.texels), numbers);
    countTexels(texelCounts, rectOf(sizes.texels), { ...numbers, gathered });
    countWords(wordCounts, rectOf(sizes.words), { ...numbers, gathered, texel_counts: texelCounts });
    sumBands(bands, rectOf(sizes.bands), { ...numbers, word_counts: wordCounts });
    for (let firstEnd = 0; firstEnd < ends.length; firstEnd += endsAtOnce) {
      sums.reverse();
      sumRuns(sums[0], rectOf(sizes.sums), {
        ...counts,
        first_end: firstEnd,
        end_count: Math.min(endsAtOnce, ends.length - firstEnd),
        earlier_sums: sums[1],
        run_ends: runEnds,
      });
      // A system times each job to see if the GPU has hung, so each part of a long list is a job of its own.
      if (ends.length > endsAtOnce) passes.flush();
    }
    decide(decided, rectOf(sizes.decided), { ...counts, run_sums: sums[0], outcomes });
    write('back', tiles, { ...numbers, decided });
  }

  const chunks = new WeakMap<TileList, RangeChunk[]>();
  return {
    generations: 1,
    tileCost: 1 + ends.length / ENDS_PER_SQUARE,
    run(tiles, generation) {
      if (!chunks.has(tiles)) chunks.set(tiles, chunksOf(tiles, setup.size));
      for (const chunk of chunks.get(tiles)!) step(chunk, phases[generation % phases.length]);
    },
    dispose: () => disposeAll(memories),
  };
}
