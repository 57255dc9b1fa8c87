import type { AtlasTable } from '../../../lab/atlas/atlas-table.ts';
import { type Verdict, VERDICTS } from '../../../lab/atlas/verdicts.ts';
import { RULE_CODE_BITS, SURVIVAL_SHIFT } from '../../../rules/binary/life-like.ts';
import { button, element, type Widget } from '../../shell/dom.ts';
import { formatCount } from '../../shell/wording.ts';
import type { MapColours } from './atlas-colours.ts';
import type { RuleFilter } from './rule-filter.ts';

export const VERDICT_LABELS: Record<Verdict, string> = {
  dies: 'Dies',
  freezes: 'Freezes',
  oscillates: 'Oscillates',
  lively: 'Stays lively',
  boils: 'Boils',
};

type FilterControls = Widget<[AtlasTable, MapColours]>;

/** The legend, whose entries filter by verdict, and a button for each birth and survival count. */
export function createFilterControls(filter: RuleFilter, onChange: () => void): FilterControls {
  const filterButton = (label: string, change: () => void): HTMLButtonElement =>
    button(label, () => {
      change();
      onChange();
    });
  const entries = VERDICTS.map((verdict, index) => {
    const [swatch, count] = [element('i'), element('span.muted.small.digits')];
    const entry = filterButton('', () => filter.toggleVerdict(index));
    entry.append(swatch, `${VERDICT_LABELS[verdict]} `, count);
    return { entry, swatch, count };
  });
  const clear = filterButton('Show all', () => filter.clear());
  const toggles = Array.from({ length: RULE_CODE_BITS }, (_, bit) =>
    filterButton(String(bit % SURVIVAL_SHIFT), () => filter.cycle(bit)),
  );
  const counts = element(
    'div.atlas-counts.count-grid',
    { role: 'group', ariaLabel: 'Filter by neighbour count' },
    element('span', 'Birth'),
    ...toggles.slice(0, SURVIVAL_SHIFT),
    element('span', 'Survival'),
    ...toggles.slice(SURVIVAL_SHIFT),
  );
  const legend = element(
    'div.atlas-legend.tiles',
    { role: 'group', ariaLabel: 'Filter by verdict' },
    ...entries.map(({ entry }) => entry),
    clear,
  );
  const hint = element(
    'p.muted.small',
    'Press a count once for the rules with it, and again for those without.',
  );

  function show(table: AtlasTable, colours: MapColours): void {
    const totals = filter.tally(table);
    entries.forEach(({ entry, swatch, count }, index) => {
      const [from, to] = colours.verdicts[VERDICTS[index]];
      swatch.style.background = `linear-gradient(${from}, ${to})`;
      count.textContent = formatCount(totals[index]);
      entry.ariaPressed = String(filter.verdicts.has(index));
    });
    toggles.forEach((toggle, bit) => {
      const demand = (toggle.dataset.demand = filter.demandOn(bit));
      const count = `${bit < SURVIVAL_SHIFT ? 'Birth' : 'Survival'} on ${bit % SURVIVAL_SHIFT}`;
      toggle.title =
        toggle.ariaLabel = `${count}: ${demand === 'any' ? 'any rule' : `only rules ${demand} it`}`;
    });
    clear.disabled = filter.isEmpty;
  }
  return { element: element('div.stack', legend, counts, hint), show };
}
