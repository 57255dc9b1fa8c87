import type { Comparison } from './comparison.ts';
import type { GrowthEnd } from './growth.ts';
import { type PictureRate, RESTLESS_RULE } from './pictures.ts';

/** What became of the next larger world, where a rate was not seen to stop rising. */
const UNTRIED_WORLDS: Partial<Record<GrowthEnd, string>> = {
  memory: 'did not fit',
  time: 'would take too long',
  lost: 'lost the device',
};

export function threeDigits(value: number): string {
  return String(Number(value.toPrecision(3)));
}

/** A heading row, and a row for each contender. */
export function rowsOf({ results, baseline }: Comparison): string[][] {
  const rows = results.map(({ label, rate, side, kernel, emulated }) => [
    label,
    threeDigits(rate / 1e9),
    ...(baseline ? [`${threeDigits(rate / baseline)}×`] : []),
    `${side}²`,
    emulated ? `${kernel}, in software` : kernel,
  ]);
  return [['engine', 'billion cells/s', ...(baseline ? ['ratio'] : []), 'world', 'kernel'], ...rows];
}

export function pictureRowsOf(rates: readonly PictureRate[]): string[][] {
  const rows = rates.map(({ engine, pictures, generations }) => [
    engine,
    threeDigits(pictures),
    threeDigits(generations),
  ]);
  return [[`${RESTLESS_RULE} on 1024², at max`, 'pictures/s', 'generations/s'], ...rows];
}

/** What a reader of the table should know, a sentence or two at a time. */
export function notesOf({ adapters, bandwidth, results, hunts, missing }: Comparison): string[] {
  const notes = ['Life on a fresh soup.'];
  for (const { engine, name, emulated } of adapters)
    notes.push(`${engine} ran on ${name}${emulated ? ' (software, not a GPU)' : ''}.`);
  if (bandwidth) {
    // One generation reads a bit and writes a bit for each cell.
    const limit = threeDigits((4 * bandwidth) / 1e9);
    notes.push(
      `Copy bandwidth: ${threeDigits(bandwidth / 1e9)} GB/s, enough for ${limit} billion cells/s at one generation a pass.`,
    );
  }
  for (const { label, side, endedBy } of results) {
    const reason = endedBy && UNTRIED_WORLDS[endedBy];
    if (reason) notes.push(`The figure for ${label} may be low: a world beyond ${side}² ${reason}.`);
  }
  for (const { engine, rate, cores, emulated } of hunts) {
    const workers = `${cores} ${cores === 1 ? 'core' : 'cores'}${engine === 'cpu' ? '' : ` and ${engine}`}`;
    notes.push(
      `A hunt counts ${threeDigits(rate)} of Catagolue's soups a second on ${workers}${emulated ? ', in software' : ''}.`,
    );
  }
  return [...notes, ...missing];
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
  return `${notesOf(comparison).join('\n')}\n\n${tableText(rowsOf(comparison))}\n`;
}
