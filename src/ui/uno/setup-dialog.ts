// Setting up the display: pick it from pictures, see if it reads right, and if not say what a test letter looks like.

import { samePoint } from '../../base/geometry.ts';
import {
  chainsThatGive,
  letterOn,
  nextQuestion,
  numberedModules,
  possibleChains,
} from '../../serial/chain-finder.ts';
import { type Chain, countOf, ledsOf, MAX_MODULES, type Mounting, WIRING } from '../../serial/chain.ts';
import type { LedPicture } from '../../serial/leds.ts';
import type { UnoLink } from '../../serial/uno-link.ts';
import { button, element, showDialog } from '../shell/dom.ts';
import { describePower, moduleGrid } from './chain-diagram.ts';
import type { Display } from './display.ts';
import { LedMatrix } from './led-matrix.ts';
import type { WorldBridge } from './world-bridge.ts';

/** An FC-16 reads right with its input on the right. */
const likeFc16 = (across: number, down: number): Chain => ({
  across,
  down,
  wiring: across > 1 ? WIRING.fromRight : 0,
  orientation: 0,
});

const COMMON_DISPLAYS: Record<string, Chain> = {
  'One module': likeFc16(1, 1),
  'A 4-in-1 (FC-16)': likeFc16(4, 1),
  'Two, end to end': likeFc16(8, 1),
  'Four modules': likeFc16(2, 2),
  'Two 4-in-1s': likeFc16(4, 2),
  'Four 4-in-1s': likeFc16(4, 4),
};

const ORIENTATION_NAMES = ['Upright', 'Turned left', 'Upside down', 'Turned right'];

function choice(picture: HTMLElement, onclick: () => void, ...words: HTMLElement[]): HTMLButtonElement {
  return element('button.button.uno-choice', { type: 'button', onclick }, picture, ...words);
}

export class SetupDialog {
  readonly #link: UnoLink;
  readonly #display: Display;
  readonly #bridge: WorldBridge;
  readonly #step = element('div.stack');
  readonly #dialog = showDialog('Set up the display', this.#step);

  constructor(link: UnoLink, display: Display, bridge: WorldBridge) {
    this.#link = link;
    this.#display = display;
    this.#bridge = bridge;
    this.#dialog.classList.add('uno-setup');
    // What was asked about one board says nothing of the next.
    const stopListening = link.on('state', ({ status }) => status === 'linked' || this.#pick());
    this.#dialog.addEventListener('close', () => {
      stopListening();
      bridge.testPicture = undefined;
    });
    this.#pick();
  }

  /** With any change that is still on its way to the board. */
  get #chain(): Chain {
    return this.#link.settings ?? this.#display.settings;
  }

  #show(words: string, onBoard: LedPicture | undefined, ...content: (HTMLElement | false)[]): void {
    const heading = element('p', { tabIndex: -1 }, words);
    this.#bridge.testPicture = onBoard;
    this.#step.replaceChildren(heading, ...content.filter((part) => part !== false));
    heading.focus();
  }

  #pick(hint = ''): void {
    const { isOutdated } = this.#link.state;
    const choices = Object.entries(COMMON_DISPLAYS).map(([name, chain]) => {
      const { width, height } = ledsOf(chain);
      const picture = moduleGrid(
        chain,
        Array.from({ length: countOf(chain) }, () => element('span.lit')),
      );
      const words = [element('span', name), element('small', `${width} × ${height}`)];
      const made = choice(picture, () => this.#check(chain), ...words);
      return Object.assign(made, { disabled: isOutdated && countOf(chain) > 1 });
    });
    this.#show(
      `${hint}Which looks like yours, from the front?`,
      undefined,
      element('div.tiles', ...choices),
      isOutdated
        ? element('p.muted', 'For more than one module, flash the firmware first.')
        : this.#otherSize(),
    );
  }

  #otherSize(): HTMLElement {
    const [across, down] = (['across', 'down'] as const).map((side) => {
      const counts = Array.from({ length: MAX_MODULES }, (_, index) => new Option(`${index + 1} ${side}`));
      const list = element('select.field', { ariaLabel: `Modules ${side}` }, ...counts);
      return Object.assign(list, { selectedIndex: this.#chain[side] - 1 });
    });
    const limitRows = (): void => {
      const most = Math.floor(MAX_MODULES / (across.selectedIndex + 1));
      for (const option of down.options) option.disabled = option.index >= most;
      down.selectedIndex = Math.min(down.selectedIndex, most - 1);
    };
    across.onchange = limitRows;
    limitRows();
    const use = (): void => this.#check(likeFc16(across.selectedIndex + 1, down.selectedIndex + 1));
    return element(
      'div.row.wraps',
      element('span.muted', 'Or modules:'),
      across,
      down,
      button('Use these', use),
    );
  }

  #check(chain: Chain): void {
    this.#display.change(chain);
    if (!this.#link.settings) return this.#dialog.close();
    const picture = numberedModules(chain);
    const power = describePower(chain);
    this.#show(
      'Does your display now look like this?',
      picture,
      new LedMatrix('Each module with its number, in reading order', picture).element,
      power !== '' && element('p.muted.small', power),
      element(
        'div.actions',
        button('Back', () => this.#pick()),
        button('No', () => this.#ask(possibleChains(chain))),
        button('Yes', () => this.#dialog.close(), 'primary'),
      ),
    );
  }

  #ask(chains: readonly Chain[]): void {
    const question = nextQuestion(chains);
    if (!question) return this.#check(chains[0]);
    const { chip, answers } = question;
    const letter = letterOn(this.#chain, chip);
    const ask = (words: string, choices: HTMLElement): void => {
      const giveUp = (): void =>
        this.#pick('Then check the number of modules, and that the wires go to the input side. ');
      this.#show(words, letter, choices, element('div.actions', button('None of these', giveUp)));
    };
    const askLook = (looks: readonly Mounting[]): void => {
      const answer = (look: Mounting): void => this.#ask(chainsThatGive(chains, chip, look));
      if (looks.length === 1) return answer(looks[0]);
      ask(
        'Which way does the F look?',
        element('div.tiles.uno-looks', ...looks.map((look) => lookChoice(look, answer))),
      );
    };
    if (answers.every((answer) => samePoint(answer, answers[0]))) return askLook(answers);
    ask(
      'One module shows a letter F, perhaps turned. Which module?',
      placeChoices(chains[0], answers, askLook),
    );
  }
}

function lookChoice(look: Mounting, choose: (look: Mounting) => void): HTMLElement {
  const { orientation } = look;
  const name = `${ORIENTATION_NAMES[orientation % 4]}${orientation < 4 ? '' : ', then mirrored'}`;
  const letter = letterOn({ across: 1, down: 1, wiring: 0, orientation }, 0);
  return choice(new LedMatrix(name, letter).element, () => choose(look));
}

function placeChoices(
  chain: Chain,
  answers: readonly Mounting[],
  choose: (there: readonly Mounting[]) => void,
): HTMLElement {
  const squares = Array.from({ length: countOf(chain) }, (_, index) => {
    const place = { x: index % chain.across, y: Math.floor(index / chain.across) };
    const there = answers.filter((answer) => samePoint(answer, place));
    return element('button', {
      type: 'button',
      ariaLabel: `Row ${place.y + 1}, column ${place.x + 1}`,
      textContent: there.length > 0 ? 'This' : '',
      disabled: there.length === 0,
      onclick: () => choose(there),
    });
  });
  return moduleGrid(chain, squares);
}
