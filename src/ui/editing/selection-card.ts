import { Binoculars, ClipboardPaste, Copy, Delete, Dices, Scissors, SquareDashedMousePointer } from 'lucide';
import { symmetriesOf } from '../../cells/symmetric-fill.ts';
import type { App } from '../shell/app.ts';
import { element, iconButton, showText } from '../shell/dom.ts';
import { repeating } from '../shell/double-clicks.ts';
import { causeOfField } from '../shell/messages.ts';
import { formatShare, readShare } from '../shell/typed-numbers.ts';
import { formatCount } from '../shell/wording.ts';
import type { Clipboard } from './clipboard.ts';
import { actionButton, formatPlace, group, phaseButtons, turnButtons } from './controls.ts';
import type { SelectionEdits } from './selection-edits.ts';
import { selectionOf } from './selection.ts';

const USUAL_DENSITY = 0.5;

/** The select tool's card: where the selection is, and what can be done with it. */
export class SelectionCard {
  readonly element: HTMLElement;
  readonly #app: App;
  readonly #edits: SelectionEdits;
  readonly #place = element('output.selection-place');
  readonly #symmetry = element('select.field', { ariaLabel: 'Symmetry', title: 'Symmetry' });
  readonly #densityField = element('input.field', { ariaLabel: 'Density', title: 'Density' });
  #density = USUAL_DENSITY;
  readonly #needSelection: HTMLButtonElement[];
  #isHexagonal: boolean | undefined;

  constructor(app: App, edits: SelectionEdits, clipboard: Clipboard, selectAll: () => void) {
    this.#app = app;
    this.#edits = edits;
    this.#densityField.value = formatShare(this.#density);
    this.#densityField.onchange = (): void =>
      app.messages.attempt(() => this.#readDensity(), causeOfField('Density'));
    const all = actionButton(app, SquareDashedMousePointer, 'selectAll', selectAll);
    const paste = actionButton(app, ClipboardPaste, 'paste', () => clipboard.paste());
    const identify = iconButton(Binoculars, 'Identify as one pattern', () =>
      app.commands.runById('identity'),
    );
    this.element = group(
      'Selection',
      group('Extent', all, this.#place, identify),
      turnButtons(app, (turn) => edits.turn(turn)),
      phaseButtons(app, (way) => edits.step(way), element('span.muted', 'Phase')),
      group(
        'Clipboard',
        actionButton(app, Scissors, 'cut', () => clipboard.copy('cut')),
        actionButton(app, Copy, 'copy', () => clipboard.copy('copy')),
        paste,
        actionButton(app, Delete, 'clear', () => edits.take('clearing')),
      ),
      group(
        'Random fill',
        repeating(actionButton(app, Dices, 'fill', () => this.fill())),
        this.#symmetry,
        element('label', this.#densityField),
      ),
    );
    this.#needSelection = [...this.element.querySelectorAll('button')].filter(
      (one) => one !== all && one !== paste,
    );
  }

  fill(): Promise<void> {
    this.refresh();
    const symmetry = symmetriesOf(this.#isHexagonal!)[this.#symmetry.selectedIndex];
    return this.#edits.fill(symmetry, this.#density);
  }

  refresh(): void {
    const [{ rect }, { setup }] = [selectionOf(this.#app), this.#app.simulation];
    const text = rect
      ? `${formatCount(rect.width)} × ${formatCount(rect.height)} at ${formatPlace(rect, setup)}`
      : 'Drag to select';
    showText(this.#place, text);
    for (const button of this.#needSelection) button.disabled = !rect;

    const isHexagonal = setup.rule.neighbourhood === 'hexagonal';
    if (isHexagonal === this.#isHexagonal) return;
    this.#isHexagonal = isHexagonal;
    this.#symmetry.replaceChildren(
      ...symmetriesOf(isHexagonal).map(({ name, description }) => new Option(`${name} ${description}`, name)),
    );
  }

  #readDensity(): void {
    try {
      this.#density = readShare('density', this.#densityField.value);
    } finally {
      this.#densityField.value = formatShare(this.#density);
    }
  }
}
