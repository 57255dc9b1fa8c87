// The small parts that the tools' cards are made of.

import { cornerOf, type Point, wrap } from '../../core/geometry.ts';
import type { Shape } from '../../core/seams.ts';
import { element } from '../dom.ts';

export function group(name: string, ...children: (Node | string)[]): HTMLElement {
  return element('div', { className: 'tool-group', role: 'group', ariaLabel: name }, ...children);
}

export function labelled(text: string, field: HTMLElement): HTMLElement {
  return element('label', {}, element('span', { className: 'muted' }, text), field);
}

/** A cell in Golly's coordinates. */
export function formatPlace({ x, y }: Point, { size, edges }: Shape): string {
  const corner = cornerOf(size);
  const inWorld = (value: number, side: number): number => (edges === 'torus' ? wrap(value, side) : value);
  return `(${corner.x + inWorld(x, size.width)}, ${corner.y + inWorld(y, size.height)})`;
}
