import { formatScientific } from '../../base/large-numbers.ts';
import { extentOf, type PlotContent } from './content.ts';

const SHORT_DIGITS = 4;
const SHORT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: SHORT_DIGITS });
const FULL = new Intl.NumberFormat('en', { maximumSignificantDigits: 15 });
/** From here on a number has no short name, and uPlot finds no ticks for it. */
const HUGE = 1e15;
const MOST_LOG_TICKS = 8;
const HEADROOM = 1.04;

/** An axis. The plot itself is always linear, in the places that `placeOf` gives. */
export interface Scale {
  placeOf: (value: number) => number;
  valueAt: (place: number) => number;
  range: [number, number];
  /** The values to mark between two places, at least a step apart. */
  ticksIn: (low: number, high: number, step: number) => number[];
}

/** Short, unless that would round them. */
export function tickLabels(ticks: readonly number[]): string[] {
  const isExact = ticks.every((tick) => Number(tick.toPrecision(SHORT_DIGITS)) === tick);
  if (ticks.some((tick) => tick >= HUGE))
    return ticks.map((tick) =>
      tick < 100 ? FULL.format(tick) : isExact ? formatScientific(tick) : tick.toExponential(),
    );
  const isShort = isExact && ticks.some((tick) => tick >= 10_000);
  return ticks.map((tick) => (isShort ? SHORT : FULL).format(tick));
}

function multiplesIn(low: number, high: number, step: number): number[] {
  const first = Math.ceil(low / step);
  return Array.from(
    { length: step > 0 ? Math.floor(high / step) - first + 1 : 0 },
    (_, index) => (first + index) * step,
  );
}

function tidied(value: number): number {
  return Number(value.toPrecision(15));
}

function linearScale(low: number, high: number): Scale {
  const unit = high < HUGE ? 1 : 10 ** (Math.floor(Math.log10(high)) - 12);
  return {
    placeOf: (value) => value / unit,
    valueAt: (place) => place * unit,
    range: [low / unit, high / unit],
    ticksIn: (from, to, step) => multiplesIn(from, to, step).map((place) => tidied(place * unit)),
  };
}

function logTicksIn(low: number, high: number, step: number): number[] {
  const stride = Math.ceil(Math.max(step, (high - low) / MOST_LOG_TICKS));
  const multiples = high - low <= 2 && step < 1 ? [1, 2, 5] : [1];
  const round = multiplesIn(Math.floor(low), high, stride)
    .flatMap((power) => multiples.map((multiple) => Number(`${multiple}e${power}`)))
    .filter((tick) => Math.log10(tick) >= low && Math.log10(tick) <= high);
  if (round.length > 1) return round;
  // A close zoom has no round values in it.
  const digits = Math.min(15, 2 - Math.floor(Math.log10(Math.min(1, step))));
  return multiplesIn(low, high, step).map((place) => Number((10 ** place).toPrecision(digits)));
}

/** Upright, it ends at a power of ten. Level, it ends with the values. */
function logScale(lists: readonly (readonly number[])[], isUpright: boolean): Scale {
  const [least, most] = extentOf(lists, (value) => value > 0) ?? [1, 1];
  const bottom = Math.floor(Math.log10(least));
  const top = Math.max(bottom + 1, isUpright ? Math.ceil(Math.log10(most)) : Math.log10(most));
  const hasZero = lists.some((list) => list.includes(0));
  const zero = bottom - (top - bottom) / 8;
  return {
    placeOf: (value) => (value > 0 ? Math.log10(value) : zero),
    valueAt: (place) => (place < bottom ? 0 : 10 ** place),
    range: [hasZero ? zero : bottom, top],
    ticksIn: (low, high, step) => [
      ...(hasZero && low <= zero ? [0] : []),
      ...logTicksIn(Math.max(low, bottom), high, step),
    ],
  };
}

/** A linear scale starts at zero, so that heights can be compared. */
export function uprightScale({ y, series }: PlotContent): Scale {
  const lists = series.flatMap((each) => [each.y, each.yHigh ?? []]);
  if (y.isLog) return logScale(lists, true);
  const [least, most] = extentOf(lists) ?? [0, 0];
  return linearScale(Math.min(0, least), most > 0 ? most * HEADROOM : 1);
}

export function levelScale({ x, series }: PlotContent): Scale {
  const lists = series.map((each) => each.x);
  if (x.isLog) return logScale(lists, false);
  const [low, high] = extentOf(lists) ?? [0, 1];
  if (low === high) return x.isWhole ? linearScale(low, low + 1) : linearScale(low - 0.05, high + 0.05);
  const margin = series.some(({ kind }) => kind === 'points') ? (high - low) / 30 : 0;
  return linearScale(low - margin, high + margin);
}
