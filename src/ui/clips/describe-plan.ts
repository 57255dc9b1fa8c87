// What the clip dialog says of a plan, before it is carried out.

import { misuse } from '../../base/errors.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import { planesFor } from '../../cells/tiles.ts';
import { HISTORY_BUDGET_BYTES } from '../../simulation/history/budget.ts';
import type { Speed } from '../../simulation/options.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { obstacleToLeaps } from '../playback/leap-obstacle.ts';
import { formatCount } from '../shell/wording.ts';
import { type ClipPlan, FORMATS, generationsAt, LARGEST_FILE_BYTES, longestSecondsOf } from './plan.ts';

/** Throws if the plan cannot be carried out here, and says what would work. */
export async function checkPlan(plan: ClipPlan): Promise<void> {
  const { format, size } = plan;
  if (format === 'gif' || format === 'png') return;
  if (typeof VideoEncoder === 'undefined') {
    const reason = isSecureContext
      ? 'it has no video encoder'
      : 'that needs a page served by HTTPS or from localhost';
    throw misuse(`This browser cannot make a video here: ${reason}. A GIF or a poster still works.`);
  }
  if (await (await import('./video-writer.ts')).findCodec(plan)) return;
  const what = `${FORMATS[format].label} at ${size.width} × ${size.height}`;
  throw misuse(`This browser cannot encode ${what}. Try another format or a lower resolution.`);
}

/** Says nothing where the pace is the speed that was asked for. */
function describePace(simulation: Simulation, speed: Speed, plan: ClipPlan): string | false {
  const pace = `${formatCount(plan.generationsPerSecond)} generations a second`;
  const obstacle = obstacleToLeaps(simulation, speed);
  if (obstacle) return `${obstacle}, so the clip goes as at max: ${pace}.`;
  return speed === 'max' && `In a clip, max is ${pace}.`;
}

/** A poster has no speed, so `readSpeed` is called only for a clip. */
export function describePlan(simulation: Simulation, plan: ClipPlan, readSpeed: () => Speed): string {
  const { generation, setup, extent, engine } = simulation;
  const { format, size, frames, framesPerSecond } = plan;
  if (format === 'png')
    return `A PNG of generation ${formatGeneration(generation)}, drawn afresh from the cells at this resolution.`;
  const last = generation + BigInt(generationsAt(plan, frames - 1));
  const longest = longestSecondsOf(format, size, framesPerSecond);
  const memory = `, as the file must fit in ${LARGEST_FILE_BYTES / 2 ** 20} MiB of memory`;
  const bytes = (extent.width * extent.height * planesFor(setup.rule.states)) / 8;
  return [
    `${formatCount(frames)} frames, from generation ${formatGeneration(generation)} to ${formatGeneration(last)}.`,
    describePace(simulation, readSpeed(), plan),
    `It can be up to ${longest} seconds long${longest < FORMATS[format].longestSeconds ? memory : ''}.`,
    format === 'gif' && 'A GIF has only 256 colours, and is far larger than a video.',
    engine.engineName !== 'hashlife' && bytes > HISTORY_BUDGET_BYTES / 2 && generation > 0
      ? 'A world this large may have to be run again from its beginning, to put it back.'
      : 'The world is put back afterwards.',
  ]
    .filter(Boolean)
    .join(' ');
}
