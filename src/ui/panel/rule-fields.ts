import { JobQueue } from '../../base/tasks.ts';
import { neighbourCount } from '../../rules/binary/neighbourhoods.ts';
import { type CountRule, countsOf, ruleFromCounts } from '../../rules/binary/properties.ts';
import { NAMED_RULES, type NamedRule, namedRuleOf } from '../../rules/named-rules.ts';
import type { Neighbourhood, Rule } from '../../rules/rule.ts';
import { isRuleFile } from '../../rules/tree/rule-file.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { choiceOfRuleFile, listRuleFiles, ruleFileOfChoice } from '../rule-files/rule-choices.ts';
import type { App } from '../shell/app.ts';
import { button, element } from '../shell/dom.ts';
import { loadOnce } from '../shell/lazy-parts.ts';
import { LAST_CHANGE } from '../world/history-notices.ts';
import { adoptRule, configureAndTell } from '../world/setup-notices.ts';
import { addRangeFields } from './range-fields.ts';
import type { Section } from './section.ts';

const OTHER = '';
const NEIGHBOURHOODS: Record<string, Neighbourhood> = {
  'Moore (8)': 'moore',
  'Hexagonal (6)': 'hexagonal',
  'Von Neumann (4)': 'vonNeumann',
};

/** For a rule that neither the toggles nor the sliders can show. */
function howToEdit(rule: Rule): string {
  if (isRuleFile(rule.source)) return 'To change this rule, edit its file and open that again.';
  return rule.kind === 'range' || countsOf(rule) ? '' : 'This rule is edited as a string.';
}

function showOff(simulation: Simulation, { rule, start }: NamedRule): Promise<void> {
  return simulation.start.showOff({ rule, ...start, paused: false });
}

function changeCounts(app: App, changes: Partial<CountRule>): Promise<void> {
  const { rule } = app.simulation.setup;
  const wanted = { ...countsOf(rule)!, states: rule.states, neighbourhood: rule.neighbourhood, ...changes };
  return adoptRule(app, ruleFromCounts(wanted).name);
}

function addRuleList({ simulation, panel, messages }: App, section: Section): void {
  const options = [
    ...NAMED_RULES.map(({ name }) => ({ text: name, value: name })),
    { text: 'Other…', value: OTHER },
  ];
  async function choose(name: string): Promise<void> {
    const named = NAMED_RULES.find((candidate) => candidate.name === name);
    const file = ruleFileOfChoice(name);
    if (file) return simulation.configure({ rule: file });
    if (!named) return document.querySelector<HTMLInputElement>('input[aria-label="Rule string"]')!.select();
    // Most rules would leave nothing of the opening, and until it is changed it is nobody's work.
    if (simulation.origin.isShowcase && simulation.journal('beginning').changes.length === 0) {
      await showOff(simulation, named);
      return messages.notice(named.description, { cause: LAST_CHANGE });
    }
    await simulation.configure({ rule: named.rule });
    messages.notice(named.description, {
      cause: LAST_CHANGE,
      offer: { label: 'Show it off', run: () => showOff(simulation, named) },
    });
  }
  const chosen = (): string =>
    choiceOfRuleFile(simulation.setup.rule) ?? namedRuleOf(simulation.setup.rule)?.name ?? OTHER;
  listRuleFiles(panel, section.field('Named rule', chosen, choose, { options }));
}

/** If they cannot be downloaded, the rest of the folder still works, and a button is left to try again. */
function addThumbnails(app: App, section: Section): void {
  const load = loadOnce(async () =>
    (await import('../rule-thumbnails/rule-thumbnails.ts')).showRuleThumbnails(app, section, holder),
  );
  const show = (): void => app.messages.attempt(load);
  const holder = element('div', button('Show thumbnails', show));
  section.block(holder);
  section.onFirstOpen(show);
}

export function addRuleSection(app: App): void {
  const { simulation, panel, messages } = app;
  const section = panel.section('Rule');
  const hasCounts = (): boolean => countsOf(simulation.setup.rule) !== undefined;
  section.summarise(() => namedRuleOf(simulation.setup.rule)?.name ?? simulation.setup.rule.name);
  addRuleList(app, section);
  section.field(
    'Rule string',
    () => simulation.setup.rule.name,
    // Golly's grid suffix may resize the world.
    (rule) => configureAndTell(app, { rule }),
    { keywords: 'birth survival' },
  );
  let inWords: ((rule: Rule) => string) | undefined;
  section.note(() => inWords?.(simulation.setup.rule) ?? '');
  section.onFirstOpen(
    async () => (inWords = (await import('../../rules/explain/rule-in-words.ts')).ruleInWords),
  );

  const grid = element('div.count-grid', { role: 'group', ariaLabel: 'Neighbour counts' });
  // Each click builds on the rule that the one before it left.
  const clicks = new JobQueue();
  const gridRow = section.block(grid);
  const toggles = (['birth', 'survival'] as const).flatMap((kind) => {
    const title = kind === 'birth' ? 'Birth' : 'Survival';
    grid.append(element('span', title));
    return Array.from({ length: 9 }, (_, count) => {
      const flip = (): Promise<void> => {
        const counts = countsOf(simulation.setup.rule)![kind];
        return changeCounts(app, {
          [kind]: counts.includes(count) ? counts.filter((other) => other !== count) : [...counts, count],
        });
      };
      const toggle = grid.appendChild(button(String(count), () => messages.attempt(() => clicks.run(flip))));
      toggle.ariaLabel = `${title} with ${count} neighbours`;
      return { kind, count, toggle };
    });
  });
  addThumbnails(app, section);
  section.field(
    'Neighbours',
    () => simulation.setup.rule.neighbourhood,
    (neighbourhood) => changeCounts(app, { neighbourhood }),
    { options: NEIGHBOURHOODS, isShown: hasCounts },
  );
  section.field(
    'States',
    () => simulation.setup.rule.states,
    (states) => changeCounts(app, { states }),
    { min: 2, max: 256, step: 1, isShown: hasCounts },
  );
  addRangeFields(section, simulation);
  section.note(() => namedRuleOf(simulation.setup.rule)?.description ?? howToEdit(simulation.setup.rule));
  const [show] = section.buttons({
    'Show it off': () => showOff(simulation, namedRuleOf(simulation.setup.rule)!),
    'Rule files': () => app.commands.runById('ruleFiles'),
  });

  section.mirror(() => {
    const counts = countsOf(simulation.setup.rule);
    gridRow.hidden = !counts;
    show.disabled = !namedRuleOf(simulation.setup.rule);
    for (const { kind, count, toggle } of toggles) {
      toggle.ariaPressed = String(counts?.[kind].includes(count) ?? false);
      toggle.disabled = count > neighbourCount(simulation.setup.rule.neighbourhood);
    }
  });
}
