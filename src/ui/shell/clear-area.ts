import type { Rect } from '../../base/geometry.ts';
import { part } from './dom.ts';

const MARGIN = 24;

/** The largest part of the screen that no card covers, in CSS pixels: between the two columns, or below them. */
export function clearArea(): Rect {
  const [screen, left, panel, dock] = ['world', 'left', 'panel', 'dock'].map((id) =>
    part(id).getBoundingClientRect(),
  );
  // The Uno's card sometimes stands outside its column.
  const uno = document.querySelector('.uno-card')?.getBoundingClientRect() ?? left;
  const inset = (x: number, y: number, right: number, bottom: number): Rect => ({
    x: x + MARGIN,
    y: y + MARGIN,
    width: right - x - 2 * MARGIN,
    height: bottom - y - 2 * MARGIN,
  });
  const [largest] = [
    inset(Math.max(left.right, uno.right), 0, panel.left, dock.top),
    inset(0, Math.max(left.bottom, uno.bottom, panel.bottom), screen.right, dock.top),
  ]
    .filter(({ width, height }) => width > 0 && height > 0)
    .sort((a, b) => b.width * b.height - a.width * a.height);
  return largest ?? inset(0, 0, screen.right, screen.bottom);
}
