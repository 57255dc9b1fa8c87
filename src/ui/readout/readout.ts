import { watchRate } from '../playback/rate.ts';
import { summariseStop } from '../playback/stop-wording.ts';
import type { App } from '../shell/app.ts';
import { element, oncePerFrame, part, showText } from '../shell/dom.ts';
import { ENGINE_LABELS, formatBriefly, formatCount, formatRate } from '../shell/wording.ts';

function showCount(figure: HTMLElement, count: bigint): void {
  Object.assign(figure, { textContent: formatBriefly(count), title: formatCount(count) });
}

export function installReadout({ simulation, statusFeed, progress, commands }: App): void {
  const list = element('dl');
  const figures = element('div', { id: 'figures' }, list);
  part('readout').append(figures);
  const [generation, population, rate] = ['Generation', 'Population', 'Speed'].map((label) => {
    const value = element('dd', '…');
    list.append(element('dt', label), value);
    return value;
  });
  const engine = element('button.engine.muted', {
    type: 'button',
    onclick: () => commands.runById('engine'),
  });
  figures.before(engine);
  const showEngine = (): void => {
    const label = ENGINE_LABELS[simulation.engine.engineName];
    showText(engine, label);
    engine.title = `The ${label} engine is at work. Choose another, or run the benchmark`;
  };
  simulation.on('settings', showEngine);
  statusFeed.on('status', showEngine);
  showEngine();
  const measureRate = watchRate(simulation);
  let isLeaping = false;
  const showRate = (): void => {
    const ofPlay = simulation.playing ? `${formatRate(measureRate())}/s` : 'paused';
    // Long work may move a paused world, and holds up one that plays.
    showText(rate, isLeaping ? 'leaping' : progress.isShown ? 'busy' : ofPlay);
  };
  statusFeed.on('leaping', (isOn) => {
    isLeaping = isOn;
    showRate();
  });
  const finding = element('p.finding', { role: 'status', hidden: true });
  figures.after(finding);
  const showFinding = (text: string): void => {
    showText(finding, text);
    finding.hidden = text === '';
  };
  let counted: bigint | undefined;
  statusFeed.on('status', (status) => {
    counted = BigInt(status.exact.generation);
    showCount(generation, counted);
    showCount(population, BigInt(status.exact.population));
    const { lastStop } = simulation.playback;
    showFinding(lastStop ? summariseStop(lastStop, status) : '');
    showRate();
  });
  // Nothing is counted during a long jump, and the last count must not pass for this generation's.
  const showProgress = oncePerFrame(() => {
    showRate();
    if (!progress.isShown || simulation.generation === counted) return;
    showCount(generation, simulation.generation);
    population.textContent = '…';
    showFinding('');
  });
  simulation.on('task', showProgress);
  simulation.on('settings', showRate);
  showRate();
}
