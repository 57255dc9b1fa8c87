import type { Life } from '../../app/life.ts';
import { JobQueue } from '../../core/tasks.ts';
import { NAMED_RULES, type NamedRule } from '../../rules/named-rules.ts';
import { neighbourCount } from '../../rules/neighbourhoods.ts';
import { type CountRule, countsOf, ruleFromCounts } from '../../rules/properties.ts';
import type { Neighbourhood } from '../../rules/rule.ts';
import type { App } from '../app.ts';
import { button, element } from '../dom.ts';
import { configureAndTell } from '../setup-notices.ts';

const OTHER = '';
const NEIGHBOURHOODS: Record<string, Neighbourhood> = {
  'Moore (8)': 'moore',
  'Hexagonal (6)': 'hexagonal',
  'Von Neumann (4)': 'vonNeumann',
};

function namedRuleOf(life: Life): NamedRule | undefined {
  return NAMED_RULES.find(({ rule }) => rule === life.setup.rule.name);
}

function showOff(life: Life, { rule, start }: NamedRule): Promise<void> {
  return life.reset({ rule, ...start, paused: false });
}

function changeCounts(life: Life, changes: Partial<CountRule>): Promise<void> {
  const { rule } = life.setup;
  const wanted = { ...countsOf(rule)!, states: rule.states, neighbourhood: rule.neighbourhood, ...changes };
  return life.configure({ rule: ruleFromCounts(wanted).name });
}

export function addRuleList({ life, panel, messages }: App): void {
  const options = [
    ...NAMED_RULES.map(({ name }) => ({ text: name, value: name })),
    { text: 'Other…', value: OTHER },
  ];
  async function choose(name: string): Promise<void> {
    const named = NAMED_RULES.find((candidate) => candidate.name === name);
    if (!named) return panel.section('Rule').open();
    await life.configure({ rule: named.rule });
    messages.notice(named.description, { label: 'Show it off', run: () => showOff(life, named) });
  }
  panel.top.field('Rule', () => namedRuleOf(life)?.name ?? OTHER, choose, { options });
}

export function addRuleSection(app: App): void {
  const { life, panel, messages } = app;
  const section = panel.section('Rule');
  const hasCounts = (): boolean => countsOf(life.setup.rule) !== undefined;
  section.field(
    'Rule string',
    () => life.setup.rule.name,
    // Golly's grid suffix may resize the world.
    (rule) => configureAndTell(app, { rule }),
  );

  const grid = element('div', { className: 'rule-grid', role: 'group', ariaLabel: 'Neighbour counts' });
  // Each click builds on the rule that the one before it left.
  const clicks = new JobQueue();
  const gridRow = section.block(grid);
  const toggles = (['birth', 'survival'] as const).flatMap((kind) => {
    const title = kind === 'birth' ? 'Birth' : 'Survival';
    grid.append(element('span', {}, title));
    return Array.from({ length: 9 }, (_, count) => {
      const flip = (): Promise<void> => {
        const counts = countsOf(life.setup.rule)![kind];
        return changeCounts(life, {
          [kind]: counts.includes(count) ? counts.filter((other) => other !== count) : [...counts, count],
        });
      };
      const toggle = grid.appendChild(button(String(count), () => messages.attempt(() => clicks.run(flip))));
      toggle.ariaLabel = `${title} with ${count} neighbours`;
      return { kind, count, toggle };
    });
  });
  section.field(
    'Neighbours',
    () => life.setup.rule.neighbourhood,
    (neighbourhood) => changeCounts(life, { neighbourhood }),
    { options: NEIGHBOURHOODS, isShown: hasCounts },
  );
  section.field(
    'States',
    () => life.setup.rule.states,
    (states) => changeCounts(life, { states }),
    { min: 2, max: 256, step: 1, isShown: hasCounts },
  );
  section.note(
    () =>
      namedRuleOf(life)?.description ??
      (hasCounts() ? '' : 'This rule depends on where the neighbours are, so it is edited as a string.'),
  );
  const [show] = section.buttons({ 'Show it off': () => showOff(life, namedRuleOf(life)!) });

  section.mirror(() => {
    const counts = countsOf(life.setup.rule);
    gridRow.hidden = !counts;
    show.disabled = !namedRuleOf(life);
    for (const { kind, count, toggle } of toggles) {
      toggle.ariaPressed = String(counts?.[kind].includes(count) ?? false);
      toggle.disabled = count > neighbourCount(life.setup.rule.neighbourhood);
    }
  });
}
