import { expect, test } from 'vitest';
import {
  CHROMIUM,
  GROWTH_SCENARIO,
  testWebGpuKernels,
  useHarness,
  webGpuShapes,
} from '../conformance/suite.ts';

const { inBrowser } = useHarness(CHROMIUM);
const defaults = webGpuShapes(1);

// The defaults are in `tests/conformance`.
testWebGpuKernels(inBrowser, new Map([...webGpuShapes()].filter(([name]) => !defaults.has(name))));

test.each(['webgpu', 'webgl2'] as const)(`%s ${GROWTH_SCENARIO}`, (engine) =>
  inBrowser('runScenario', engine, GROWTH_SCENARIO),
);

test('webgpu holds 65536×65536', async () => {
  expect(await inBrowser('runGiant')).toEqual({
    glider: '#CXRLE Pos=-32768,-32768 Gen=12\nx = 3, y = 3, rule = B3/S23:T65536,65536\nbo$2bo$3o!\n',
    population: 2 ** 32,
  });
});
