import type { CatagolueSettings, HuntSettings, TorusSettings } from '../../../lab/hunt/types.ts';
import { SYMMETRIES } from '../../../cells/catagolue-symmetries.ts';
import { SHAPED_STARTS } from '../../../cells/shaped-starts.ts';
import { DEFAULT_GENERATIONS, FEWEST_GENERATIONS, type HuntOptions } from '../../../lab/hunt/hunt-plan.ts';
import { DEFAULTS } from '../../../simulation/options.ts';
import { element } from '../../shell/dom.ts';
import { formatShare, readNumber, readSeedRange, readShare, readSize } from '../../shell/typed-numbers.ts';
import { formatCount } from '../../shell/wording.ts';
import { edgesField, labelled, listField, textField } from '../fields.ts';

const FIRST_SIZE = '256';

type Setting = 'kind' | keyof TorusSettings | keyof CatagolueSettings;

/** How far a hunt goes, as it was typed. Unlike the settings, that may change between its runs. */
export type Extent = Record<'seeds' | 'soups', string>;

function optionalField(placeholder: string): HTMLInputElement {
  return Object.assign(textField(''), { placeholder });
}

/** What kind of soup to hunt in. */
export class HuntForm {
  readonly element = element('div.lab-fields.stack');
  readonly #controls: Record<Setting, HTMLInputElement | HTMLSelectElement> = {
    kind: listField(
      new Option('Catagolue’s small soups', 'catagolue'),
      new Option('Soups that fill a torus', 'torus'),
    ),
    symmetry: listField(...SYMMETRIES.map((name) => new Option(name === 'C1' ? 'C1 (none)' : name, name))),
    // A phone's corrections would make other soups.
    root: Object.assign(optionalField('a random one'), { autocapitalize: 'off', autocorrect: false }),
    size: textField(FIRST_SIZE),
    density: textField(formatShare(DEFAULTS.density)),
    rule: textField(DEFAULTS.rule),
    generations: textField(formatCount(DEFAULT_GENERATIONS)),
    start: listField(
      new Option('Random soup', 'random'),
      ...SHAPED_STARTS.filter(({ id }) => id !== 'text').map(({ id, label }) => new Option(label, id)),
    ),
    edges: edgesField(['torus', 'dead', 'open']),
  };
  readonly #extent = { seeds: optionalField('from a random one on'), soups: optionalField('no end') };
  readonly #catagolueFields: HTMLElement;
  readonly #torusFields: HTMLElement;

  constructor() {
    const { kind, symmetry, root, size, density, rule, generations, start, edges } = this.#controls;
    const pairs = (...fields: HTMLElement[]): HTMLElement => element('div.lab-pairs.tiles', ...fields);
    for (const [name, control] of Object.entries({ ...this.#controls, ...this.#extent })) control.name = name;
    this.#catagolueFields = element(
      'div.stack',
      pairs(labelled('Symmetry', symmetry), labelled('Number of soups', this.#extent.soups)),
      labelled('Root, which begins each seed', root),
    );
    this.#torusFields = element(
      'div.stack',
      pairs(
        labelled('Size', size),
        labelled('Density', density),
        labelled('Soup', start),
        labelled('Edges', edges),
      ),
      labelled('Seeds, as in 1..500', this.#extent.seeds),
    );
    this.element.append(
      labelled('Hunt in', kind),
      this.#catagolueFields,
      this.#torusFields,
      labelled('Rule', rule),
      labelled('Give a soup up at generation', generations),
    );
    kind.onchange = (): void => this.#showKind();
  }

  get extent(): Extent {
    return { seeds: this.#extent.seeds.value.trim(), soups: this.#extent.soups.value.trim() };
  }

  set extent({ seeds = '', soups = '' }: Partial<Extent>) {
    this.#extent.seeds.value = seeds;
    this.#extent.soups.value = soups;
  }

  /** For a new hunt, or to go on with one that has these settings. Throws if a number cannot be read. */
  options(begun: HuntSettings | undefined): HuntOptions {
    const isCatagolue = begun ? 'root' in begun : this.#isCatagolue;
    const { seeds, soups } = this.extent;
    const extent = isCatagolue
      ? { soups: soups === '' ? undefined : readNumber('number of soups', soups, { min: 1, isWhole: true }) }
      : { seed: seeds === '' ? undefined : readSeedRange(seeds) };
    return begun ? extent : { ...this.#settings(), ...extent };
  }

  /** A hunt that has begun keeps its settings, or its counts would mean nothing. */
  show(settings: HuntSettings | undefined, isRunning: boolean): void {
    const texts: Partial<Record<Setting, string>> | undefined = settings && {
      ...('root' in settings
        ? { ...settings, kind: 'catagolue' }
        : { ...settings, kind: 'torus', density: formatShare(settings.density) }),
      generations: formatCount(settings.generations),
    };
    // The root of a hunt that has been put aside would only give the same soups again.
    if (this.#controls.root.disabled) this.#controls.root.value = '';
    for (const [name, control] of Object.entries(this.#controls)) {
      const text = texts?.[name as Setting];
      if (text !== undefined) control.value = text;
      control.disabled = settings !== undefined;
    }
    for (const control of Object.values(this.#extent)) control.disabled = isRunning;
    this.#showKind();
  }

  get #isCatagolue(): boolean {
    return this.#controls.kind.value === 'catagolue';
  }

  #showKind(): void {
    this.#catagolueFields.hidden = !this.#isCatagolue;
    this.#torusFields.hidden = this.#isCatagolue;
  }

  #settings(): HuntOptions {
    const { symmetry, root, size, density, rule, generations, start, edges } = this.#controls;
    const limits = { min: FEWEST_GENERATIONS, isWhole: true };
    const soup = this.#isCatagolue
      ? { symmetry: symmetry.value, root: root.value.trim() || undefined }
      : {
          size: readSize(size.value),
          density: readShare('density', density.value),
          start: start.value,
          edges: edges.value,
        };
    return {
      ...soup,
      rule: rule.value.trim(),
      generations: readNumber('limit of generations', generations.value, limits),
    };
  }
}
