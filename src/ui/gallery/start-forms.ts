// The starts that need something typed.

import { SYMMETRIES, type Symmetry } from '../../cells/catagolue-symmetries.ts';
import { startOfText, textOfStart } from '../../cells/shaped-starts.ts';
import { isSoupName, soupNamedBy, startOfSoup } from '../../formats/catagolue/soup-name.ts';
import type { LifeOptions } from '../../simulation/options.ts';
import type { App } from '../shell/app.ts';
import { element, showDialog } from '../shell/dom.ts';
import { LAST_CHANGE } from '../world/history-notices.ts';
import './gallery.css';

interface StartForm {
  readonly title: string;
  readonly field: HTMLInputElement;
  readonly list?: HTMLSelectElement;
  readonly hint?: string;
  readonly startFor: (typed: string) => string;
  readonly world?: LifeOptions;
}

/** The dialog stays until the start has been accepted, so that a refusal loses nothing that was typed. */
function askForStart(
  { simulation, messages }: App,
  { title, field, list, hint, startFor, world }: StartForm,
): void {
  const form = element('form.field-row.wraps', field, list, element('button.button.primary', 'Start'));
  form.onsubmit = (event): void => {
    event.preventDefault();
    messages.attempt(async () => {
      await simulation.start.reset({ ...world, start: startFor(field.value || field.placeholder) });
      dialog.close();
    });
  };
  // In this dialog, word of the last new world would pass for its answer.
  messages.withdraw(LAST_CHANGE);
  const dialog = showDialog(title, hint && element('p.muted', hint), form);
  field.focus();
  field.select();
}

export function askForText(app: App, world?: LifeOptions): void {
  const value = textOfStart(app.simulation.origin.start) ?? '';
  const field = element('input.field', { ariaLabel: 'Text', placeholder: 'Hello', value });
  const hint = world && 'A letter takes six LEDs across, and a line eight down.';
  askForStart(app, { title: 'Start from text', hint, field, startFor: startOfText, world });
}

export function askForSoup(app: App): void {
  const { seed = '', symmetry = 'C1' } = soupNamedBy(app.simulation.origin.start) ?? {};
  const field = element('input.field.gallery-seed', {
    ariaLabel: 'Seed',
    placeholder: 'k_example42',
    value: seed,
  });
  // A phone's corrections would make another soup.
  Object.assign(field, { autocapitalize: 'off', autocorrect: false, spellcheck: false });
  const options = SYMMETRIES.map((name) => new Option(name, name, false, name === symmetry));
  const list = element(
    'select.field.gallery-symmetry',
    { ariaLabel: 'Symmetry', title: 'Symmetry' },
    ...options,
  );
  askForStart(app, {
    title: 'Start a Catagolue soup',
    hint: 'Type a seed and choose a symmetry, or paste the soup’s address on Catagolue. Any text is a seed, and C1 has no symmetry.',
    field,
    list,
    startFor: (typed) =>
      isSoupName(typed)
        ? typed.trim()
        : startOfSoup({ symmetry: list.value as Symmetry, seed: typed.trim() }),
  });
}
