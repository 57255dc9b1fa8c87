import { intersect, type Rect } from '../../base/geometry.ts';
import {
  CELL_RANGE,
  FIGURE_TYPES,
  type FigureFormat,
  type FigureStyle,
  FRAME_RATE_RANGE,
  type Framing,
  framesBetween,
  MOST_BOARDS,
  parseStrip,
  USUAL_FRAME_RATE,
} from '../../figures/plan.ts';
import { selectionOf } from '../editing/selection.ts';
import type { App } from '../shell/app.ts';
import { button, element } from '../shell/dom.ts';
import { type NumberRange, readGeneration, readNumber } from '../shell/typed-numbers.ts';

const USUAL_GIF_GENERATIONS = 30n;

export interface FigureChoices {
  readonly generations: readonly bigint[];
  readonly framing: Framing;
  readonly style: FigureStyle;
}

/** The part of one copy of the world that is on the screen. */
function areaInView({ view: { camera } }: App): Rect {
  return intersect(camera.visibleRect(), camera.middleCopy) ?? camera.extent;
}

/** A field that is empty, or has no say just now, gives nothing. */
function numberIn(field: HTMLInputElement, range: NumberRange): number | undefined {
  if (field.parentElement!.hidden || field.value.trim() === '') return undefined;
  return readNumber(`number of ${field.ariaLabel!.toLowerCase()}`, field.value, { ...range, isWhole: true });
}

/** The choices of the figure dialog. One form lasts as long as the page, so a report's figures come out alike. */
export class FigureForm {
  readonly element = element('fieldset.clip-form.stack', { ariaLabel: 'Choices' });
  onChange = (): void => undefined;
  #format: FigureFormat = 'png';
  /** Until the user has a say, a figure of several generations has captions, and one of a single board has none. */
  #isCaptionChosen = false;
  #madeFor: Pick<App['simulation'], 'origin' | 'generation'> | undefined;
  #framings: Record<string, Framing> = {};
  readonly #formats = new Map<FigureFormat, HTMLButtonElement>();
  readonly #strip = element('input', { title: 'One or several, as in 0, 1, 30 or 0..4 or 0:10:50' });
  readonly #first = element('input');
  readonly #last = element('input');
  readonly #every = element('input', { value: '1' });
  readonly #rate = element('input', { value: String(USUAL_FRAME_RATE), inputMode: 'numeric' });
  readonly #framing = element('select');
  readonly #cell = element('input', { placeholder: 'To suit a page', inputMode: 'numeric' });
  readonly #columns = element('input', { placeholder: 'To suit a page', inputMode: 'numeric' });
  readonly #grid = element('input', { type: 'checkbox' });
  readonly #caption = element('input', { type: 'checkbox' });
  readonly #hint = element('p.figure-wide.muted.small', 'For a strip, list several: 0, 1, 30 or 0..4');

  constructor() {
    for (const format of Object.keys(FIGURE_TYPES) as FigureFormat[]) {
      const choose = (): void => {
        this.#format = format;
        this.#update();
      };
      this.#formats.set(format, button(format.toUpperCase(), choose));
    }
    const row = (label: string, control: HTMLElement): HTMLElement =>
      element(
        'label',
        element('span.muted', label),
        Object.assign(control, { className: 'field', ariaLabel: label }),
      );
    this.element.append(
      element('div.clip-formats', { role: 'group', ariaLabel: 'Format' }, ...this.#formats.values()),
      row('Generations', this.#strip),
      this.#hint,
      row('From generation', this.#first),
      row('To generation', this.#last),
      row('In steps of', this.#every),
      row('Frames/s', this.#rate),
      row('Shows', this.#framing),
      row('Pixels to a cell', this.#cell),
      row('Columns', this.#columns),
      element(
        'div.figure-wide.row',
        element('label.check.fills', this.#grid, 'Grid'),
        element('label.check.fills', this.#caption, 'Caption'),
      ),
    );
    this.element.oninput = ({ target }): void => {
      this.#isCaptionChosen ||= target === this.#caption;
      this.#update();
    };
  }

  /** Begins from the present generation, and from the selection if there is one. */
  turnTo(app: App): void {
    const { origin, generation } = app.simulation;
    const selected = selectionOf(app).rect;
    // What was typed is kept while the world stays as it was, so that one figure can be saved in two formats.
    if (origin !== this.#madeFor?.origin || generation !== this.#madeFor.generation) {
      this.#strip.value = this.#first.value = String(generation);
      this.#last.value = String(generation + USUAL_GIF_GENERATIONS);
    }
    this.#madeFor = { origin, generation };
    this.#framings = {
      ...(selected && { 'The selection': selected }),
      'The whole world': 'world',
      'The live cells': 'life',
      'This view': areaInView(app),
    };
    const before = this.#framing.value;
    this.#framing.replaceChildren(...Object.keys(this.#framings).map((name) => new Option(name)));
    if (!selected && before in this.#framings) this.#framing.value = before;
    this.#update();
  }

  /** Throws if something that was typed will not do. */
  read(): FigureChoices {
    const generations =
      this.#format === 'gif'
        ? framesBetween(
            readGeneration('first generation', this.#first.value),
            readGeneration('last generation', this.#last.value),
            readGeneration('step', this.#every.value),
          )
        : parseStrip(this.#strip.value);
    const style = {
      format: this.#format,
      cell: numberIn(this.#cell, CELL_RANGE),
      columns: numberIn(this.#columns, { min: 1, max: MOST_BOARDS }),
      framesPerSecond: numberIn(this.#rate, FRAME_RATE_RANGE),
      hasGrid: this.#grid.checked,
      hasCaption: this.#caption.checked,
    };
    return { generations, framing: this.#framings[this.#framing.value], style };
  }

  #update(): void {
    const isGif = this.#format === 'gif';
    const isStrip = !isGif && /\d\s*(\.\.|[\s,;:])\s*\d/.test(this.#strip.value);
    for (const [format, made] of this.#formats) made.ariaPressed = String(format === this.#format);
    for (const field of [this.#first, this.#last, this.#every, this.#rate])
      field.parentElement!.hidden = !isGif;
    this.#strip.parentElement!.hidden = this.#hint.hidden = isGif;
    this.#columns.parentElement!.hidden = !isStrip;
    if (!this.#isCaptionChosen) this.#caption.checked = isGif || isStrip;
    this.onChange();
  }
}
