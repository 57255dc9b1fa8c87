import type { Point } from '../../base/geometry.ts';

/** A finger's direction is judged once it has moved this many pixels. */
const SLOP = 8;

/**
 * Tweakpane's sliders and colour pads take any touch that starts on them. Here they hear only of one that moves
 * sideways, so that the panel scrolls under any other. A tap still reaches them, as a click of the mouse.
 */
export function scrollPastSliders(panel: HTMLElement): void {
  let start: Point = { x: 0, y: 0 };
  let gesture: 'slide' | 'scroll' | undefined;
  const onTouch = (event: TouchEvent): void => {
    const { clientX: x, clientY: y } = event.changedTouches[0];
    if (event.type === 'touchstart') [start, gesture] = [{ x, y }, undefined];
    const [across, down] = [Math.abs(x - start.x), Math.abs(y - start.y)];
    if (event.type === 'touchmove' && Math.max(across, down) > SLOP)
      gesture ??= across > 1.5 * down ? 'slide' : 'scroll';
    if (gesture !== 'slide') event.stopPropagation();
  };
  for (const type of ['touchstart', 'touchmove', 'touchend'] as const)
    panel.addEventListener(type, onTouch, { capture: true, passive: true });
}
