// The browser's half of the conformance suite. Most of its time goes in compiling shaders for a software GPU, so
// tests share a GPU, and with it what has been compiled.

import type { Device, EngineName } from '../../src/engines/engine.ts';
import { GpuDevice } from '../../src/engines/gpu/gpu-device.ts';
import { createEngineWithShape, type Gpu } from '../../src/engines/gpu/gpu.ts';
import type { KernelShape } from '../../src/engines/gpu/kernel-shape.ts';
import { openDevice, openGpu } from '../../src/engines/open-device.ts';
import type { LifeOptions, StopCondition } from '../../src/index.ts';
import type { Edges } from '../../src/topology/topology.ts';
import { checkMoves, MODEL_WORLD, type Move } from '../support/history-model.ts';
import { createWorld, type TestWorld } from '../support/world.ts';
import { LONG_FAMILY_SCENARIOS } from './long-family-scenarios.ts';
import { checkKernel, SCENARIOS } from './scenarios.ts';
import { setupOf, withTwins } from './twins.ts';

export { runBatchScenario, runBatchWithFault } from './batch-harness.ts';
export { runSoupsOnGpu, runSoupsWithFault } from './soup-harness.ts';

type GpuName = 'webgpu' | 'webgl2';

const complain = (message = 'The device was lost.') => console.error(message);
const listener = { onNotice: complain, onLost: complain };
const devices: Partial<Record<string, Promise<Device>>> = {};
const gpus: Partial<Record<GpuName, Promise<Gpu>>> = {};
const worlds: Partial<Record<EngineName, Promise<TestWorld>>> = {};
const gpuNamed = (name: GpuName) => (gpus[name] ??= openGpu(name, complain));

/** A `short` pass fuses two generations. It has the same source as the `default`, and compiles several times sooner. */
export type PassLength = 'default' | 'short';

async function openSharing(engine: EngineName, passes: PassLength): Promise<Device> {
  if (engine !== 'webgpu' && engine !== 'webgl2') return openDevice(engine, listener);
  const gpu = await gpuNamed(engine);
  const fusedShapes: Gpu['fusedShapes'] = (size, planes) =>
    gpu.fusedShapes(size, planes).filter(({ generations }) => generations === 2);
  return new GpuDevice(passes === 'short' && gpu.emulated ? { ...gpu, fusedShapes } : gpu, listener);
}

const deviceNamed = (engine: EngineName, passes: PassLength = 'default') =>
  (devices[`${engine} ${passes}`] ??= openSharing(engine, passes));

export async function runScenario(engine: EngineName, name: string, passes?: PassLength) {
  const device = await deviceNamed(engine, passes);
  await { ...SCENARIOS, ...LONG_FAMILY_SCENARIOS }[name]((setup) => device.createEngine(setup));
}

export async function runKernel(name: GpuName, shape: KernelShape, edges: Edges, rule: string) {
  const gpu = await gpuNamed(name);
  await checkKernel((setup) => createEngineWithShape(gpu, setup, shape), shape.generations, edges, rule);
}

/** Plays a driver that miscompiles the kernels of some kinds, by giving them another rule. */
export async function runWithFaultyDriver(kinds: KernelShape['kind'][]) {
  const gpu = await gpuNamed('webgpu');
  const faulty: Gpu = {
    ...gpu,
    identity: `faulty at ${kinds.join()}`,
    fusedShapes: (size, planes) => gpu.fusedShapes(size, planes).slice(-2),
    async createBackend(size, planes, fold) {
      const backend = await gpu.createBackend(size, planes, fold);
      const compile = backend.compile.bind(backend);
      const wrongRule = setupOf(1, 1, 'B36/S23').rule;
      backend.compile = (shape, setup) =>
        compile(shape, kinds.includes(shape.kind) ? { ...setup, rule: wrongRule } : setup);
      return backend;
    },
  };
  const notices: string[] = [];
  const device = new GpuDevice(faulty, { onNotice: (message) => notices.push(message), onLost: complain });
  await device.checkDriver();
  await withTwins(
    (setup) => device.createEngine(setup),
    setupOf(64, 64),
    async (twins) => {
      await twins.both((engine) => engine.seed({ seed: 1, density: 0.5 }));
      await twins.step(20);
    },
  );
  return notices;
}

