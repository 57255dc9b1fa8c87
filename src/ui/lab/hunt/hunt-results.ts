import { recordOf } from '../../../lab/hunt/record.ts';
import { huntToCsv } from '../../../lab/hunt/reports.ts';
import { measureOf, rarestFirst } from '../../../lab/hunt/rarity.ts';
import type { Find, HuntEntry, HuntFindings, SoupMoment } from '../../../lab/hunt/types.ts';
import { parseRule } from '../../../rules/parse-rule.ts';
import type { Rule } from '../../../rules/rule.ts';
import { behaviourOf, shareOf, titleOf } from '../../field-guide/descriptions.ts';
import { thumbnailOf } from '../../field-guide/thumbnail.ts';
import { censusRuleOf } from '../../../analysis/census/check-rule.ts';
import { button, download, element, type Widget } from '../../shell/dom.ts';
import { countOf, formatCount } from '../../shell/wording.ts';
import '../../field-guide/field-guide.css';
import './hunt.css';

/** The most rows in each list. The saved files have them all. */
const MOST_SHOWN = 60;

/** Somewhere to go: a soup at a generation, and perhaps an object in it. */
type Visit = (place: SoupMoment | Find, noun: string) => void;

type KindList = Widget<[entries: readonly HuntEntry[], total: number]>;

/** A list of kinds. A row lasts while its kind is listed, so that it keeps the focus and its animation. */
function createKindList(rule: Rule, visit: Visit, describe: (entry: HuntEntry) => string): KindList {
  const root = element('ul.hunt-list');
  const rows = new Map<string, { item: HTMLElement; figure: HTMLElement }>();

  function show(entries: readonly HuntEntry[], total: number): void {
    const shown = entries.slice(0, MOST_SHOWN);
    for (const [apgcode, { item }] of rows) {
      if (shown.some((entry) => entry.apgcode === apgcode)) continue;
      item.remove();
      rows.delete(apgcode);
    }
    shown.forEach((entry, index) => {
      if (!rows.has(entry.apgcode)) addRow(entry);
      const { item, figure } = rows.get(entry.apgcode)!;
      figure.textContent = `${formatCount(entry.count)}\n${shareOf(entry.count, total)}`;
      const present = root.children.item(index);
      if (present !== item) root.insertBefore(item, present);
    });
  }

  function addRow(entry: HuntEntry): void {
    const figure = element('span.hunt-count.digits');
    const words = element(
      'span.hunt-words.fills',
      element('b', entry.name ? titleOf(entry) : entry.apgcode),
      element('span.muted', describe(entry)),
    );
    const opener = element('button', { type: 'button' }, thumbnailOf(entry, rule), words, figure);
    opener.title = `${entry.apgcode}: ${behaviourOf(entry)}`;
    opener.onclick = (): void => visit(entry.example, titleOf(entry));
    rows.set(entry.apgcode, { item: element('li', opener), figure });
  }
  return { element: root, show };
}

function firstFindOf({ example: { seed, generation, x, y } }: HuntEntry): string {
  return `seed ${seed}\ngeneration ${formatCount(generation)}, at ${x}, ${y}`;
}

/** One hunt's rare finds, its census, and the soups that it gave up. */
export function createHuntResults(findings: HuntFindings, visit: Visit): Widget<[HuntFindings]> {
  const notes = element('p.muted');
  const givenUpRow = element('div.row.wraps');
  const rule = censusRuleOf(parseRule(findings.settings.rule));
  const rare = createKindList(rule, visit, firstFindOf);
  const census = createKindList(rule, visit, behaviourOf);
  const save = (name: string, type: string, text: string): void => download(name, new Blob([text], { type }));
  const column = (title: string, list: KindList): HTMLElement =>
    element('section', element('h3', title), list.element);
  const root = element(
    'div.stack',
    element('div.hunt-columns', column('Rare finds', rare), column('Census', census)),
    notes,
    givenUpRow,
    element(
      'div.row.wraps',
      button('Save CSV', () => save('hunt.csv', 'text/csv', huntToCsv(findings))),
      button('Save for the command', () =>
        save('hunt.json', 'application/json', JSON.stringify(recordOf(findings))),
      ),
    ),
  );

  function show(latest: HuntFindings): void {
    findings = latest;
    const { objects, totals, givenUp, unidentified } = findings;
    rare.show(rarestFirst(recordOf(findings).objects), totals.objects);
    census.show(objects, totals.objects);
    notes.textContent = [
      `${measureOf(findings.settings)} Click a kind to go to its first find.`,
      objects.length > MOST_SHOWN &&
        `Each list shows ${MOST_SHOWN} at most; the files have all ${formatCount(objects.length)} kinds.`,
      totals.unlistedObjects > 0 &&
        `An earlier release left ${countOf(totals.unlistedObjects, 'object')} in no row.`,
      unidentified.regions > 0 && `${countOf(unidentified.regions, 'region')} could not be named.`,
      totals.givenUp > 0 &&
        `${countOf(totals.givenUp, 'soup')} never settled, and ${totals.givenUp > MOST_SHOWN ? `the first ${MOST_SHOWN}` : 'all'} are here:`,
    ]
      .filter(Boolean)
      .join(' ');
    // Soups are only ever added to `givenUp`, so the buttons that are there stay.
    for (const soup of givenUp.slice(givenUpRow.childElementCount, MOST_SHOWN))
      givenUpRow.append(button(`Seed ${soup.seed}`, () => visit(soup, 'A soup that was given up')));
  }
  return { element: root, show };
}
