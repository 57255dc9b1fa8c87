import type { Simulation } from '../../simulation/simulation.ts';
import { watchRate } from '../playback/rate.ts';
import { summariseStop } from '../playback/stop-wording.ts';
import type { App } from '../shell/app.ts';
import { element, oncePerFrame, part } from '../shell/dom.ts';
import { formatCount, formatRate } from '../shell/wording.ts';

/** The name, author and comments of the pattern that the world began from. */
function installPatternInfo(simulation: Simulation): void {
  const card = element('details', { className: 'pattern-info' });
  part('readout').append(card);
  let shown: unknown;
  const update = (): void => {
    if (shown === simulation.origin.info) return;
    const { name, author, comments } = (shown = simulation.origin.info);
    card.hidden = !name && !author && comments.length === 0;
    card.replaceChildren(element('summary', {}, name ?? 'About this pattern'));
    if (author) card.append(element('p', {}, author));
    card.append(element('p', { className: 'muted' }, comments.join('\n')));
  };
  simulation.on('cells', update);
  update();
}

export function installReadout({ simulation, statusFeed, messages }: App): void {
  const list = element('dl');
  const figures = element('div', { id: 'figures' }, list);
  part('readout').append(figures);
  const [generation, population, rate] = ['Generation', 'Population', 'Speed'].map((label) => {
    const value = element('dd', {}, '…');
    list.append(element('dt', {}, label), value);
    return value;
  });
  const measureRate = watchRate(simulation);
  const showRate = (): void => {
    rate.textContent = simulation.playing ? `${formatRate(measureRate())}/s` : 'paused';
  };
  const finding = element('p', { className: 'finding', role: 'status', hidden: true });
  figures.after(finding);
  let counted: number | undefined;
  statusFeed.on('status', (status) => {
    counted = status.generation;
    generation.textContent = formatCount(status.generation);
    population.textContent = formatCount(status.population);
    const { lastStop } = simulation.playback;
    const text = lastStop ? summariseStop(lastStop, status) : '';
    if (finding.textContent !== text) Object.assign(finding, { textContent: text, hidden: text === '' });
    showRate();
  });
  // Nothing is counted during a long jump, and the last count must not pass for this generation's.
  const showProgress = oncePerFrame(() => {
    if (!messages.shownTask || simulation.generation === counted) return;
    generation.textContent = formatCount(simulation.generation);
    population.textContent = '…';
    finding.hidden = true;
    finding.textContent = '';
  });
  simulation.on('task', showProgress);
  simulation.on('settings', showRate);
  showRate();
  installPatternInfo(simulation);
}
