import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { clamp, type Size } from '../../base/geometry.ts';
import { type Sample, samplesToCsv } from '../../simulation/history/population-series.ts';
import { countingLimitsFor } from '../../simulation/playback/counting.ts';
import type { App } from '../shell/app.ts';
import { button, download, element } from '../shell/dom.ts';
import { SideCard } from '../shell/side-card.ts';
import { formatCount } from '../shell/wording.ts';

const HEIGHT = 190;
const MOST_MARKED = 100;
const SHORT_DIGITS = 4;
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: SHORT_DIGITS });
/** Neither generations nor cells come in fractions. */
const TICK_STEPS = Array.from({ length: 13 }, (_, power) =>
  [1, 2, 5].map((step) => step * 10 ** power),
).flat();
const CURSOR_KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  PageDown: -50,
  PageUp: 50,
  Home: -Infinity,
  End: Infinity,
};

function themed(variable: string, alpha = ''): () => string {
  return () => getComputedStyle(document.documentElement).getPropertyValue(variable) + alpha;
}

/** Short, unless that would round them. */
function labelsOf(ticks: readonly number[]): string[] {
  const isExact = ticks.every((tick) => Number(tick.toPrecision(SHORT_DIGITS)) === tick);
  return ticks.map((tick) => (isExact ? SHORT.format(tick) : formatCount(tick)));
}

function explainCounting(size: Size): string {
  const { fastest, longestStep } = countingLimitsFor(size);
  const counted =
    fastest === Infinity
      ? `Every generation is counted, in steps of up to ${formatCount(longestStep)} and at any speed but max, which is sampled.`
      : `In a world this large, only single steps and play at up to ${fastest} a second count every generation.`;
  return `${counted} A jump gives only its ends. Drag to zoom, double-click to undo.`;
}

function createPlot(frame: HTMLElement, onCursor: () => void): UPlot {
  const axis: UPlot.Axis = {
    stroke: themed('--muted'),
    font: `11px ${themed('--sans')()}`,
    grid: { stroke: themed('--line'), width: 1 },
    ticks: { show: false },
    incrs: TICK_STEPS,
    values: (_, ticks) => labelsOf(ticks),
  };
  const options: UPlot.Options = {
    width: 0,
    height: HEIGHT,
    padding: [8, 16, 0, 0],
    legend: { show: false },
    cursor: { y: false },
    scales: { x: { time: false, range: (_, low, high) => [low, Math.max(high, low + 1)] } },
    axes: [
      { ...axis, size: 24, space: 70 },
      { ...axis, size: (_, labels) => 20 + 7 * (labels?.at(-1)?.length ?? 0) },
    ],
    series: [
      {},
      // Few samples are marked, so that the line across a jump is not taken for data.
      {
        stroke: themed('--accent'),
        fill: themed('--accent', '22'),
        width: 1.5,
        points: { show: ({ data }) => data[0].length <= MOST_MARKED, size: 4, fill: themed('--accent') },
      },
    ],
    hooks: { setCursor: [onCursor] },
  };
  return new UPlot(options, [[], []], frame);
}

/** The large population graph, with axes and a cursor. */
export function createPopulationChart({ simulation, statusFeed }: App, onToggle: () => void): SideCard {
  let samples: Sample[] = [];
  const reading = element('p', { className: 'chart-reading' });
  // A slider, because the keys move a cursor along it.
  const frame = element('div', {
    className: 'chart',
    role: 'slider',
    tabIndex: 0,
    ariaLabel: 'Graph cursor',
  });
  const plot = createPlot(frame, () => describe());
  const cursorIndex = (): number => Math.min(plot.cursor.idx ?? Infinity, samples.length - 1);

  function describe(): void {
    const sample = samples[cursorIndex()];
    if (!sample) return;
    const { generation, population } = sample;
    reading.textContent = `Generation ${formatCount(generation)} · population ${formatCount(population)}`;
    Object.assign(frame, {
      ariaValueMin: samples[0].generation,
      ariaValueMax: samples.at(-1)!.generation,
      ariaValueNow: generation,
      ariaValueText: reading.textContent,
    });
  }

  function update(): void {
    if (!card.isOpen) return;
    const { min, max } = plot.scales.x;
    const wasZoomed =
      samples.length > 1 && (min! > samples[0].generation || max! < samples.at(-1)!.generation);
    samples = simulation.populations;
    note.textContent = explainCounting(simulation.setup.size);
    plot.batch(() => {
      plot.setData([
        samples.map(({ generation }) => generation),
        samples.map(({ population }) => population),
      ]);
      if (wasZoomed && max! <= simulation.generation) plot.setScale('x', { min: min!, max: max! });
    });
    describe();
  }

  frame.onkeydown = (event): void => {
    if (!(event.key in CURSOR_KEYS) || samples.length === 0) return;
    event.preventDefault();
    const { generation } = samples[clamp(cursorIndex() + CURSOR_KEYS[event.key], 0, samples.length - 1)];
    plot.setCursor({ left: plot.valToPos(generation, 'x'), top: 0 });
  };
  const save = (): void =>
    download('population.csv', new Blob([samplesToCsv(simulation.populations)], { type: 'text/csv' }));
  const note = element('span', { className: 'muted' });
  const footer = element('footer', {}, note, button('Save CSV', save));
  const card = new SideCard('Population graph', [reading, frame, footer], () => {
    update();
    onToggle();
  });
  new ResizeObserver(() => card.isOpen && plot.setSize({ width: frame.clientWidth, height: HEIGHT })).observe(
    frame,
  );
  statusFeed.on('status', update);
  simulation.on('settings', () => card.isOpen && plot.redraw(false));
  return card;
}
