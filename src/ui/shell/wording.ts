import { formatScientific } from '../../base/large-numbers.ts';
import type { WorkingEngine } from '../../world/switching/switching-universe.ts';

export const ENGINE_LABELS: Record<WorkingEngine['engineName'], string> = {
  webgpu: 'WebGPU',
  webgl2: 'WebGL2',
  cpu: 'CPU',
  hashlife: 'HashLife',
  reference: 'Reference',
};

const WHOLE = new Intl.NumberFormat('en');
const PERCENT = new Intl.NumberFormat('en', { style: 'percent', maximumSignificantDigits: 3 });
const COMPACT = new Intl.NumberFormat('en', {
  notation: 'compact',
  compactDisplay: 'long',
  maximumSignificantDigits: 3,
});

export function formatCount(count: number | bigint): string {
  return WHOLE.format(count);
}

/** Three significant digits, as in `63.1 million`. */
export function formatRate(rate: number): string {
  if (rate >= 1e15) return formatScientific(Number(rate.toPrecision(3)));
  return rate < 1e6 ? WHOLE.format(Number(rate.toPrecision(3))) : COMPACT.format(rate);
}

/** For a place with little space. From a trillion on it is rounded, as in `≈1.23×10³⁰`. */
export function formatBriefly(count: number | bigint): string {
  return count < 1e12 ? formatCount(count) : `≈${formatScientific(count)}`;
}

export function formatPercent(share: number): string {
  return PERCENT.format(share);
}

export function formatBytes(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1000)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}
