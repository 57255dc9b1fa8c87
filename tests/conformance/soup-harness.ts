// The browser's half of the tests of small soups on WebGPU.

import { layoutOf } from '../../src/cells/catagolue-soups.ts';
import type { Symmetry } from '../../src/cells/catagolue-symmetries.ts';
import { openGpu } from '../../src/engines/open-device.ts';
import { ReportReader } from '../../src/engines/soups/reports.ts';
import { GpuHelper } from '../../src/lab/hunt/small/gpu-helper.ts';
import { SoupTrials } from '../../src/lab/hunt/small/soup-trials.ts';
import { countsOf, quickRunner, recipeOf } from '../support/small-soups.ts';

/** The census with the GPU's help and without, and how many of its reports the CPU could go on from. */
export async function runSoupsOnGpu(
  symmetry: Symmetry,
  rule: string,
  count: number,
  circuit?: 'fixed gates' | 'any gates',
) {
  const recipe = recipeOf('k_card', symmetry, rule);
  const real = await openGpu('webgpu', () => {});
  const gpu = circuit ? { ...real, emulated: false, hasAnyGates: circuit === 'any gates' } : real;
  let refusal = '';
  const helper = await GpuHelper.open(gpu, recipe, (notice) => (refusal = notice));
  if (!helper) return { refusal };
  const reports = (await helper.reportsOf(100, count))!;
  helper.dispose();
  const trials = new SoupTrials(recipe.rule, layoutOf(symmetry, recipe.root), {
    generations: 1e5,
    population: 1e5,
  });
  const reader = new ReportReader(reports);
  let [used, passes] = [0, 0];
  for (let index = 0; index < count; index++) {
    if (!reader.open(index) || !trials.finish(reader)) continue;
    used++;
    passes += reader.passes;
  }
  const run = quickRunner(recipe);
  const [helped, alone] = [await run(100, count, { reports }), await run(100, count)];
  return { used, passes, helped: countsOf(helped.objects), alone: countsOf(alone.objects) };
}

/** What is said, and whether there are reports, when the GPU has a fault. */
export async function runSoupsWithFault(fault: 'wrong' | 'lost') {
  const gpu = await openGpu('webgpu', () => {});
  if (fault === 'wrong') {
    // The driver reads the digests as zeros.
    const create = gpu.passes.createList.bind(gpu.passes);
    gpu.passes.createList = (...parameters) => ({ ...create(...parameters), upload() {} });
  }
  const notices: string[] = [];
  const helper = await GpuHelper.open(gpu, recipeOf('k_card'), (notice) => notices.push(notice));
  gpu.dispose();
  const reports = await Promise.all([0, 8, 16].map(async (first) => helper?.reportsOf(first, 8)));
  return { notices, hasReports: reports.some(Boolean) };
}
