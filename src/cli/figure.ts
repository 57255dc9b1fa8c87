// `--out` as a PNG, an SVG or a GIF.

import { invalid, parseGeneration, wholeNumber } from '../base/checks.ts';
import { hasCode, misuse } from '../base/errors.ts';
import { fits, formatSize } from '../base/geometry.ts';
import { Album } from '../figures/album.ts';
import { writeFigure } from '../figures/figure.ts';
import {
  CELL_RANGE,
  type FigureFormat,
  type FigureStyle,
  FRAME_RATE_RANGE,
  type Framing,
  framesBetween,
  MOST_BOARDS,
  parseStrip,
} from '../figures/plan.ts';
import { checkReachable } from '../figures/visit.ts';
import type { Simulation } from '../simulation/simulation.ts';
import type { Invocation } from './arguments.ts';
import type { Recording } from './evolved-world.ts';
import { showProgress } from './io.ts';
import { withOutput } from './output.ts';
import { everyOf } from './series.ts';

export interface FigureOutput {
  /** Refuses before the run what can be known then. */
  readonly check: (simulation: Simulation) => Promise<void>;
  /** For a figure of the generation at which the run ends. */
  readonly report?: (simulation: Simulation) => Promise<void>;
  /** For a strip or a GIF. */
  readonly recording?: Recording;
}

function styleOf({ flags, switches }: Invocation, format: FigureFormat): FigureStyle {
  const numberOf = (
    flag: keyof typeof flags,
    { min, max }: { min: number; max: number },
  ): number | undefined =>
    flags[flag] === undefined ? undefined : wholeNumber(`value of --${flag}`, flags[flag], min, max);
  return {
    format,
    cell: numberOf('cell', CELL_RANGE),
    columns: numberOf('columns', { min: 1, max: MOST_BOARDS }),
    framesPerSecond: numberOf('fps', FRAME_RATE_RANGE),
    hasGrid: switches.grid,
    hasCaption: switches.caption,
  };
}

function parseFraming(text: string | undefined): Framing {
  if (text === undefined) return 'world';
  if (text === 'life') return text;
  const found = /^(-?\d{1,15}),(-?\d{1,15}),([1-9]\d{0,14})[,x]([1-9]\d{0,14})$/.exec(
    text.replaceAll(' ', ''),
  );
  if (!found) throw invalid('value of --area', text, "'life', or a corner and a size such as -20,-10,40,20");
  const [x, y, width, height] = found.slice(1).map(Number);
  return { x, y, width, height };
}

/** A figure past a limit is bad input, and no run that had to stop. This adds the flags that the advice comes to. */
function withFlags(error: unknown): never {
  if (!hasCode(error, 'too-large')) throw error;
  const flags = [
    /pixels to a cell/.test(error.message) && '--cell N',
    /frames|boards/.test(error.message) && '--every N',
    /a part of the world/.test(error.message) && '--area X,Y,W,H or --area life',
  ].filter(Boolean);
  throw misuse(flags.length > 0 ? `${error.message} See ${flags.join(', and ')}.` : error.message);
}

export function figureOf(invocation: Invocation, format: FigureFormat): FigureOutput {
  const { flags } = invocation;
  const style = styleOf(invocation, format);
  const framing = parseFraming(flags.area);
  const every = everyOf(invocation);
  const from = flags.from === undefined ? undefined : parseGeneration('value of --from', flags.from);
  const strip = flags.strip === undefined ? undefined : parseStrip(flags.strip);
  if (strip && (flags.generations ?? flags.until) !== undefined)
    throw misuse(
      '--strip runs to the last generation that it names, so leave out --generations and --until.',
    );

  async function check(simulation: Simulation): Promise<void> {
    const { size } = simulation.setup;
    if (typeof framing === 'object' && !fits(framing, size))
      throw misuse(`The --area is ${formatSize(framing)}, which is larger than the world.`);
    checkReachable(simulation, strip?.[0] ?? from ?? simulation.generation);
    await new Album(framing, strip?.length ?? 1).checkAhead(simulation, style).catch(withFlags);
  }

  async function write(album: Album): Promise<void> {
    const onProgress = (share: number): void => showProgress(`Drawing: ${Math.floor(share * 100)}%`);
    const file = await writeFigure(album, style, { onProgress });
    showProgress('');
    await withOutput(flags.out, async (put) => put(new Uint8Array(await file.arrayBuffer())));
  }

  async function writePresent(simulation: Simulation): Promise<void> {
    const album = new Album(framing, 1);
    await album.add(simulation, style);
    await write(album);
  }

  /** Gives whatever stopped the run short. */
  async function writeRun(simulation: Simulation, last: bigint, signal: AbortSignal): Promise<unknown> {
    const generations = strip ?? framesBetween(from ?? simulation.generation, last, every);
    const album = new Album(framing, generations.length);
    let stop: unknown;
    for (const generation of generations) {
      await simulation.seek(generation, signal).catch((error: unknown) => (stop = error));
      if (stop) break;
      await album.add(simulation, style);
    }
    if (album.shots.length === 0) await album.add(simulation, style);
    await write(album);
    return stop;
  }

  async function recording(simulation: Simulation, last: bigint, signal: AbortSignal): Promise<void> {
    const stop = await writeRun(simulation, last, signal).catch(withFlags);
    if (stop) throw stop;
  }

  if (!strip && format !== 'gif')
    return { check, report: (simulation) => writePresent(simulation).catch(withFlags) };
  return { check, recording };
}
