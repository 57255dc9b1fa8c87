import type { AtlasTable } from '../../../lab/atlas/atlas-table.ts';
import { rectOf } from '../../../base/geometry.ts';
import { nameOfRuleCode, type RuleCode } from '../../../rules/binary/life-like.ts';
import { RuleMovie } from '../../rule-thumbnails/rule-movie.ts';
import { RULE_NAMES } from '../../rule-thumbnails/rule-names.ts';
import { button, element, showText, type Widget } from '../../shell/dom.ts';
import type { AtlasMap } from './atlas-map.ts';
import { VERDICT_LABELS } from './filter-controls.ts';

const PERCENT = new Intl.NumberFormat('en', { style: 'percent', maximumSignificantDigits: 2 });

export interface RuleCard extends Widget<[AtlasTable]> {
  /** Stops the movie until the next `show`. */
  rest(): void;
}

function describe(table: AtlasTable, rule: RuleCode): [verdict: string, figures: string] {
  const row = table.rowOf(rule);
  if (!row) return ['No verdict yet', ''];
  const [alive, changing] = [row.population, row.changed].map((cells) => PERCENT.format(cells / table.area));
  const period = row.period && row.period > 1 ? `, period ${row.period}` : '';
  return [
    VERDICT_LABELS[row.verdict] + period,
    `${alive} alive, ${changing} active at generation ${table.plan.generations}`,
  ];
}

/** The rule that is pointed at: its name, its verdict, and its world in motion. */
export function createRuleCard(
  map: AtlasMap,
  run: (rule: RuleCode) => void,
  onError: (error: unknown) => void,
): RuleCard {
  const canvas = element('canvas');
  const [name, verdict, figures] = [element('h3'), element('p'), element('p.muted')];
  const words = element('div', { role: 'status' }, name, verdict, figures);
  const runButton = button('', () => run(map.pointed));
  let movie: RuleMovie | undefined;

  function show(table: AtlasTable): void {
    const [{ plan }, rule] = [table, map.pointed];
    if (movie?.plan !== plan) {
      movie?.show([]);
      Object.assign(canvas, plan.size);
      movie = new RuleMovie(plan, {
        coloursOf: (shown) => map.cellColoursOf(shown),
        onFrame: () => movie?.draw(canvas.getContext('2d')!, map.pointed, rectOf(plan.size)),
        onError,
      });
    }
    movie.isPlaying = map.movie.isPlaying;
    movie.show([rule]);
    movie.repaint();
    // The mouse cannot reach the button without leaving the rule that it hovers over.
    const isChosen = rule === map.chosen;
    runButton.textContent = isChosen ? 'Run in the world' : 'Click to choose it';
    runButton.classList.toggle('primary', isChosen);
    const texts = [
      [RULE_NAMES.get(rule), nameOfRuleCode(rule)].filter(Boolean).join(' · '),
      ...describe(table, rule),
    ];
    [name, verdict, figures].forEach((line, index) => showText(line, texts[index]));
  }
  return {
    element: element('div.atlas-rule', canvas, words, runButton),
    show,
    rest: () => movie?.show([]),
  };
}
