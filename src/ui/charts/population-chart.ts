import type { Size } from '../../base/geometry.ts';
import { formatGeneration, formatScientific } from '../../base/large-numbers.ts';
import {
  figureOf,
  generationOfCount,
  type PopulationCount,
  countsToCsv,
  wantsLogTime,
} from '../../simulation/history/population-series.ts';
import { densityOf, SERIES_HEADER, seriesRow, sourceOf } from '../../simulation/history/series-csv.ts';
import { countingLimitsFor, longestCountedJump } from '../../simulation/playback/counting.ts';
import type { PlotContent } from '../plot/content.ts';
import { plotToPng } from '../plot/plot-png.ts';
import { Plot } from '../plot/plot.ts';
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
      ? `Every generation is counted, in steps of up to ${formatCount(longestStep)}, in jumps of up to ${formatCount(longestCountedJump(size))} and at any speed below max. Faster play is counted now and then.`
      : `In a world this large, only single steps and play at up to ${fastest} a second count every generation.`;
  return `${counted} A far jump gives only its ends. Drag to zoom, double-click to undo.`;
}

function wordsFor(count: PopulationCount, name: 'generation' | 'population'): string {
  const figure = figureOf(count, name);
  return figure.includes('e') ? `≈${formatScientific(count[name])}` : formatGeneration(BigInt(figure));
}

/** Where an axis of generations counts from. Far out, a plain number cannot tell a short run's generations apart. */
function zeroOf(counts: readonly PopulationCount[]): bigint {
  const [first] = counts;
  const isCramped = first?.generation > 1e12 && counts.at(-1)!.generation < first.generation * 1.001;
  return isCramped ? generationOfCount(first) : 0n;
}

function checkbox(label: string, onchange: () => void): [HTMLInputElement, HTMLElement] {
  const box = element('input', { type: 'checkbox', onchange });
  return [box, element('label.check', box, label)];
}

/** The large population graph, as a plot that can be saved. */
export function createPopulationChart(
  { simulation, statusFeed, messages }: App,
  onToggle: () => void,
): SideCard {
  let counts: PopulationCount[] = [];
  let journal = simulation.journal('beginning');
  const [showsDensity, densityLabel] = checkbox('Density', update);
  /** Until the user chooses the scales, they follow the counts. */
  let areScalesChosen = false;
  const [isLog, logLabel] = checkbox('Log scale', chooseScales);
  const [isLogTime, logTimeLabel] = checkbox('Log time', chooseScales);

  function chooseScales(): void {
    areScalesChosen = true;
    update();
  }

  function content(): PlotContent {
    const isDensity = showsDensity.checked;
    const label = isDensity ? 'Density' : 'Population';
    const zero = zeroOf(counts);
    const x = counts.map((count) => (zero > 0n ? Number(generationOfCount(count) - zero) : count.generation));
    const y = counts.map((count) => (isDensity ? densityOf(count, journal)! : count.population));
    return {
      title: `${label} by generation`,
      caption: sourceOf(journal).join(' · '),
      x: {
        title: zero > 0n ? `Generations after ${formatGeneration(zero)}` : 'Generation',
        isWhole: true,
        isLog: isLogTime.checked,
      },
      y: { title: label, isWhole: !isDensity, isLog: isLog.checked },
      series: [{ label, kind: 'line', x, y }],
    };
  }

  function describe(count: PopulationCount): string {
    const density = densityOf(count, journal);
    const words = `Generation ${wordsFor(count, 'generation')} · population ${wordsFor(count, 'population')}`;
    return density === undefined ? words : `${words} · density ${formatPercent(density)}`;
  }

  function update(): void {
    if (!card.isOpen) return;
    [counts, journal] = [simulation.populations, simulation.journal('beginning')];
    if (!areScalesChosen) isLog.checked = isLogTime.checked = wantsLogTime(counts);
    showsDensity.disabled = counts.some((count) => densityOf(count, journal) === undefined);
    showsDensity.checked &&= !showsDensity.disabled;
    densityLabel.title = showsDensity.disabled ? 'A world with no end has no density' : '';
    note.textContent = explainCounting(simulation.extent);
    plot.show(content());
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

  const plot = new Plot(content(), {
    describe: ({ index }) => (counts[index] ? describe(counts[index]) : ''),
  });
  const note = element('p.muted');
  const fullCsv = saveButton(
    'Save full CSV',
    '_full.csv',
    () => SERIES_HEADER + counts.map((count) => seriesRow(count, journal)).join(''),
  );
  fullCsv.title = 'With the density, rule, size and seed in each row';
  const footer = element(
    'footer',
    element('span', densityLabel, logLabel, logTimeLabel),
    saveButton('Save PNG', '.png', () => plotToPng(plot.content)),
    saveButton('Save CSV', '.csv', () => countsToCsv(counts)),
    fullCsv,
  );
  const card = new SideCard('Population graph', [plot.element, footer, note], () => {
    update();
    onToggle();
  });
  card.element.classList.add('population-chart');
  statusFeed.on('status', update);
  simulation.on('settings', update);
  return card;
}
