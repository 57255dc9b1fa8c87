// The rows of a hunt's lists. Each is a button that goes to what it names.

import { oddsOf, type RatedEntry } from '../../../lab/hunt/rarity.ts';
import type { Rule } from '../../../rules/rule.ts';
import { behaviourOf, shareOf, titleOf } from '../../census/descriptions.ts';
import { thumbnailOf } from '../../census/thumbnail.ts';
import { element, showText, type Widget } from '../../shell/dom.ts';
import { formatCount } from '../../shell/wording.ts';

function kindRow(
  entry: RatedEntry,
  rule: Rule,
  onclick: () => void,
  detail: string,
  ...figures: HTMLElement[]
): HTMLElement {
  const words = element(
    'span.hunt-words.fills',
    element('b.one-line', entry.name ? titleOf(entry) : entry.apgcode),
    element('span.muted.small', detail),
  );
  const { seed, generation, x, y } = entry.example;
  const title = `${entry.apgcode}: ${behaviourOf(entry)}\nSeed ${seed}, generation ${formatCount(generation)}, at ${x}, ${y}`;
  const count = element('span.hunt-count.digits', ...figures);
  return element(
    'li',
    element('button', { type: 'button', title, onclick }, thumbnailOf(entry, rule), words, count),
  );
}

/** `total` gives the number of the hunt's objects. */
export function createCensusRow(
  entry: RatedEntry,
  rule: Rule,
  total: () => number,
  visit: () => void,
): Widget<[RatedEntry]> {
  const [count, share] = [element('span'), element('span.muted.small')];
  const { catagolueOneIn } = entry;
  const odds =
    catagolueOneIn === null
      ? 'not among the well known'
      : catagolueOneIn && `${oddsOf(catagolueOneIn)} in Catagolue’s C1`;
  return {
    element: kindRow(entry, rule, visit, odds || behaviourOf(entry), count, share),
    show(latest): void {
      showText(count, formatCount(latest.count));
      showText(share, shareOf(latest.count, total()));
    },
  };
}

export function createRareRow(
  entry: RatedEntry,
  rule: Rule,
  total: () => number,
  visit: () => void,
): Widget<[RatedEntry]> {
  const { catagolueOneIn, example } = entry;
  const odds =
    catagolueOneIn === null ? element('span.hunt-flag', 'Not well known') : element('span.hunt-odds');
  const count = element('span.muted.small');
  return {
    element: kindRow(entry, rule, visit, `${behaviourOf(entry)}\nseed ${example.seed}`, odds, count),
    show(latest): void {
      if (catagolueOneIn !== null)
        showText(odds, catagolueOneIn ? oddsOf(catagolueOneIn) : shareOf(latest.count, total()));
      showText(count, `${formatCount(latest.count)} found`);
    },
  };
}

export function createSoupChip(label: string, title: string, onclick: () => void): Widget<[]> {
  return {
    element: element('li', element('button.button.digits', { type: 'button', title, onclick }, label)),
    show: () => {},
  };
}
