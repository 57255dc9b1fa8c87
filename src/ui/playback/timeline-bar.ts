import { shareOf } from '../../base/generations.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import type { App } from '../shell/app.ts';
import { element, oncePerFrame, part } from '../shell/dom.ts';
import { formatBriefly } from '../shell/wording.ts';
import { notchesBetween } from './timeline-notches.ts';

/** A slider from the earliest generation that history reaches to the furthest that has been computed. */
export function installTimelineBar({ simulation, messages, statusFeed }: App): void {
  const slider = element('input', { type: 'range', ariaLabel: 'Generation' });
  const from = element('span', { title: 'The earliest generation that you can go back to' });
  const to = element('span', { title: 'The furthest generation so far' });
  part('controls').prepend(element('div.timeline.row.muted.digits', from, slider, to));

  let wanted: bigint | undefined;
  let notches = notchesBetween(0n, 0n);
  const show = oncePerFrame(() => {
    const { earliest, furthest } = simulation.timeline;
    const value = wanted ?? simulation.generation;
    notches = notchesBetween(earliest, furthest);
    Object.assign(slider, { min: notches.first, max: notches.last, value: notches.notchOf(value) });
    slider.ariaValueText = formatGeneration(value);
    slider.style.setProperty('--share', `${100 * shareOf(value - earliest, furthest - earliest)}%`);
    from.textContent = formatBriefly(earliest);
    to.textContent = formatBriefly(furthest);
  });

  // One seek at a time, and then straight to wherever the thumb has got to.
  async function followThumb(): Promise<void> {
    try {
      for (let reached: bigint | undefined; reached !== wanted;) await simulation.seek((reached = wanted)!);
    } finally {
      wanted = undefined;
      show();
    }
  }
  slider.onpointerdown = (): void => simulation.pause();
  slider.oninput = (): void => {
    const isFollowing = wanted !== undefined;
    // Play may have gone on since the bar was last drawn, and its end is wherever play has got to.
    const notch = Math.round(slider.valueAsNumber);
    wanted = notch === notches.last ? simulation.timeline.furthest : notches.generationAt(notch);
    simulation.pause();
    if (!isFollowing) messages.attempt(followThumb);
    show();
  };
  // In play it keeps time with the readout, so that they agree and the toolbar is not redrawn for every picture.
  simulation.on('cells', () => simulation.playing || show());
  statusFeed.on('status', show);
  show();
}
