import type { Size } from '../../base/geometry.ts';
import { type PopulationCount, countsToCsv } from '../../simulation/history/population-series.ts';
import { densityOf, SERIES_HEADER, seriesRow, sourceOf } from '../../simulation/history/series-csv.ts';
import { countingLimitsFor } from '../../simulation/playback/counting.ts';
import type { FigureContent } from '../figure/content.ts';
import { figureToPng } from '../figure/figure-png.ts';
import { Figure } from '../figure/figure.ts';
import type { App } from '../shell/app.ts';
import { button, download, element } from '../shell/dom.ts';
import { SideCard } from '../shell/side-card.ts';
import { formatCount, formatPercent } from '../shell/wording.ts';
import './population-chart.css';

const LONGEST_NAME_PART = 24;

function explainCounting(size: Size): string {
  const { fastest, longestStep } = countingLimitsFor(size);
  const counted =
    fastest === Infinity
      ? `Every generation is counted, in steps of up to ${formatCount(longestStep)} and at any speed but max, which is sampled.`
      : `In a world this large, only single steps and play at up to ${fastest} a second count every generation.`;
  return `${counted} A jump gives only its ends. Drag to zoom, double-click to undo.`;
}

function checkbox(label: string, onchange: () => void): [HTMLInputElement, HTMLElement] {
  const box = element('input', { type: 'checkbox', onchange });
  return [box, element('label.check', box, label)];
}

/** The large population graph, as a figure that can be saved. */
export function createPopulationChart(
  { simulation, statusFeed, messages }: App,
  onToggle: () => void,
): SideCard {
  let samples: PopulationCount[] = [];
  let journal = simulation.journal('beginning');
  const [showsDensity, densityLabel] = checkbox('Density', update);
  const [isLog, logLabel] = checkbox('Log scale', update);

  function content(): FigureContent {
    const isDensity = showsDensity.checked;
    const label = isDensity ? 'Density' : 'Population';
    const x = samples.map(({ generation }) => generation);
    const y = samples.map((sample) => (isDensity ? densityOf(sample, journal)! : sample.population));
    return {
      title: `${label} by generation`,
      caption: sourceOf(journal).join(' · '),
      x: { title: 'Generation', isWhole: true },
      y: { title: label, isWhole: !isDensity, isLog: isLog.checked },
      series: [{ label, kind: 'line', x, y }],
    };
  }

  function describe(sample: PopulationCount): string {
    const density = densityOf(sample, journal);
    const words = `Generation ${formatCount(sample.generation)} · population ${formatCount(sample.population)}`;
    return density === undefined ? words : `${words} · density ${formatPercent(density)}`;
  }

  function update(): void {
    if (!card.isOpen) return;
    [samples, journal] = [simulation.populations, simulation.journal('beginning')];
    showsDensity.disabled = samples.some((sample) => densityOf(sample, journal) === undefined);
    showsDensity.checked &&= !showsDensity.disabled;
    densityLabel.title = showsDensity.disabled ? 'A world with no end has no density' : '';
    note.textContent = explainCounting(simulation.extent);
    figure.show(content());
  }

  function saveButton(label: string, ending: string, make: () => Promise<Blob> | string): HTMLButtonElement {
    async function save(): Promise<void> {
      update();
      const parts = sourceOf(journal).map((part) =>
        Array.from(part.replace(/[^\p{L}\p{N}.+]+/gu, '-'))
          .slice(0, LONGEST_NAME_PART)
          .join(''),
      );
      const made = await make();
      const contents = typeof made === 'string' ? new Blob([made], { type: 'text/csv' }) : made;
      download(`population_${parts.join('_')}${ending}`, contents);
    }
    return button(label, () => messages.attempt(save));
  }

  const figure = new Figure(content(), {
    describe: ({ index }) => (samples[index] ? describe(samples[index]) : ''),
  });
  const note = element('p.muted');
  const fullCsv = saveButton(
    'Save full CSV',
    '_full.csv',
    () => SERIES_HEADER + samples.map((sample) => seriesRow(sample, journal)).join(''),
  );
  fullCsv.title = 'With the density, rule, size and seed in each row';
  const footer = element(
    'footer',
    element('span', densityLabel, logLabel),
    saveButton('Save PNG', '.png', () => figureToPng(figure.content)),
    saveButton('Save CSV', '.csv', () => countsToCsv(samples)),
    fullCsv,
  );
  const card = new SideCard('Population graph', [figure.element, footer, note], () => {
    update();
    onToggle();
  });
  card.element.classList.add('population-chart');
  statusFeed.on('status', update);
  simulation.on('settings', update);
  return card;
}
