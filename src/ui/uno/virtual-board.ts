import { Dices, type IconNode, Play, StepForward } from 'lucide';
import type { BoardSettings } from '../../serial/board-settings.ts';
import { ledsOf, pictureSeen } from '../../serial/chain.ts';
import type { Button } from '../../serial/protocol.ts';
import type { ChipPicture } from '../../serial/virtual/max7219.ts';
import type { VirtualUno } from '../../serial/virtual/virtual-uno.ts';
import { element, icon, oncePerFrame } from '../shell/dom.ts';
import { repeating } from '../shell/double-clicks.ts';
import { LedMatrix } from './led-matrix.ts';
import { VirtualStick } from './virtual-stick.ts';

const PUSH_BUTTONS: [Button, label: string, IconNode][] = [
  ['randomize', 'Randomize', Dices],
  ['playPause', 'Play/pause', Play],
  ['step', 'Step', StepForward],
];

export interface DrawnBoard {
  readonly element: HTMLElement;
  readonly stick: HTMLElement;
  /** Lays the modules out as these settings expect them, and fits the stick that they are meant for. */
  mount(settings: BoardSettings): void;
}

function tap(uno: VirtualUno, button: Button): void {
  uno.setButton(button, true);
  uno.setButton(button, false);
}

/** It is down for as long as a pointer or a key holds it, since the sketch tells a tap from a hold. */
function drawButton(uno: VirtualUno, button: Button, label: string, shape: IconNode): HTMLElement {
  const drawn = element(
    'button',
    { type: 'button', className: `uno-push ${button}` },
    element('span', icon(shape)),
    label,
  );
  const onKey = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    event.preventDefault();
    uno.setButton(button, event.type === 'keydown');
  };
  drawn.onkeydown = drawn.onkeyup = onKey;
  drawn.onpointerdown = (event): void => uno.setButton(button, event.button === 0);
  drawn.onpointerup = drawn.onpointerleave = drawn.onblur = (): void => uno.setButton(button, false);
  // A screen reader clicks with neither.
  drawn.onclick = ({ detail }): unknown => detail === 0 && tap(uno, button);
  return repeating(drawn);
}

/** Draws a circuit board, and wires its parts to an emulated Uno's pins. */
export function drawBoard(uno: VirtualUno, settings: BoardSettings): DrawnBoard {
  let chips: readonly ChipPicture[] = [];
  const matrix = new LedMatrix('The virtual Uno’s matrix', pictureSeen(settings, []));
  const showChips = oncePerFrame(() =>
    matrix.show(
      pictureSeen(
        settings,
        chips.map(({ rows }) => rows),
      ),
      { intensity: chips[0]?.intensity },
    ),
  );
  uno.on('chips', (shown) => {
    chips = shown;
    showChips();
  });
  const stick = new VirtualStick({ move: ({ x, y }) => uno.setStick(x, y), click: () => tap(uno, 'click') });
  const mount = (newSettings: BoardSettings): void => {
    settings = newSettings;
    stick.fit(ledsOf(settings), settings.stickMode === 'nudge');
    showChips();
  };
  mount(settings);
  const buttons = PUSH_BUTTONS.map((button) => drawButton(uno, ...button));
  const board = element(
    'div.uno-board',
    matrix.element,
    element('div.uno-silk', { ariaHidden: 'true' }, element('b', 'UNO'), 'ATmega328P'),
    stick.element,
    element('div.uno-buttons', ...buttons),
  );
  return { element: board, stick: stick.element, mount };
}
