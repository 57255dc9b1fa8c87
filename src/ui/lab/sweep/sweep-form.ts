import type { SweepPlan } from '../../../lab/sweep/sweep-table.ts';
import { misuse, tooLarge } from '../../../base/errors.ts';
import { NAMED_RULES } from '../../../rules/named-rules.ts';
import type { Simulation } from '../../../simulation/simulation.ts';
import { CLASSIC_SWEEP, planSweep } from '../../../lab/sweep/sweep-plan.ts';
import { isUnbounded } from '../../../topology/topology.ts';
import { EDGE_NAMES } from '../../../topology/surfaces.ts';
import { element } from '../../shell/dom.ts';
import { readNumber, readShares, readSizes } from '../../shell/typed-numbers.ts';
import { formatCount } from '../../shell/wording.ts';
import { edgesField, labelled, listField, textField } from '../fields.ts';

/** Each run is a point that is drawn, and that the pointer can find. */
const MOST_RUNS = 50_000;
/** The plot has this many colours. */
const MOST_SERIES = 8;
const CLASSIC_SEEDS = 50;
const OPEN_WORLD = 'open world';

function textArea(value: string, rows: number): HTMLTextAreaElement {
  return element('textarea.field', { defaultValue: value, rows, spellcheck: false, autocapitalize: 'off' });
}

function linesOf({ value }: HTMLTextAreaElement): string[] {
  return value
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean);
}

/** What to sweep. It begins as the classic experiment, and a form's reset brings that back. */
export class SweepForm {
  readonly #simulation: Simulation;
  readonly #controls = {
    densities: textArea(CLASSIC_SWEEP.density.join(', '), 3),
    sizes: textField(String(CLASSIC_SWEEP.size)),
    rules: textArea('Life', 2),
    seeds: textField(String(CLASSIC_SEEDS), 'numeric'),
    limit: textField(formatCount(CLASSIC_SWEEP.generations), 'numeric'),
    edges: edgesField(EDGE_NAMES.filter((edges) => !isUnbounded({ edges, size: { width: 1, height: 1 } }))),
  };

  constructor(simulation: Simulation) {
    this.#simulation = simulation;
  }

  get fields(): HTMLElement[] {
    const { densities, sizes, rules, seeds, limit, edges } = this.#controls;
    return [
      labelled('Starting densities, as 0.3 or 30%', densities),
      labelled('Rules, one to a line', rules),
      this.#ruleAdder(),
      element(
        'div.lab-pairs.tiles',
        labelled('Sizes, as 100, 60x40', sizes),
        labelled('Edges', edges),
        labelled('Seeds for each', seeds),
        labelled('Generation limit', limit),
      ),
    ];
  }

  /** What is typed in each field, by a name that is stored. */
  get texts(): Record<string, string> {
    return Object.fromEntries(Object.entries(this.#controls).map(([name, { value }]) => [name, value]));
  }

  set texts(texts: Readonly<Record<string, string>>) {
    for (const [name, control] of Object.entries(this.#controls))
      control.value = texts[name] ?? control.value;
  }

  /** Throws if a field is wrong. */
  plan(): SweepPlan {
    const { densities, sizes, seeds, limit, edges } = this.#controls;
    const { rule } = this.#simulation.setup;
    // The open world's rule may have come inside a pattern, and so have no name that can be looked up.
    const rules = linesOf(this.#controls.rules).map((text) => (text === rule.name ? rule.source : text));
    const density = readShares('density', densities.value);
    const size = readSizes(sizes.value);
    const [missing] =
      Object.entries({ density, rule: rules, size }).find(([, list]) => list.length === 0) ?? [];
    if (missing) throw misuse(`Give at least one ${missing}.`);
    // The classic choices give way to a rule's own grid, as in B3/S23:K40*,20.
    const plan = planSweep(
      {
        rule: rules,
        density,
        size: sizes.value === sizes.defaultValue ? undefined : size,
        edges: edges.value === CLASSIC_SWEEP.edges ? undefined : edges.value,
        seed: `1..${readNumber('number of seeds', seeds.value, { min: 1, max: MOST_RUNS, isWhole: true })}`,
        generations: readNumber('limit of generations', limit.value, { min: 1, isWhole: true }),
      },
      MOST_RUNS,
    );
    if (plan.setups.length <= MOST_SERIES) return plan;
    const refusal = `That makes ${plan.setups.length} pairs of a rule and a size, and the plot can tell ${MOST_SERIES} apart.`;
    throw tooLarge(`${refusal} The command torus-life sweep takes more.`);
  }

  #ruleAdder(): HTMLElement {
    const { rules } = this.#controls;
    const list = listField(
      new Option('Add a rule…', ''),
      new Option("The open world's rule", OPEN_WORLD),
      ...NAMED_RULES.map(({ name }) => new Option(name, name)),
    );
    list.ariaLabel = 'Add a rule';
    list.onchange = (): void => {
      const name = list.value === OPEN_WORLD ? this.#simulation.setup.rule.name : list.value;
      rules.value = [...new Set([...linesOf(rules), name])].join('\n');
      rules.scrollTop = rules.scrollHeight;
      list.value = '';
    };
    return list;
  }
}
