import { expect, test } from 'vitest';
import { keyNameOf } from '../../src/ui/shell/keys.ts';

const PLAIN = { ctrlKey: false, metaKey: false, shiftKey: false, altKey: false };

test.each([
  ['Russian', 'к', 'KeyR', {}, 'R'],
  ['Russian', 'я', 'KeyZ', { ctrlKey: true }, 'Ctrl+Z'],
  ['Russian', 'Ь', 'KeyM', { shiftKey: true }, 'Shift+M'],
  ['Russian', 'б', 'Comma', {}, ','],
  ['Russian', 'Ю', 'Period', { shiftKey: true }, '>'],
  ['Hindi', 'ी', 'KeyR', {}, 'R'],
  ['AZERTY', 'z', 'KeyW', { metaKey: true }, 'Ctrl+Z'],
  ['AZERTY', '?', 'KeyM', { shiftKey: true }, '?'],
  ['Dvorak', 'p', 'KeyR', {}, 'P'],
  ['Dvorak', '.', 'KeyE', {}, '.'],
  ['German', 'ü', 'BracketLeft', {}, 'Ü'],
  ['German', '[', 'Digit8', { ctrlKey: true, altKey: true }, '['],
  ['US', 'ArrowUp', 'ArrowUp', { shiftKey: true }, 'Shift+ArrowUp'],
  ['US', 'r', 'KeyR', { altKey: true }, 'Alt+R'],
])('on a %s keyboard, %s at %s with %o is %s', (_, key, code, modifiers, name) => {
  expect(keyNameOf({ ...PLAIN, ...modifiers, key, code })).toBe(name);
});
