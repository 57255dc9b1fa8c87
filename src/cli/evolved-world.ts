// What `run`, `census` and `identify` share: the world that the command line describes.

import { parseGoal } from '../analysis/stop/stop-conditions.ts';
import { hasCode, LifeError, misuse } from '../base/errors.ts';
import { least } from '../base/generations.ts';
import { formatGeneration } from '../base/large-numbers.ts';
import type { Setup } from '../engines/engine.ts';
import { obstacleToHashLife } from '../engines/hashlife/reach.ts';
import { missingRuleIn } from '../rules/refusals.ts';
import { soupStartOf } from '../simulation/history/journal.ts';
import { parseGeneration } from '../base/checks.ts';
import { DEFAULTS, parseOptions } from '../simulation/options.ts';
import { Simulation } from '../simulation/simulation.ts';
import type { Invocation } from './arguments.ts';
import { isBriefRun } from './brief-run.ts';
import { runUntilInterrupted } from './interrupt.ts';
import { BAD_INPUT, readInput, showProgress, tell } from './io.ts';
import { checkOutput } from './output.ts';

/** Steps a world on to generation `last`, and writes a file of what it passes. One that has to stop writes what it has. */
export type Recording = (simulation: Simulation, last: bigint, signal: AbortSignal) => Promise<void>;

function offerCellsAlone(error: unknown): never {
  if (!hasCode(error, 'unsupported-rule')) throw error;
  const advice = missingRuleIn(error) ? ' Name its folder with --rules.' : '';
  throw misuse(`${error.message}${advice} To load the cells alone, add --rule Life.`);
}

/**
 * Advances a world with work that may have to stop early, by Ctrl+C or at a limit. That is told, and sets the exit
 * status, but is not thrown unless nothing was reached: the caller goes on to write what there is.
 */
async function advanceUntilStopped(
  simulation: Simulation,
  work: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const first = simulation.generation;
  let reason = 'Interrupted.';
  try {
    if (await runUntilInterrupted(work)) return showProgress('');
  } catch (error) {
    if (!(error instanceof LifeError) || error.code === 'invalid-option' || simulation.generation === first)
      throw error;
    reason = error.message;
    process.exitCode = BAD_INPUT;
  }
  await simulation.idle();
  tell(`${reason} Writing what there is, up to generation ${simulation.generation.toLocaleString('en')}.`);
}

/**
 * Makes the world that the command line describes, advances it, and hands it to `report`. A run that has to stop is
 * reported as far as it got.
 */
export async function withEvolvedWorld(
  invocation: Invocation,
  report: (simulation: Simulation) => Promise<void>,
  checkSetup: (setup: Setup, willStep: boolean, simulation: Simulation) => Promise<void> | void,
  recordings: readonly Recording[] = [],
): Promise<void> {
  const { file, options, flags } = invocation;
  const generations =
    flags.generations === undefined ? undefined : parseGeneration('number of generations', flags.generations);
  const goal = flags.until === undefined ? undefined : parseGoal(flags.until);
  parseOptions(options);
  await checkOutput(flags.out);
  const source = file === undefined ? undefined : await readInput(file);
  const worldOptions = { engine: DEFAULTS.engine, ...options, paused: true };
  const simulation = await Simulation.create(
    source ? { engine: options.engine, memory: options.memory, start: 'empty' } : worldOptions,
    // A file's stand-in waits for no GPU, so the search for one goes on while the file is read.
    { isOffGpu: source !== undefined || isBriefRun(invocation) },
  );
  simulation.on('notice', tell);
  const reached = (): string => formatGeneration(simulation.generation);
  simulation.on('task', (task) =>
    showProgress(
      task ? () => `${task.label}: ${Math.floor(task.share * 100)}%, at generation ${reached()}` : '',
    ),
  );
  simulation.on('cells', () => simulation.playing && showProgress(() => `Generation ${reached()}`));
  try {
    if (source) await simulation.start.load(source, worldOptions).catch(offerCellsAlone);
    else if (options.seed === undefined && soupStartOf(simulation.origin) && process.stderr.isTTY)
      tell(`The seed is ${simulation.origin.seed}.`);
    const obstacle = simulation.engineChoice === 'hashlife' && obstacleToHashLife(simulation.setup);
    if (obstacle) throw misuse(`${obstacle}. Leave out --engine, and one that can is chosen.`);
    await checkSetup(simulation.setup, goal !== undefined || Boolean(generations), simulation);
    const first = simulation.generation;
    const last = first + (generations ?? 0n);
    // The end of a run with a stop condition is known only afterwards, so all its recordings come from replays.
    const live = goal ? undefined : recordings.at(0);
    await advanceUntilStopped(simulation, (signal) => {
      if (!goal) return live ? live(simulation, last, signal) : simulation.step(last - first, signal);
      const generation =
        generations === undefined ? goal.generation : least(last, BigInt(goal.generation ?? last));
      return simulation.playback.runUntil({ ...goal, generation }, { speed: 'max', signal });
    });
    await report(simulation);
    const end = simulation.generation;
    for (const record of recordings.slice(live ? 1 : 0)) {
      await simulation.seek(first);
      await advanceUntilStopped(simulation, (signal) => record(simulation, end, signal));
    }
  } finally {
    await simulation.dispose();
  }
}