/** Picks a kernel on a GPU that has two: a default that fuses 2 generations and is slow, and one that fuses 3. */
export async function generationsFusedOn(identity: string, runsTrial: boolean) {
  const gpu = await gpuNamed('webgpu');
  const slowAtDefault: Gpu = {
    ...gpu,
    identity,
    fusedShapes: () =>
      [2, 3].map((generations) => ({ kind: 'strips', generations, texels: 1, rows: 32, threads: 4 })),
    async createBackend(size, planes, fold) {
      const backend = await gpu.createBackend(size, planes, fold);
      const compile = backend.compile.bind(backend);
      backend.compile = async (shape, setup) => {
        const stepper = await compile(shape, setup);
        const run: typeof stepper.run = (...parameters) => {
          for (let count = 0; count < 50; count++) stepper.run(...parameters);
        };
        return shape.generations === 2 ? { ...stepper, run } : stepper;
      };
      return backend;
    },
  };
  const device = new GpuDevice(slowAtDefault, listener);
  const setup = setupOf(256, 256);
  if (runsTrial) {
    const engine = await device.createEngine(setup);
    await engine.tune();
    await engine.dispose();
  }
  return (await device.shapeFor(setup, Infinity)).generations;
}

/** The world is kept for `runUntil`. */
export async function playAgainstModel(engine: EngineName, moves: readonly Move[]) {
  await checkMoves(await (worlds[engine] = createWorld({ engine, ...MODEL_WORLD })), moves);
}

/** A new world would open a new device and compile every shader again, so each engine has one, which is reset. */
export async function runUntil(options: LifeOptions & { engine: EngineName }, condition: StopCondition) {
  const life = await (worlds[options.engine] ??= createWorld(options));
  await life.reset({ rule: 'B3/S23', edges: 'torus', ...options });
  return life.runUntil(condition);
}

/** The largest world: a glider across its corner, and a population that does not fit in 32 bits. */
export async function runGiant() {
  const life = await createWorld({ engine: 'webgpu', size: 65536, start: 'empty' });
  for (const [x, y] of [
    [32766, 32765],
    [32767, 32766],
    [32765, 32767],
    [32766, 32767],
    [32767, 32767],
  ])
    await life.setCell(x, y, 1);
  await life.step(12);
  const glider = await life.export('rle');
  await life.reset({ start: 'random', density: 1 });
  const { population } = await life.status();
  await life.dispose();
  return { glider, population };
}

/** Steps under a rule that is data, on a driver whose shaders for such rules write nothing. */
export async function runWithIdleDataKernels(rule: string) {
  const gpu = await gpuNamed('webgpu');
  const faulty: Gpu = {
    ...gpu,
    identity: `faulty at ${rule}`,
    async createBackend(size, planes, fold) {
      const backend = await gpu.createBackend(size, planes, fold);
      backend.compile = async () => ({ generations: 1, run() {} });
      return backend;
    },
  };
  const device = new GpuDevice(faulty, { onNotice() {}, onLost: complain });
  await withTwins(
    (setup) => device.createEngine(setup),
    setupOf(8, 8, rule),
    (twins) => twins.step(1),
  );
}

/** What WebGPU is asked for while a world's range rule changes a dozen times, as under a slider. */
export async function costOfSliding() {
  const device = await deviceNamed('webgpu');
  const setup = setupOf(64, 64, 'R5,C0,S33-57,B34-45');
  const engine = await device.createEngine(setup);
  await engine.seed({ seed: 1, density: 0.5 });
  await engine.step(1, 0);
  const calls = { createShaderModule: 0, createTexture: 0, createBuffer: 0, destroy: 0 };
  const restorers = [GPUDevice, GPUTexture, GPUBuffer].map(({ prototype }) => {
    const originals = Object.getOwnPropertyDescriptors(prototype);
    for (const name of Object.keys(calls) as (keyof typeof calls)[]) {
      const original = Reflect.get(prototype, name);
      if (!original) continue;
      Reflect.set(prototype, name, function (this: unknown, ...parameters: unknown[]) {
        calls[name]++;
        return Reflect.apply(original, this, parameters);
      });
    }
    return () => Object.defineProperties(prototype, originals);
  });
  for (let range = 6; range < 18; range++) {
    await engine.setRule(setupOf(1, 1, `R${range},C0,S33-57,B34-45,N${'MCB'[range % 3]}`).rule, setup.edges);
    await engine.step(1, 0);
  }
  for (const restore of restorers) restore();
  await engine.dispose();
  const made = calls.createTexture + calls.createBuffer;
  return { compiled: calls.createShaderModule, made, kept: made - calls.destroy };
}
