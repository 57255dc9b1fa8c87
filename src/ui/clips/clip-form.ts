import type { Speed } from '../../simulation/options.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { formatSpeed } from '../playback/speeds.ts';
import { button, element } from '../shell/dom.ts';
import { readNumber, readSpeed } from '../shell/typed-numbers.ts';
import {
  type ClipFormat,
  type ClipPlan,
  FORMATS,
  longestSecondsOf,
  paceOf,
  SHAPES,
  frameSizeOf,
} from './plan.ts';

const USUAL_SECONDS = 5;
const SHORTEST_SECONDS = 0.1;

/** Fills a list with numbers, and keeps the choice if it is still there. The first is the default. */
function offer(
  list: HTMLSelectElement,
  values: readonly number[],
  describe: (value: number) => string,
): void {
  const chosen = values.includes(Number(list.value)) ? list.value : String(values[0]);
  const options = values.toSorted((a, b) => a - b).map((value) => new Option(describe(value), String(value)));
  list.replaceChildren(...options);
  list.value = chosen;
}

/** The choices of the clip dialog. One form lasts as long as the page, and so remembers them. */
export class ClipForm {
  readonly element = element('fieldset.clip-form.stack', { ariaLabel: 'Choices' });
  onChange = (): void => undefined;
  /** What to go back to after a poster. */
  lastMovingFormat: ClipFormat = 'mp4';
  #format: ClipFormat = 'mp4';
  readonly #formats = new Map<ClipFormat, HTMLButtonElement>();
  readonly #movingRows: HTMLElement[];
  readonly #shape = element('select', ...Object.keys(SHAPES).map((name) => new Option(name)));
  readonly #side = element('select');
  readonly #framing = element('select', new Option('This view'), new Option('The whole world'));
  readonly #seconds = element('input', { value: String(USUAL_SECONDS), inputMode: 'decimal' });
  readonly #speed = element('input');
  readonly #rate = element('select');

  constructor() {
    for (const format of Object.keys(FORMATS) as ClipFormat[])
      this.#formats.set(
        format,
        button(FORMATS[format].label, () => (this.format = format)),
      );
    const row = (label: string, control: HTMLElement): HTMLElement => {
      Object.assign(control, { className: 'field', ariaLabel: label, oninput: () => this.#update() });
      return element('label', element('span.muted', label), control);
    };
    this.#movingRows = [
      row('Seconds', this.#seconds),
      row('Generations/s', this.#speed),
      row('Frames/s', this.#rate),
    ];
    this.element.append(
      element('div.clip-formats', { role: 'group', ariaLabel: 'Format' }, ...this.#formats.values()),
      row('Shape', this.#shape),
      row('Resolution', this.#side),
      row('Shows', this.#framing),
      ...this.#movingRows,
    );
    this.#update();
  }

  get format(): ClipFormat {
    return this.#format;
  }

  set format(format: ClipFormat) {
    if (FORMATS[format].sides !== FORMATS[this.#format].sides) this.#side.value = this.#rate.value = '';
    this.#format = format;
    if (format !== 'png') this.lastMovingFormat = format;
    this.#update();
  }

  /** Throws if what was typed is no speed. */
  get speed(): Speed {
    return readSpeed(this.#speed.value);
  }

  set speed(speed: Speed) {
    this.#speed.value = formatSpeed(speed).replace('/s', '');
  }

  get shape(): number {
    return SHAPES[this.#shape.value];
  }

  get isWholeWorld(): boolean {
    return this.#framing.selectedIndex === 1;
  }

  /** Throws if something that was typed will not do. */
  readPlan(simulation: Simulation): ClipPlan {
    const { format, isWholeWorld } = this;
    const [size, framesPerSecond] = [
      frameSizeOf(this.shape, Number(this.#side.value)),
      Number(this.#rate.value),
    ];
    const picture = { format, size, framesPerSecond, isWholeWorld };
    if (format === 'png') return { ...picture, frames: 1, generationsPerSecond: 0 };
    const range = { min: SHORTEST_SECONDS, max: longestSecondsOf(format, size, framesPerSecond) };
    const seconds = readNumber('length in seconds', this.#seconds.value.replace(/s\s*$/, ''), range);
    const generationsPerSecond = paceOf(simulation, this.speed);
    return { ...picture, frames: Math.round(seconds * framesPerSecond), generationsPerSecond };
  }

  #update(): void {
    const { sides, frameRates } = FORMATS[this.#format];
    for (const [format, made] of this.#formats) made.ariaPressed = String(format === this.#format);
    for (const row of this.#movingRows) row.hidden = this.#format === 'png';
    offer(this.#side, sides, (side) => Object.values(frameSizeOf(this.shape, side)).join(' × '));
    offer(this.#rate, frameRates, String);
    this.onChange();
  }
}
