import { describe, expect, test } from 'vitest';
import {
  testBatches,
  testSoups,
  testEngines,
  testWebGpuKernels,
  useHarness,
  webGpuShapes,
} from '../conformance/suite.ts';

const { inBrowser } = useHarness('firefox');

// Firefox has a shader compiler of its own. Its WebGL2 needs a display, and so is not run.
testEngines(inBrowser, ['webgpu', 'cpu']);
testWebGpuKernels(inBrowser, webGpuShapes());
testBatches(inBrowser, ['webgpu']);

describe('on a new Mesa', () =>
  testSoups(useHarness('firefox on new Mesa').inBrowser, [['C2_1', 'B3/S23', 48]]));

test("the system's driver, which may cut long loops short, is refused for a hunt unless it is right", async () => {
  const { refusal, helped, alone } = await inBrowser('runSoupsOnGpu', 'C2_1', 'B3/S23', 200);
  expect(refusal ?? helped).toEqual(refusal ? expect.stringContaining('ran test soups wrongly') : alone);
});
