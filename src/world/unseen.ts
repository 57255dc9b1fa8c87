// Running a world that nobody watches, as the lab and `identify` do: a universe, with no history and no queue.

import { openCpuDeviceInThisThread } from '../engines/cpu/this-thread-device.ts';
import type { Device } from '../engines/engine.ts';
import { DenseUniverse } from './dense/dense-universe.ts';
import type { Universe } from './universe.ts';

/** A cancel is noticed this often. */
const SLICE_MS = 50;

/** Such work reads cells back at every turn, so by default its engine is on its own thread. It serves world after world. */
export function createUnseenUniverse(device: Device = openCpuDeviceInThisThread()): DenseUniverse {
  return new DenseUniverse({ device });
}

/** `checkIn` is called before each slice, and ends the work by throwing. */
export async function advanceTo(universe: Universe, generation: bigint, checkIn?: () => void): Promise<void> {
  while (universe.generation < generation) {
    checkIn?.();
    await universe.advance(generation - universe.generation, SLICE_MS);
  }
}
