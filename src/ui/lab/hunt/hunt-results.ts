import { censusRuleOf } from '../../../analysis/census/check-rule.ts';
import { haulOf } from '../../../lab/hunt/haul.ts';
import { isLife, measureOf, rarestFirst, type RatedEntry } from '../../../lab/hunt/rarity.ts';
import type { HuntRecord } from '../../../lab/hunt/record.ts';
import { huntToCsv } from '../../../lab/hunt/reports.ts';
import type { HuntProgress } from '../../../lab/hunt/run-hunt.ts';
import type { GivenUpSoup, LongLivedSoup, Seed } from '../../../lab/hunt/types.ts';
import { parseRule } from '../../../rules/parse-rule.ts';
import { titleOf } from '../../census/descriptions.ts';
import { button, download, element, showText, type Widget } from '../../shell/dom.ts';
import { countOf, ENGINE_LABELS, formatCount, formatRate } from '../../shell/wording.ts';
import { createCensusRow, createRareRow, createSoupChip } from './hunt-rows.ts';
import { createKeyedList, MOST_SHOWN } from './keyed-list.ts';
import type { Destination } from './visits.ts';
import '../../census/census.css';
import './hunt.css';

/** The progress is that of this tab's latest run of the hunt, if it has had one. */
export type HuntResults = Widget<[HuntRecord, HuntProgress | undefined]>;

function createFigures(): HuntResults {
  const tiles = Array.from({ length: 4 }, () => [element('b.digits'), element('span.muted.small')]);
  return {
    element: element('div.hunt-figures', ...tiles.map((parts) => element('p', ...parts))),
    show({ totals, objects }, progress): void {
      const figures = [
        [formatCount(totals.soups), 'soups counted'],
        [formatCount(totals.objects), 'objects'],
        [formatCount(objects.length), 'kinds'],
        progress
          ? [formatRate(progress.soupsPerSecond), `soups a second, on ${ENGINE_LABELS[progress.engine]}`]
          : ['–', 'soups a second'],
      ];
      tiles.forEach((parts, tile) => parts.forEach((part, line) => showText(part, figures[tile][line])));
    },
  };
}

function notesOn({ settings, objects, totals, givenUp, unidentified }: HuntRecord): string {
  return [
    measureOf(settings),
    Math.max(objects.length, givenUp.length) > MOST_SHOWN &&
      `Each list shows ${MOST_SHOWN} at most; the files have more.`,
    totals.unlistedObjects > 0 &&
      `An earlier release left ${countOf(totals.unlistedObjects, 'object')} in no row.`,
    unidentified.regions > 0 && `${countOf(unidentified.regions, 'region')} could not be named.`,
    totals.givenUp > 0 && `The counts leave out ${countOf(totals.givenUp, 'soup')} that never settled.`,
  ]
    .filter(Boolean)
    .join(' ');
}

function section(title: string, list: Widget<never>): HTMLElement {
  return element('section', element('h3', title), list.element);
}

function save(name: string, type: string, text: string): void {
  download(name, new Blob([text], { type }));
}

/** One hunt's figures, rare finds, census and remarkable soups. */
export function createHuntResults(record: HuntRecord, visit: (to: Destination) => void): HuntResults {
  const { settings } = record;
  const rule = censusRuleOf(parseRule(settings.rule));
  const total = (): number => record.totals.objects;
  const numberOf = (seed: Seed): string =>
    'root' in settings ? String(seed).slice(settings.root.length) : String(seed);

  const kindList = (createRow: typeof createRareRow): Widget<[readonly RatedEntry[]]> =>
    createKeyedList<RatedEntry>(
      'hunt-list',
      ({ apgcode }) => apgcode,
      (entry) =>
        createRow(entry, rule, total, () =>
          visit({
            seed: entry.example.seed,
            noun: `${titleOf(entry)} (${entry.apgcode})`,
            find: entry.example,
          }),
        ),
    );
  const givenUpList = (noun: string): Widget<[readonly GivenUpSoup[]]> =>
    createKeyedList<GivenUpSoup>(
      'hunt-soups',
      ({ seed }) => seed,
      (soup) =>
        createSoupChip(`Soup ${numberOf(soup.seed)}`, `Seed ${soup.seed}`, () =>
          visit({ seed: soup.seed, noun, givenUp: soup }),
        ),
    );
  const figures = createFigures();
  const [rare, census] = [kindList(createRareRow), kindList(createCensusRow)];
  const growing = givenUpList('A soup that keeps growing');
  const unsettled = givenUpList('A soup that was given up');
  const longLived = createKeyedList<LongLivedSoup>(
    'hunt-soups',
    ({ seed }) => seed,
    ({ seed, lifespan }) =>
      createSoupChip(formatCount(lifespan), `Seed ${seed}`, () =>
        visit({ seed, noun: `A soup that lives for ${countOf(lifespan, 'generation')}` }),
      ),
  );
  const notes = element('p.muted.small');
  const root = element(
    'div.hunt-results',
    figures.element,
    element(
      'div.hunt-columns',
      section(isLife(settings) ? 'Rare finds, and their odds in Catagolue’s C1' : 'Rare finds', rare),
      section('Census', census),
    ),
    section('Longest-lived soups, in generations', longLived),
    section('Soups that keep growing', growing),
    section('Soups that had not settled by the limit', unsettled),
    notes,
    element(
      'div.row.wraps',
      'root' in settings && button('Save haul', () => save('haul.txt', 'text/plain', haulOf(record))),
      button('Save CSV', () => save('hunt.csv', 'text/csv', huntToCsv(record))),
      button('Save for the command', () => save('hunt.json', 'application/json', JSON.stringify(record))),
    ),
  );

  function show(latest: HuntRecord, progress: HuntProgress | undefined): void {
    record = latest;
    figures.show(record, progress);
    rare.show(rarestFirst(record.objects.filter((entry) => entry.rare)));
    census.show(record.objects);
    longLived.show(record.longestLived);
    growing.show(record.givenUp.filter(({ reason }) => reason === 'growth'));
    unsettled.show(record.givenUp.filter(({ reason }) => reason === 'limit'));
    showText(notes, notesOn(record));
  }
  return { element: root, show };
}
