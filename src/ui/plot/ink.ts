/** A plot's colours, and how many CSS pixels stand for one of its own. */
export interface PlotInk {
  text: string;
  muted: string;
  grid: string;
  series: readonly string[];
  zoom: number;
}

const ON_LIGHT = ['#17588f', '#d55e00', '#008a63', '#b0478a', '#9a7400', '#6a4fc4', '#2b9bd6', '#555555'];
const ON_DARK = ['#62dbe4', '#ffa45c', '#7fdc8a', '#f59ad0', '#f0e06a', '#b3a1ff', '#6fa8ff', '#c8c8c8'];

export const FONT = 'Inter, system-ui, sans-serif';

export const PAPER_INK: PlotInk = {
  text: '#111111',
  muted: '#444444',
  grid: '#e2e2e2',
  series: ON_LIGHT,
  zoom: 1,
};

export function pageInk(): PlotInk {
  const style = getComputedStyle(document.documentElement);
  return {
    text: style.getPropertyValue('--text'),
    muted: style.getPropertyValue('--muted'),
    grid: style.getPropertyValue('--line'),
    series: style.colorScheme === 'light' ? ON_LIGHT : ON_DARK,
    zoom: 1,
  };
}

export function colourAt({ series }: PlotInk, place: number): string {
  return series[place % series.length];
}
