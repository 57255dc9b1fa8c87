import { rectOf, type Size } from '../../base/geometry.ts';
import { NO_TONE, toneOfBlock } from '../../engines/sampling.ts';
import { colourBytes } from '../../render/colouring/colour-sample.ts';
import type { Palette } from '../../render/themes.ts';
import type { Simulation } from '../../simulation/simulation.ts';

const MOST_BINS = 128;

/** The whole world, as a small grid of a palette's tones. */
export interface Overview extends Size {
  readonly tones: readonly number[];
}

export async function overviewOf(simulation: Simulation): Promise<Overview | undefined> {
  const { size } = simulation.setup;
  const scale = Math.min(1, MOST_BINS / Math.max(size.width, size.height));
  const [width, height] = [size.width, size.height].map((side) => Math.max(1, Math.floor(side * scale)));
  const found = await simulation.read.counts(rectOf(size), { width, height });
  const tones = found?.counts.map((count, bin) => toneOfBlock(count, found.areas[bin], NO_TONE, 0));
  return tones && { width, height, tones };
}

export function imageOf(overview: Overview, palette: Palette): ImageData {
  return colourBytes(overview.tones, overview, palette);
}
