// A hunt's results, for a person at a terminal.

import { measureOf, oddsOf, type RatedEntry } from '../lab/hunt/rarity.ts';
import type { HuntRecord } from '../lab/hunt/record.ts';
import type { GivenUpSoup } from '../lab/hunt/types.ts';

const PERCENT = new Intl.NumberFormat('en', { style: 'percent', maximumSignificantDigits: 3 });
const REASONS: Record<GivenUpSoup['reason'], string> = {
  growth: 'Given up, as they kept growing',
  limit: 'Given up at the limit of generations',
};

function rowOf(count: string, share: string, odds: string | undefined, name: string, rest: string): string {
  const figures = `${count.padStart(12)}${share.padStart(13)}${odds?.padStart(19) ?? ''}`;
  return `${figures}  ${name.padEnd(25)} ${rest}`.trimEnd();
}

function rowOfKind({ count, share, catagolueOneIn, name = '', apgcode, rare, example }: RatedEntry): string {
  const { seed, generation, x, y } = example;
  const odds =
    catagolueOneIn === null ? 'not well known' : catagolueOneIn ? oddsOf(catagolueOneIn) : undefined;
  const place = rare ? `  rare: seed ${seed}, generation ${generation}, at ${x},${y}` : '';
  return rowOf(String(count), PERCENT.format(share), odds, name, apgcode.padEnd(24) + place);
}

/** `pace` says how fast the latest run went, if there was one. */
export function tableOf(record: HuntRecord, pace?: string): string {
  const { settings, totals, firstSeed, objects, givenUp, longestLived, unidentified } = record;
  const soups =
    'root' in settings ? `of root ${settings.root} (${settings.symmetry})` : `from seed ${firstSeed} on`;
  const oddsHeading = objects.some((entry) => 'catagolueOneIn' in entry) ? "in Catagolue's C1" : undefined;
  const lines = [
    `${totals.soups} soups ${soups}, ${totals.objects} objects of ${objects.length} kinds${pace ? `; ${pace}` : ''}`,
    rowOf('count', 'share', oddsHeading, 'name', 'apgcode'),
    ...objects.map(rowOfKind),
  ];
  if (unidentified.regions > 0) lines.push(`${String(unidentified.regions).padStart(12)}  unidentified`);
  lines.push(measureOf(settings));
  for (const [reason, heading] of Object.entries(REASONS)) {
    const seeds = givenUp.filter((soup) => soup.reason === reason).map(({ seed }) => seed);
    if (seeds.length > 0) lines.push('', `${heading}: seed ${seeds.join(', ')}`);
  }
  if (longestLived.length > 0) lines.push('', 'Longest-lived soups:');
  for (const { seed, lifespan } of longestLived)
    lines.push(`${String(lifespan).padStart(12)} generations  seed ${seed}`);
  if ('root' in settings)
    lines.push('', `To watch a soup: torus-life --start soup:${settings.symmetry}:SEED`);
  return `${lines.join('\n')}\n`;
}
