import type { Comparison } from './comparison.ts';
import type { PictureRate } from './pictures.ts';

export function threeDigits(value: number): string {
  return String(Number(value.toPrecision(3)));
}

/** A heading row, and a row for each contender. */
export function rowsOf({ results, baseline }: Comparison): string[][] {
  const rows = results.map(({ label, rate, detail }) => [
    label,
    threeDigits(rate / 1e9),
    baseline ? `${threeDigits(rate / baseline)}×` : '',
    detail,
  ]);
  return [['engine', 'billion cells/s', 'ratio', 'kernel'], ...rows];
}

export function pictureRowsOf(rates: readonly PictureRate[]): string[][] {
  const rows = rates.map(({ engine, pictures, generations }) => [
    engine,
    threeDigits(pictures),
    threeDigits(generations),
  ]);
  return [['1024² at max', 'pictures/s', 'generations/s'], ...rows];
}

export function summaryOf({ adapter, bandwidth, missing }: Comparison): string {
  // One generation reads a bit and writes a bit for each cell.
  const limit =
    bandwidth &&
    `Copy bandwidth: ${threeDigits(bandwidth / 1e9)} GB/s, enough for ${threeDigits((4 * bandwidth) / 1e9)} billion cells/s at one generation a pass.`;
  return [`Life on a 4096² soup. Adapter: ${adapter}.`, limit, ...missing].filter(Boolean).join(' ');
}

/** As Markdown, which also reads well as plain text. */
export function tableText([heading, ...rows]: readonly (readonly string[])[]): string {
  const widths = heading.map((_, column) =>
    Math.max(3, ...[heading, ...rows].map((row) => row[column].length)),
  );
  const line = (cells: readonly string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`;
  return [heading, widths.map((width) => '-'.repeat(width)), ...rows].map(line).join('\n');
}

export function reportOf(comparison: Comparison): string {
  return `${summaryOf(comparison)}\n\n${tableText(rowsOf(comparison))}\n`;
}
