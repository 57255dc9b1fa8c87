// The conformance suite in Node, on Mesa's lavapipe: a second driver, whose subgroups are wider than SwiftShader's.

import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { requestAdapter } from '../../src/engines/gpu/webgpu/open-webgpu.ts';
import * as harness from '../conformance/harness.ts';
import { SCENARIOS } from '../conformance/scenarios.ts';
import {
  testBatches,
  testEngines,
  testSoups,
  testWebGpuKernels,
  webGpuShapes,
} from '../conformance/suite.ts';
import { lavapipeDriver, SETUP_ADVICE } from '../support/lavapipe.ts';

const errors = vi.spyOn(console, 'error');

beforeAll(async () => {
  const driver = lavapipeDriver();
  process.env.VK_DRIVER_FILES = driver;
  await requestAdapter().catch((cause) => {
    throw new Error(`WebGPU does not run on ${driver}, which may be too old. ${SETUP_ADVICE}`, { cause });
  });
});

// A validation error or a lost device is only reported on the console.
afterEach(() => expect(errors.mock.calls.splice(0)).toEqual([]));

const inNode: Parameters<typeof testEngines>[0] = async (name, ...parameters) =>
  Reflect.apply(Reflect.get(harness, name), undefined, parameters);

test('the driver is lavapipe, and has subgroups', async () => {
  const { info, features } = await requestAdapter();
  expect(info.description).toMatch(/llvmpipe/);
  expect(features.has('subgroups')).toBe(true);
});

// Node has no canvas, and so makes no pictures.
testEngines(
  inNode,
  ['webgpu'],
  Object.keys(SCENARIOS).filter((name) => !name.startsWith('pictures')),
);
// Firefox runs every shape on this driver.
testWebGpuKernels(inNode, webGpuShapes(1));
testBatches(inNode, ['webgpu']);
testSoups(inNode, [
  ['C1', 'B3/S23', 1000, 'fixed gates'],
  ['D4_x4', 'B3/S23', 200, 'any gates'],
  ['4x64', 'B3/S2-i34q', 100],
]);
