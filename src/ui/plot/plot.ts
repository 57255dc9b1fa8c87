import { clamp, type Point } from '../../base/geometry.ts';
import { button, element } from '../shell/dom.ts';
import { type PlotContent, labelsIn, type PointIndex } from './content.ts';
import './plot.css';
import { colourAt, pageInk } from './ink.ts';
import { PlotCanvas, SHORTEST_DRAG } from './plot-canvas.ts';

const KEY_MOVES: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowUp: 1,
  PageDown: -50,
  PageUp: 50,
  Home: -Infinity,
  End: Infinity,
};

export interface PlotOptions {
  /** The words for a point, shown above the plot and read out. */
  describe: (point: PointIndex) => string;
  /** Shown while no point is chosen. Without it, the last point is described. */
  prompt?: string;
  /** A click on a point, or Enter. A finger's first tap only points, as it cannot hover. */
  onPick?: (point: PointIndex) => void;
}

/** A plot with titled axes, a legend and a cursor. `--plot-height` sets its height. */
export class Plot {
  readonly element: HTMLElement;
  readonly #reading = element('p.plot-reading');
  readonly #legend = element('ul.plot-legend.row.wraps');
  readonly #marker = element('div.plot-marker', { hidden: true });
  readonly #showAll = button('Show all', () => this.showAll(), 'plot-show-all');
  // A slider, because the keys move a cursor along it.
  readonly #frame = element('div.plot-area', { role: 'slider', tabIndex: 0, ariaLabel: 'Graph cursor' });
  readonly #options: PlotOptions;
  readonly #plot: PlotCanvas;
  #content: PlotContent;
  #chosen: PointIndex | undefined;

  constructor(content: PlotContent, options: PlotOptions) {
    this.#content = content;
    this.#options = options;
    this.element = element(
      'div.plot',
      this.#reading,
      element('div.plot-frame', this.#frame, this.#showAll),
      this.#legend,
    );
    this.#showAll.hidden = true;
    this.#plot = new PlotCanvas(this.#frame, { width: 300, height: 200 }, content, pageInk, () =>
      this.#choose(this.#chosen),
    );
    const { chart } = this.#plot;
    chart.over.append(this.#marker);
    new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = this.#frame;
      if (width > 0) chart.setSize({ width, height });
    }).observe(this.#frame);
    this.#listen(chart.over);
    this.show(content);
  }

  get content(): PlotContent {
    return this.#content;
  }

  /** Draws new content, or the same in a new theme's colours. */
  show(content: PlotContent): void {
    this.#content = content;
    const labels = labelsIn(content);
    const entries = labels.map((label, place) => {
      const entry = element('li', label);
      entry.style.setProperty('--swatch', colourAt(pageInk(), place));
      return entry;
    });
    this.#legend.replaceChildren(...(labels.length > 1 ? entries : []));
    this.#plot.show(content);
  }

  /** Takes back any zoom. */
  showAll(): void {
    if (document.activeElement === this.#showAll) this.#frame.focus();
    this.#plot.showAll();
  }

  #listen(area: HTMLElement): void {
    /** Where a press began, and the point that it will pick unless it becomes a drag. */
    let press: { x: number; point: PointIndex | undefined } | undefined;
    const pointAt = ({ offsetX, offsetY }: MouseEvent): void =>
      this.#choose(this.#nearest({ x: offsetX, y: offsetY }));
    area.onpointermove = pointAt;
    area.onpointerdown = (event): void => {
      const before = this.#chosen;
      pointAt(event);
      const isSame = before?.series === this.#chosen?.series && before?.index === this.#chosen?.index;
      const isFirstTap = event.pointerType === 'touch' && !isSame;
      press = { x: event.clientX, point: isFirstTap ? undefined : this.#chosen };
    };
    area.onpointerleave = ({ pointerType }): void => {
      if (pointerType !== 'touch') this.#choose(undefined);
    };
    area.onclick = ({ clientX }): void => {
      if (press?.point && Math.abs(clientX - press.x) < SHORTEST_DRAG) this.#options.onPick?.(press.point);
    };
    this.#frame.onkeydown = (event): void => {
      if (event.key === 'Enter' && this.#chosen) this.#options.onPick?.(this.#chosen);
      else if (event.key in KEY_MOVES) this.#moveBy(KEY_MOVES[event.key]);
      else return;
      event.preventDefault();
    };
  }

  /** The scattered points in view, if there are any such series, and otherwise those of the lines. */
  #choices(): PointIndex[] {
    const { series } = this.#content;
    const wanted = series.some(({ kind }) => kind === 'points') ? 'points' : 'line';
    return series.flatMap(({ kind, x }, place) =>
      kind === wanted
        ? x.flatMap((value, index) => (this.#plot.shows(value) ? { series: place, index } : []))
        : [],
    );
  }

  #valueAt({ series, index }: PointIndex): Point {
    const { x, y } = this.#content.series[series];
    return { x: x[index], y: y[index] };
  }

  #nearest(pointer: Point): PointIndex | undefined {
    let nearest: PointIndex | undefined;
    let least = Infinity;
    for (const point of this.#choices()) {
      const value = this.#valueAt(point);
      const { x, y } = this.#plot.placeOf(value.x, value.y);
      // Along a line, height only tells one line from another.
      const weight = this.#content.series[point.series].kind === 'line' ? 1e-6 : 1;
      const distance = (x - pointer.x) ** 2 + weight * (y - pointer.y) ** 2;
      if (distance < least) [nearest, least] = [point, distance];
    }
    return nearest;
  }

  #moveBy(steps: number): void {
    const choices = this.#choices().sort((one, other) => {
      const [first, second] = [this.#valueAt(one), this.#valueAt(other)];
      return first.x - second.x || first.y - second.y;
    });
    const now = choices.findIndex(
      ({ series, index }) => series === this.#chosen?.series && index === this.#chosen.index,
    );
    const from = now < 0 && !this.#options.prompt ? choices.length - 1 : now;
    this.#choose(choices[clamp(from + steps, 0, choices.length - 1)]);
  }

  #choose(point: PointIndex | undefined): void {
    const { series } = this.#content;
    const level = point && series[point.series]?.x[point.index];
    this.#chosen = level !== undefined && this.#plot.shows(level) ? point : undefined;
    const { describe, prompt, onPick } = this.#options;
    const described = this.#chosen ?? (prompt ? undefined : this.#choices().at(-1));
    const words = described ? describe(described) : (prompt ?? '');
    this.#reading.textContent = words;
    const [ariaValueMin, ariaValueMax] = this.#plot.levelExtent;
    const ariaValueNow = described ? this.#valueAt(described).x : ariaValueMin;
    Object.assign(this.#frame, { ariaValueMin, ariaValueMax, ariaValueNow, ariaValueText: words });
    this.#frame.classList.toggle('can-pick', Boolean(this.#chosen && onPick));
    this.#showAll.hidden = !this.#plot.isZoomed;
    this.#marker.hidden = !this.#chosen;
    if (!this.#chosen) return;
    const value = this.#valueAt(this.#chosen);
    const { x, y } = this.#plot.placeOf(value.x, value.y);
    this.#marker.style.translate = `${x}px ${y}px`;
  }
}
