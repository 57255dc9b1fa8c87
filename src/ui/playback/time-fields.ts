import { parseGoal, type StopReason } from '../../analysis/stop/stop-conditions.ts';
import { misuse } from '../../base/errors.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import { HISTORY_BUDGET_BYTES } from '../../simulation/history/budget.ts';
import type { App } from '../shell/app.ts';
import type { WorldChange } from '../shell/messages.ts';
import { readGeneration, readNumber } from '../shell/typed-numbers.ts';
import { explainStop } from './stop-wording.ts';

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

export function addTimeSection({ simulation, panel, messages, commands }: App): void {
  const section = panel.section('Time');
  const { playback } = simulation;
  const reason = (): string => Object.keys(playback.settings.goal)[0] ?? NEVER;
  const bound = (): string => String(Object.values(playback.settings.goal)[0] ?? 0);
  async function chooseReason(name: string): Promise<void> {
    if (!WITH_A_NUMBER.includes(name))
      return playback.change({ goal: name === NEVER ? {} : { [name]: true } });
    const suggestion =
      name === 'generation'
        ? ((simulation.generation + 1999n) / 1000n) * 1000n
        : Math.min((await simulation.status()).population, Number.MAX_SAFE_INTEGER);
    playback.change({ goal: parseGoal({ [name]: suggestion }) });
  }
  function setBound(text: string): void {
    if (reason() !== 'generation')
      return playback.change({ goal: { [reason()]: readNumber('population', text, { isWhole: true }) } });
    const generation = readGeneration('generation', text);
    if (generation <= simulation.generation) {
      const now = formatGeneration(simulation.generation);
      throw misuse(`The world is already at generation ${now}. Stop at a later one, or use Go to.`);
    }
    playback.change({ goal: parseGoal({ generation }) });
  }
  const isPast = (): boolean =>
    !playback.settings.reseed && simulation.generation >= (playback.settings.goal.generation ?? Infinity);

  section.summarise(() => {
    const [choice] = Object.entries(CHOICES).find(([, name]) => name === reason()) ?? [''];
    return reason() === NEVER ? 'Go to, or stop at…' : `Stops: ${choice.toLowerCase()}`;
  });
  section.field('Stop', reason, chooseReason, { options: CHOICES, keywords: 'until then reseed' });
  section.field('Number', bound, setBound, {
    isShown: () => WITH_A_NUMBER.includes(reason()),
  });
  section.note(() => (isPast() ? 'That generation has been reached, so play will not stop again.' : ''));
  section.field(
    'Then reseed',
    () => playback.settings.reseed,
    (reseed) => playback.change({ reseed }),
    { isShown: () => reason() !== NEVER },
  );
  const [hunt] = section.buttons({
    'Count every soup in a hunt': () => commands.runById('hunt'),
  });
  section.mirror(() => (hunt.hidden = !playback.settings.reseed));
  async function goTo(text: string): Promise<void> {
    if (text.trim() === '') return;
    const generation = readGeneration('generation', text);
    simulation.pause();
    await simulation.seek(generation);
  }
  section
    .field<string>('Go to', () => '', goTo, { keywords: 'generation jump seek' })
    .element.querySelector('input')!.placeholder = 'any generation';
  section.note(
    () =>
      `Rewind reaches back to generation ${formatGeneration(simulation.timeline.earliest)}, in at most ${HISTORY_BUDGET_BYTES / 2 ** 20} MiB.`,
  );

  simulation.on('stop', (stop) => {
    if (simulation.playing) return;
    const until = (change: WorldChange): boolean =>
      change === 'step' ? simulation.generation !== stop.generation : change !== 'settings';
    messages.notice(explainStop(stop), { cause: 'stop', until });
  });
  let wasPast = false;
  simulation.on('cells', () => {
    if (wasPast !== isPast()) panel.refresh();
    wasPast = isPast();
  });
}
