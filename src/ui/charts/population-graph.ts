import {
  extremesOf,
  type PopulationCount,
  timeScaleOf,
  wantsLogTime,
} from '../../simulation/history/population-series.ts';
import type { App } from '../shell/app.ts';
import { element, oncePerFrame, part } from '../shell/dom.ts';
import type { SideCard } from '../shell/side-card.ts';
import './charts.css';

const SVG = 'http://www.w3.org/2000/svg';
const [WIDTH, HEIGHT] = [200, 30];

/** A sparkline in the readout, which opens the large graph. Being SVG, it follows the theme by itself. */
export function installPopulationGraph(app: App): void {
  const picture = document.createElementNS(SVG, 'svg');
  const [area, line] = [document.createElementNS(SVG, 'polygon'), document.createElementNS(SVG, 'polyline')];
  picture.setAttribute('viewBox', `0 0 ${WIDTH} ${HEIGHT}`);
  picture.setAttribute('preserveAspectRatio', 'none');
  picture.append(area, line);
  const label = 'Population graph';
  let chart: SideCard | undefined;

  function show(): void {
    const { populations } = app.simulation;
    if (populations.length === 0) return;
    const isLog = wantsLogTime(populations);
    const counts = extremesOf(populations, WIDTH / 2, isLog);
    const placeOf = timeScaleOf(counts, isLog);
    const heightOf = ({ population }: PopulationCount): number =>
      isLog ? Math.log1p(population) : population;
    const highest = Math.max(1, ...counts.map(heightOf));
    const pointAt = (share: number, count: PopulationCount): string =>
      `${(WIDTH * share).toFixed(1)},${(HEIGHT * (1 - heightOf(count) / highest)).toFixed(1)}`;
    const points =
      counts.length === 1
        ? [0, 1].map((share) => pointAt(share, counts[0]))
        : counts.map((count) => pointAt(placeOf(count), count));
    opener.title = `${label}${isLog ? ', on log scales' : ''} (Shift+M)`;
    line.setAttribute('points', points.join(' '));
    area.setAttribute('points', `0,${HEIGHT} ${points.join(' ')} ${WIDTH},${HEIGHT}`);
  }

  async function toggle(): Promise<void> {
    const { createPopulationChart } = await import('./population-chart.ts');
    chart ??= createPopulationChart(app, () => (opener.ariaExpanded = String(chart!.isOpen)));
    chart.toggle();
  }
  const opener = element(
    'button.sparkline',
    { type: 'button', ariaLabel: label, title: `${label} (Shift+M)` },
    picture,
  );
  opener.ariaExpanded = 'false';
  opener.onclick = (): void => app.messages.attempt(toggle);
  part('figures').append(opener);
  app.statusFeed.on('status', oncePerFrame(show));
  app.commands.add('View', {
    graph: { label, keys: ['Shift+M'], keywords: 'plot chart curve csv', run: toggle },
  });
}
