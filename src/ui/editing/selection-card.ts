import { Binoculars, ClipboardPaste, Copy, Delete, Dices, Scissors, SquareDashedMousePointer } from 'lucide';
import { symmetriesOf, type Symmetry } from '../../cells/symmetric-fill.ts';
import type { App } from '../shell/app.ts';
import { button, element, iconButton, showText } from '../shell/dom.ts';
import { repeating } from '../shell/double-clicks.ts';
import { causeOfField } from '../shell/messages.ts';
import { formatShare, readShare } from '../shell/typed-numbers.ts';
import { formatCount } from '../shell/wording.ts';
import { ACTIONS } from './actions.ts';
import type { Clipboard } from './clipboard.ts';
import { actionButton, formatPlace, group, phaseButtons, turnButtons } from './controls.ts';
import type { SelectionEdits } from './selection-edits.ts';
import { selectionOf } from './selection.ts';

const USUAL_DENSITY = 0.5;

/** Plain words come first, and then the name that soup hunters know. */
function labelOf({ name, description, copies }: Symmetry): string {
  return copies.length === 0 ? 'None' : `${description[0].toUpperCase()}${description.slice(1)} (${name})`;
}

/** The select tool's card: where the selection is, and what can be done with it. */
export class SelectionCard {
  readonly element: HTMLElement;
  readonly #app: App;
  readonly #edits: SelectionEdits;
  readonly #place = element('output.selection-place');
  readonly #phase = element('output.selection-phase');
  readonly #symmetry = element('select.field', { ariaLabel: 'Symmetry' });
  readonly #densityField = element('input.field', { ariaLabel: 'Density' });
  #density = USUAL_DENSITY;
  readonly #needSelection: HTMLElement[];
  readonly #fillOpener = iconButton(Dices, 'Random fill', () =>
    this.#showFill(this.#fillRow.hidden !== false),
  );
  readonly #fillRow: HTMLElement;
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
    const turns = turnButtons(app, (turn) => edits.turn(turn));
    const phases = phaseButtons(app, (way) => edits.step(way), this.#phase);
    const cut = actionButton(app, Scissors, 'cut', () => clipboard.copy('cut'));
    const copy = actionButton(app, Copy, 'copy', () => clipboard.copy('copy'));
    const clear = actionButton(app, Delete, 'clear', () => edits.take('clearing'));
    const fill = repeating(button('Fill', () => app.messages.attempt(() => this.fill()), 'primary'));
    fill.ariaLabel = ACTIONS.fill.label;
    fill.title = `${ACTIONS.fill.label} (${ACTIONS.fill.keys[0]})`;
    this.#fillRow = group(
      'Random fill',
      element('label.named-field', element('span.muted', 'Symmetry'), this.#symmetry),
      element('label.named-field', element('span.muted', 'Density'), this.#densityField),
      fill,
    );
    this.#needSelection = [identify, turns, phases, cut, copy, clear, this.#fillOpener];
    this.element = element(
      'div.selection-card',
      group(
        'Selection',
        group('Extent', all, this.#place, identify),
        turns,
        phases,
        group('Cells', cut, copy, paste, clear, this.#fillOpener),
      ),
      this.#fillRow,
    );
  }

  fill(): Promise<void> {
    this.refresh();
    const symmetry = symmetriesOf(this.#isHexagonal!)[this.#symmetry.selectedIndex];
    return this.#edits.fill(symmetry, this.#density);
  }

  refresh(): void {
    const [{ rect, current }, { setup }] = [selectionOf(this.#app), this.#app.simulation];
    const text = rect
      ? `${formatCount(rect.width)} × ${formatCount(rect.height)} at ${formatPlace(rect, setup)}`
      : 'Drag to select';
    showText(this.#place, text);
    showText(this.#phase, `Phase ${current?.position.steps?.phase ?? 0}`);
    for (const part of this.#needSelection) part.hidden = !rect;
    if (!rect) this.#showFill(false);

    const isHexagonal = setup.rule.neighbourhood === 'hexagonal';
    if (isHexagonal === this.#isHexagonal) return;
    this.#isHexagonal = isHexagonal;
    this.#symmetry.replaceChildren(
      ...symmetriesOf(isHexagonal).map((symmetry) => new Option(labelOf(symmetry), symmetry.name)),
    );
  }

  #showFill(isShown: boolean): void {
    this.#fillRow.hidden = !isShown;
    this.#fillOpener.ariaExpanded = String(isShown);
  }

  #readDensity(): void {
    try {
      this.#density = readShare('density', this.#densityField.value);
    } finally {
      this.#densityField.value = formatShare(this.#density);
    }
  }
}
