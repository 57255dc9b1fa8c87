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
testSoups(inBrowser, [['C2_1', 'B3/S23', 48]]);
