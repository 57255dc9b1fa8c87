import type { App } from '../shell/app.ts';
import { element } from '../shell/dom.ts';
import { causeOfField } from '../shell/messages.ts';
import { type NumberRange, readNumber } from '../shell/typed-numbers.ts';

const FEWEST_DIGITS = 4;

/** A whole number in a tool's card, which shows what is so and can be typed over. */
export class NumberField {
  readonly element: HTMLElement;
  /** Its type gives a phone a keyboard with a minus, and makes the up and down arrows count. */
  readonly #input = element('input.field', { type: 'number' });
  #value = 0;
  #isBeingTyped = false;

  constructor(app: App, label: string, range: () => NumberRange, take: (value: number) => unknown) {
    const input = this.#input;
    this.element = element('label.named-field.number-field', element('span.muted', label), input);
    const name = label.length === 1 ? `${label} coordinate` : label.toLowerCase();
    const commit = async (): Promise<void> => {
      this.#isBeingTyped = false;
      try {
        await take(readNumber(name, input.value, { ...range(), isWhole: true }));
      } finally {
        this.show(this.#value);
      }
    };
    input.onfocus = (): void => input.select();
    input.oninput = (): void => void (this.#isBeingTyped = true);
    input.onchange = (): void => app.messages.attempt(commit, causeOfField(label));
    input.onblur = (): void => void (this.#isBeingTyped = false);
  }

  show(value: number): void {
    this.#value = value;
    if (this.#isBeingTyped) return;
    const text = String(value);
    if (this.#input.value !== text) this.#input.value = text;
    this.#input.style.setProperty('--digits', String(Math.max(FEWEST_DIGITS, text.length)));
  }
}
