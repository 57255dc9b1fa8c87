import type { Point } from '../../base/geometry.ts';

export type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey' | 'altKey'>;

/** What these keys type on a US keyboard, without and with Shift. Russian has letters on all four. */
const US_SYMBOLS: Record<string, string> = {
  Comma: ',<',
  Period: '.>',
  BracketLeft: '[{',
  BracketRight: ']}',
};

/** A Latin layout keeps its own letters. In any other script, a key means what it does on a US keyboard. */
function latinKeyOf({ key, code, shiftKey }: KeyPress): string {
  if (!/^(?!\p{Script=Latin})[\p{L}\p{M}]$/u.test(key)) return key;
  return /^Key([A-Z])$/.exec(code)?.[1] ?? US_SYMBOLS[code]?.[Number(shiftKey)] ?? key;
}

/** As `Command.keys` spells it. */
export function keyNameOf(press: KeyPress): string {
  const { ctrlKey, metaKey, shiftKey, altKey } = press;
  const key = latinKeyOf(press);
  const isSymbol = key.length === 1 && !/[a-z]/i.test(key);
  // Shift is only how ? is typed. So is AltGr for a German [, which arrives as Alt or as Ctrl+Alt.
  if (altKey && /^[[\]<>]$/.test(key) && !metaKey) return key;
  const name = key === ' ' ? 'Space' : key.length === 1 ? key.toUpperCase() : key;
  return `${ctrlKey || metaKey ? 'Ctrl+' : ''}${altKey ? 'Alt+' : ''}${shiftKey && !isSymbol ? 'Shift+' : ''}${name}`;
}

export function wayOfArrow({ key }: Pick<KeyPress, 'key'>): Point {
  const along = (back: string, forth: string): number => Number(key === forth) - Number(key === back);
  return { x: along('ArrowLeft', 'ArrowRight'), y: along('ArrowUp', 'ArrowDown') };
}
