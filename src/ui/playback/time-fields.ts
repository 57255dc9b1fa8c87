import type { StopReason } from '../../analysis/stop/stop-conditions.ts';
import { HISTORY_BUDGET_BYTES } from '../../simulation/history/budget.ts';
import type { SimulationEvents } from '../../simulation/events.ts';
import { wholeNumber } from '../../simulation/options.ts';
import type { App } from '../shell/app.ts';
import { formatCount } from '../shell/wording.ts';

const NEVER = '';
const CHOICES: Record<string, StopReason | typeof NEVER> = {
  Never: NEVER,
  'At a generation': 'generation',
  'At extinction': 'extinct',
  'At a still life': 'still',
  'At a repeat': 'repeat',
  'When it has settled': 'settled',
  'Population above': 'populationAbove',
  'Population below': 'populationBelow',
};
const WITH_A_NUMBER: string[] = ['generation', 'populationAbove', 'populationBelow'];

function explain({ reason, generation, period = 0, goal }: SimulationEvents['stop']): string {
  const why: Record<StopReason, string> = {
    generation: 'as you asked',
    extinct: 'because every cell is dead',
    still: 'because nothing changes any more',
    repeat: `because it repeats generation ${formatCount(generation - period)}: the period is ${formatCount(period)}`,
    settled: 'because the population has settled',
    populationAbove: `because the population rose above ${formatCount(goal.populationAbove ?? 0)}`,
    populationBelow: `because the population fell below ${formatCount(goal.populationBelow ?? 0)}`,
  };
  return `Stopped at generation ${formatCount(generation)}, ${why[reason]}.`;
}

export function addTimeSection({ simulation, panel, messages }: App): void {
  const section = panel.section('Time');
  const { playback } = simulation;
  const reason = (): string => Object.keys(playback.settings.goal)[0] ?? NEVER;
  const bound = (): number => Number(Object.values(playback.settings.goal)[0] ?? 0);
  const plainNumber = (text: string): string => text.replace(/[,\s]/g, '');
  async function chooseReason(name: string): Promise<void> {
    const suggestion =
      name === 'generation'
        ? Math.ceil(simulation.generation / 1000 + 1) * 1000
        : (await simulation.status()).population;
    playback.change({
      goal: name === NEVER ? {} : { [name]: WITH_A_NUMBER.includes(name) ? suggestion : true },
    });
  }

  section.field(
    'Generations/s',
    () => String(playback.settings.speed),
    (speed) => simulation.configure({ speed }),
  );
  section.field('Stop', reason, chooseReason, { options: CHOICES });
  section.field(
    'Number',
    () => String(bound()),
    (text) => playback.change({ goal: { [reason()]: wholeNumber('number', plainNumber(text)) } }),
    {
      isShown: () => WITH_A_NUMBER.includes(reason()),
    },
  );
  section.field(
    'Then reseed',
    () => playback.settings.reseed,
    (reseed) => playback.change({ reseed }),
    { isShown: () => reason() !== NEVER },
  );
  async function goTo(text: string): Promise<void> {
    if (text.trim() === '') return;
    simulation.pause();
    await simulation.seek(wholeNumber('generation', plainNumber(text)));
  }
  section.field<string>('Go to', () => '', goTo).element.querySelector('input')!.placeholder =
    'any generation';
  section.note(
    () =>
      `Rewind reaches back to generation ${formatCount(simulation.timeline.earliest)}, in at most ${HISTORY_BUDGET_BYTES / 2 ** 20} MiB.`,
  );

  simulation.on('stop', (stop) => simulation.playing || messages.notice(explain(stop)));
}
