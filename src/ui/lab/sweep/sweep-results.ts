import { type Measure, spreadOf } from '../../../lab/sweep/spread.ts';
import type { SweepGroup, SweepRow, SweepTable } from '../../../lab/sweep/sweep-table.ts';
import type { Setup } from '../../../engines/engine.ts';
import type { PointIndex } from '../../plot/content.ts';
import { plotToPng } from '../../plot/plot-png.ts';
import { Plot } from '../../plot/plot.ts';
import { button, download, element, type Widget } from '../../shell/dom.ts';
import type { Messages } from '../../shell/messages.ts';
import { formatCount } from '../../shell/wording.ts';
import { plotOf } from './sweep-plot.ts';
import { saveTable } from '../save-table.ts';
import { describeRun, findingsOf, formatValue, labelOf, limitNoteOf, MEASURES } from './sweep-wording.ts';

const COLUMNS = ['Density', 'Runs', 'At the limit', 'Lower quartile', 'Median', 'Upper quartile'];

export interface PickedRun {
  readonly setup: Setup;
  readonly row: SweepRow;
}

function numbersOf(series: readonly SweepGroup[], measure: Measure): HTMLElement {
  const lineOf = (tag: 'th' | 'td', cells: string[]): HTMLElement =>
    element('tr', ...cells.map((cell) => element(tag, cell)));
  const lines = series.map(({ density, rows }) => {
    const { lower, median, upper, atLimit } = spreadOf(rows, measure);
    const quartiles = [lower, median, upper].map((value) =>
      value === undefined ? 'unknown' : formatValue(value, measure),
    );
    return lineOf('td', [String(density), formatCount(rows.length), formatCount(atLimit), ...quartiles]);
  });
  const caption = element('caption', `${MEASURES[measure].name}: ${labelOf(series[0].setup)}`);
  return element('table.data-table', caption, lineOf('th', COLUMNS), ...lines);
}

/** The plot, what it means, the same in numbers, and the ways to save it. */
export function createSweepResults(
  table: SweepTable,
  messages: Messages,
  onPick: (run: PickedRun) => void,
): Widget<[SweepTable]> {
  const measureList = element(
    'select.field',
    { ariaLabel: 'What to plot' },
    ...Object.entries(MEASURES).map(([measure, { name }]) => new Option(name, measure)),
  );
  const isLog = element('input', { type: 'checkbox' });
  const findingsBox = element('div.sweep-findings');
  const key = element('p.muted');
  const numbers = element('div');
  const numbersFold = element('details', element('summary', 'The numbers'), numbers);
  let content = plotOf(table, 'lifespan', false);
  const plot = new Plot(content, {
    prompt: 'Choose a point to watch its run: click it, tap it twice, or use the arrow keys and Enter.',
    describe: (point) => {
      const { setup, row } = runAt(point);
      return table.groups.length > 1 ? `${labelOf(setup)}. ${describeRun(row)}` : describeRun(row);
    },
    onPick: (point) => onPick(runAt(point)),
  });
  measureList.onchange = (): void => {
    // Most periods are 1 or 2, and a glider's is hundreds.
    isLog.checked = measureList.value === 'period';
    show();
  };
  isLog.onchange = numbersFold.ontoggle = (): void => show();
  const savePng = async (): Promise<void> =>
    download(`sweep-${measureList.value}.png`, await plotToPng(content));
  const saveCsv = (): void => saveTable(table, 'sweep.csv');
  const root = element(
    'section.sweep-results.stack',
    { ariaLabel: 'Results' },
    element(
      'div.row.wraps',
      measureList,
      element('label.sweep-log.check', isLog, 'Log scale'),
      element(
        'div.row.wraps',
        button('Save PNG', () => messages.attempt(savePng)),
        button('Save CSV', saveCsv),
      ),
    ),
    plot.element,
    findingsBox,
    key,
    numbersFold,
  );

  function show(latest: SweepTable = table): void {
    const measure = measureList.value as Measure;
    const { name, meaning } = MEASURES[measure];
    if (latest.identity !== table.identity) plot.showAll();
    table = latest;
    content = plotOf(table, measure, isLog.checked);
    plot.show(content);
    const findings = [limitNoteOf(table, measure), ...findingsOf(table, measure)].filter(Boolean);
    findingsBox.replaceChildren(...findings.map((text) => element('p', text)));
    key.textContent = `${name} is ${meaning}. Each point is one soup, moved a little sideways to be seen. The line is their median, and the band holds the middle half of them. Both have gaps where too many runs reached the limit.`;
    if (numbersFold.open)
      numbers.replaceChildren(...table.groups.map((series) => numbersOf(series, measure)));
  }

  function runAt({ series, index }: PointIndex): PickedRun {
    const { setup, rows } = content.series[series].runs!;
    return { setup, row: rows[index] };
  }
  return { element: root, show };
}
