export interface Axis {
  title: string;
  /** Zeros get a tick of their own, before the lowest power of ten. */
  isLog?: boolean;
  /** No ticks at fractions, as for generations and cells. */
  isWhole?: boolean;
}

export interface Series {
  /** Series with one label share a colour and an entry in the legend, such as runs, their median and their spread. */
  label: string;
  kind: 'line' | 'points' | 'band';
  /** Ascending, for a line or a band. */
  x: readonly number[];
  /** A band's lower edge. */
  y: readonly number[];
  /** A band's upper edge. */
  yHigh?: readonly number[];
  /** Points that are drawn as ×, for values that are only a bound. */
  isCrossed?: boolean;
}

export interface PlotContent {
  /** The title and the caption under it are drawn only in the PNG: the page has its own headings. */
  title: string;
  caption?: string;
  x: Axis;
  y: Axis;
  series: readonly Series[];
}

/** A point, as its series' place in the content and its own place in that series. */
export interface PointIndex {
  series: number;
  index: number;
}

export function labelsIn({ series }: PlotContent): string[] {
  return [...new Set(series.map(({ label }) => label))];
}

/** The least and the most of the values that `accept` lets through, or nothing. */
export function extentOf(
  lists: readonly (readonly number[])[],
  accept: (value: number) => boolean = Number.isFinite,
): [number, number] | undefined {
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists) {
    for (const value of list) {
      if (!accept(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
  }
  return low <= high ? [low, high] : undefined;
}
