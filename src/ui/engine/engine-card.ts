import { strongerGpuAdvice } from '../../engines/gpu/renderer-name.ts';
import type { App } from '../shell/app.ts';
import { button, element, showText } from '../shell/dom.ts';
import { SideCard } from '../shell/side-card.ts';
import { ENGINE_LABELS, formatRate } from '../shell/wording.ts';
import './engine-card.css';

/** Which engine runs the world, and how fast. `measureRate` gives generations a second. */
export function createEngineCard(app: App, measureRate: () => number): SideCard {
  const { simulation, messages, statusFeed } = app;
  const choices = Object.entries({ auto: 'Automatic', ...ENGINE_LABELS });
  const list = element('select.field', { ariaLabel: 'Engine' });
  list.append(...choices.map(([value, text]) => new Option(text, value)));
  const [inUse, generations, cells] = [element('dd'), element('dd'), element('dd')];
  const figures = Object.entries({ 'In use': inUse, 'Generations/s': generations, 'Cells/s': cells });
  const device = element('p.muted.small');

  function showFigures(): void {
    const { engineName, emulated, description } = simulation.engine;
    const { width, height } = simulation.extent;
    inUse.textContent = ENGINE_LABELS[engineName] + (emulated ? ' (emulated)' : '');
    generations.textContent = formatRate(measureRate());
    // HashLife does not work cell by cell, so the figure would mean nothing.
    cells.textContent =
      engineName === 'hashlife' ? 'not counted' : formatRate(measureRate() * width * height);
    showText(device, `${description}\n${strongerGpuAdvice(description, navigator.userAgent)}`.trim());
  }
  function showAll(): void {
    list.value = simulation.engineChoice;
    showFigures();
  }
  list.onchange = (): void =>
    messages.attempt(() => simulation.configure({ engine: list.value }).finally(showAll));
  const benchmark = async (): Promise<unknown> =>
    (await import('../benchmark/benchmark-dialog.ts')).showBenchmark(simulation, messages);

  const benchmarkButton = button('Benchmark', () => messages.attempt(benchmark));
  const content = element(
    'div.engine-card',
    element('div.field-row', list, benchmarkButton),
    element('dl', ...figures.flatMap(([label, value]) => [element('dt', label), value])),
    device,
  );
  const card = new SideCard('Engine', [content], showAll);
  statusFeed.on('status', () => card.isOpen && showFigures());
  simulation.on('settings', showAll);
  return card;
}
