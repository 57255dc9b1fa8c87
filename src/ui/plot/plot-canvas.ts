import UPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { Point, Size } from '../../base/geometry.ts';
import { type PlotContent, labelsIn, type Series } from './content.ts';
import { colourAt, FONT, type PlotInk } from './ink.ts';
import { levelScale, type Scale, tickLabels, uprightScale } from './scale.ts';

/** A line's points are marked while they are few, so that the line between them is not taken for data. */
const MOST_MARKED = 100;
/** A shorter drag is a click that slipped, and does not zoom. */
export const SHORTEST_DRAG = 12;
const TICK_STEPS = Array.from({ length: 28 }, (_, power) =>
  [1, 2, 5].map((step) => Number(`${step}e${power - 12}`)),
).flat();

/** uPlot lays out the axes and does the zooming. The series are drawn here, as each has x values of its own. */
export class PlotCanvas {
  readonly chart: UPlot;
  #content: PlotContent;
  #scales: Record<'x' | 'y', Scale>;
  readonly #ink: () => PlotInk;

  constructor(frame: HTMLElement, size: Size, content: PlotContent, ink: () => PlotInk, onDraw: () => void) {
    this.#content = content;
    this.#scales = { x: levelScale(content), y: uprightScale(content) };
    this.#ink = ink;
    const { zoom } = ink();
    const upright: UPlot.Axis = {
      ...this.#axis('y'),
      space: 26 * zoom,
      size: (_, labels) => zoom * (12 + 7 * Math.max(1, ...(labels ?? []).map(({ length }) => length))),
    };
    const level: UPlot.Axis = {
      ...this.#axis('x'),
      size: 22 * zoom,
      // Steps are up to 2.5 times the least space apart, so a fifth of the width gives any plot two labels.
      space: (_, _axis, _low, _high, width) => Math.min(70 * zoom, width / 5),
    };
    const options: UPlot.Options = {
      ...size,
      padding: [10 * zoom, 22 * zoom, 2 * zoom, 6 * zoom],
      legend: { show: false },
      // uPlot would swallow a click that has moved at all.
      cursor: {
        x: false,
        y: false,
        points: { show: false },
        drag: { dist: SHORTEST_DRAG, click: () => undefined },
      },
      scales: {
        x: { time: false, range: (_, low, high) => [low, high] },
        y: { range: () => this.#scales.y.range },
      },
      axes: [level, upright],
      series: [{}, { paths: () => null, points: { show: false } }],
      hooks: { draw: [() => this.#drawSeries(), onDraw] },
    };
    this.chart = new UPlot(options, [this.#fullRange, this.#scales.y.range], frame);
  }

  /** The values at the ends of the level axis, when it is not zoomed. */
  get levelExtent(): number[] {
    return this.#fullRange.map(this.#scales.x.valueAt);
  }

  get isZoomed(): boolean {
    const { min, max } = this.chart.scales.x;
    return (min ?? -Infinity) > this.#fullRange[0] || (max ?? Infinity) < this.#fullRange[1];
  }

  /** Whether the zoom leaves a place on the level axis in view. */
  shows(x: number): boolean {
    const { min, max } = this.chart.scales.x;
    const place = this.#scales.x.placeOf(x);
    return place >= (min ?? -Infinity) && place <= (max ?? Infinity);
  }

  showAll(): void {
    const [min, max] = this.#fullRange;
    this.chart.batch(() => this.chart.setScale('x', { min, max }));
  }

  /** Keeps a zoom, as long as the new content reaches that far. */
  show(content: PlotContent): void {
    const { min = -Infinity, max = Infinity } = this.chart.scales.x;
    const before = this.#scales.x;
    const wasZoomed = this.isZoomed && content.x.isLog === this.#content.x.isLog;
    this.#content = content;
    this.#scales = { x: levelScale(content), y: uprightScale(content) };
    this.chart.batch(() => {
      this.chart.setData([this.#fullRange, this.#scales.y.range]);
      const [low, high] = [min, max].map((place) => this.#scales.x.placeOf(before.valueAt(place)));
      if (wasZoomed && low < high && high <= this.#fullRange[1])
        this.chart.setScale('x', { min: low, max: high });
      this.chart.redraw(false, true);
    });
  }

  /** In CSS pixels from the corner of the plotting area, or in the canvas's own pixels. */
  placeOf(x: number, y: number, onCanvas = false): Point {
    return {
      x: this.chart.valToPos(this.#scales.x.placeOf(x), 'x', onCanvas),
      y: this.chart.valToPos(this.#scales.y.placeOf(y), 'y', onCanvas),
    };
  }

  get #fullRange(): [number, number] {
    return this.#scales.x.range;
  }

  #axis(name: 'x' | 'y'): UPlot.Axis {
    const { zoom } = this.#ink();
    let ticks: number[] = [];
    return {
      label: () => this.#content[name].title + (this.#content[name].isLog ? ' (log)' : ''),
      labelFont: `600 ${Math.round(12 * zoom)}px ${FONT}`,
      labelSize: 20 * zoom,
      font: `${Math.round(11 * zoom)}px ${FONT}`,
      gap: 6 * zoom,
      stroke: () => this.#ink().muted,
      grid: { stroke: () => this.#ink().grid, width: zoom },
      ticks: { show: false },
      incrs: () =>
        TICK_STEPS.filter((step) => step >= 1 || !this.#content[name].isWhole || this.#content[name].isLog),
      splits: (_, _axis, low, high, step) => {
        ticks = this.#scales[name].ticksIn(low, high, step);
        return ticks.map(this.#scales[name].placeOf);
      },
      values: () => tickLabels(ticks),
    };
  }

  #drawSeries(): void {
    const { ctx: context, bbox } = this.chart;
    const ink = this.#ink();
    const pixel = UPlot.pxRatio * ink.zoom;
    const labels = labelsIn(this.#content);
    const spill = 4 * pixel;
    context.save();
    context.beginPath();
    context.rect(bbox.left - spill, bbox.top - spill, bbox.width + 2 * spill, bbox.height + 2 * spill);
    context.clip();
    context.lineJoin = 'round';
    context.lineWidth = 1.5 * pixel;
    for (const series of this.#content.series) {
      context.fillStyle = context.strokeStyle = colourAt(ink, labels.indexOf(series.label));
      this.#draw(series, pixel);
    }
    context.restore();
  }

  #draw({ kind, x, y, yHigh = y, isCrossed }: Series, pixel: number): void {
    const context = this.chart.ctx;
    const placesOf = (values: readonly number[]): Point[] =>
      values.map((value, index) => this.placeOf(x[index], value, true));
    const places = placesOf(y);
    context.globalAlpha = { line: 1, points: 0.5, band: 0.18 }[kind];
    context.beginPath();
    if (kind !== 'points') {
      const outline = kind === 'band' ? [...places, ...placesOf(yHigh).reverse()] : places;
      for (const place of outline) context.lineTo(place.x, place.y);
      if (kind === 'band') return context.fill();
      context.stroke();
      if (places.length > MOST_MARKED) return;
    }
    if (isCrossed) {
      for (const place of places) {
        for (const way of [-3 * pixel, 3 * pixel]) {
          context.moveTo(place.x - way, place.y - 3 * pixel);
          context.lineTo(place.x + way, place.y + 3 * pixel);
        }
      }
      return context.stroke();
    }
    for (const place of places) {
      context.beginPath();
      context.arc(place.x, place.y, (kind === 'points' ? 2.5 : 2) * pixel, 0, 2 * Math.PI);
      context.fill();
    }
  }
}
