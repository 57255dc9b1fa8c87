// The wiring of docs/hardware.md, in the page itself, since a built page has no docs beside it.

import DIAGRAM from '../../../docs/wiring.svg?url';
import { type Chain, countOf } from '../../serial/chain.ts';
import { element, showDialog } from '../shell/dom.ts';
import { chainDiagram, describePower } from './chain-diagram.ts';

const WIRES: readonly (readonly [part: string, itsPins: string, unoPins: string])[] = [
  ['Matrix (input side)', 'VCC, GND, DIN, CS, CLK', '5V, GND, D12, D10, D11'],
  ['Joystick', '+5V, GND, VRx, VRy, SW', '5V, GND, A0, A1, D2'],
  ['Randomize button', 'two legs', 'D3 and GND'],
  ['Play/pause button', 'two legs', 'D4 and GND'],
  ['Step button', 'two legs', 'D5 and GND'],
];

function row(tag: 'th' | 'td', cells: readonly string[]): HTMLElement {
  return element('tr', ...cells.map((text) => element(tag, text)));
}

function describeChain(chain: Chain): HTMLElement[] {
  if (countOf(chain) === 1)
    return [
      element(
        'p',
        'USB can feed one module. With more, set up the display, and this guide shows their chain and their power.',
      ),
    ];
  return [
    element(
      'p',
      'Your modules, from the front. Wire the board to the input side of module 1, and each output side to the next ' +
        'input side, pin for pin, with DOUT to DIN. Within a 4-in-1 that is already done.',
    ),
    chainDiagram(chain),
    element(
      'p',
      `${describePower(chain)} Join its + to the modules’ VCC instead of the board’s 5V, join its − to GND, and ` +
        'turn on Own supply.',
    ),
  ];
}

export function showWiringGuide(chain: Chain): void {
  const dialog = showDialog(
    'Wiring guide',
    element(
      'p',
      'You need an Uno R3, a Nano or a clone, and 1 to 16 MAX7219 modules of 8×8. A Nano’s pins have the same names. The Uno R4 and the Nano Every will not do. ' +
        'The joystick and the buttons are optional.',
    ),
    element(
      'a',
      { href: DIAGRAM, download: 'wiring.svg', title: 'Save the diagram' },
      element('img', { src: DIAGRAM, alt: 'An Uno, wired as the table below lists' }),
    ),
    element('table', row('th', ['Part', 'Its pin', 'Uno']), ...WIRES.map((wire) => row('td', wire))),
    ...describeChain(chain),
    element(
      'p',
      'On a button with four legs, use two that are diagonally opposite. Leave D0 and D1 free. ' +
        'Then plug the board in, and choose Connect, Flash firmware, and Set up the display.',
    ),
  );
  dialog.classList.add('uno-wiring', 'data-table');
}
