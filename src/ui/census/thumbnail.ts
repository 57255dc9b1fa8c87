import { Flame, Snowflake } from 'lucide';
import { phasesOf } from '../../analysis/census/phases.ts';
import type { Species } from '../../analysis/census/types.ts';
import type { Rule } from '../../rules/rule.ts';
import { element, icon } from '../shell/dom.ts';
import { titleOf } from './descriptions.ts';

const SVG = 'http://www.w3.org/2000/svg';
/** In cells, so that a block looks small beside a pulsar. */
const SMALLEST_SIDE = 7;
const FRAME_SECONDS = 0.3;
const LONGEST_LOOP_SECONDS = 4;

/** Every phase, side by side. CSS slides the strip, so no script runs, and nothing does once it is off the page. */
function filmStripOf({ apgcode }: Species, rule: Rule): SVGElement {
  const { width, height, frames, displacement } = phasesOf(apgcode, rule);
  const side = Math.max(SMALLEST_SIDE, width + 2, height + 2);
  const squares = frames.flatMap((cells, time) => {
    // A spaceship is held in the middle, so that its loop has no jump.
    const drift = (time - (frames.length - 1) / 2) / frames.length;
    const left = time * side + (side - width) / 2 - drift * displacement.x;
    const top = (side - height) / 2 - drift * displacement.y;
    return cells.map(({ x, y }) => `M${left + x + 0.06} ${top + y + 0.06}h.88v.88h-.88z`);
  });
  const [strip, path] = [document.createElementNS(SVG, 'svg'), document.createElementNS(SVG, 'path')];
  path.setAttribute('d', squares.join(''));
  strip.append(path);
  strip.setAttribute('viewBox', `0 0 ${side * frames.length} ${side}`);
  strip.classList.add('film');
  strip.classList.toggle('moving', frames.length > 1);
  strip.style.setProperty('--frames', String(frames.length));
  strip.style.animationDuration = `${Math.min(LONGEST_LOOP_SECONDS, FRAME_SECONDS * frames.length)}s`;
  return strip;
}

export function thumbnailOf(species: Species | undefined, rule: Rule, isStill = false): HTMLElement {
  return element(
    'span.thumbnail',
    { ariaHidden: 'true' },
    species ? filmStripOf(species, rule) : icon(isStill ? Snowflake : Flame),
  );
}

/** The name and the code that go beside a thumbnail. */
export function headingOf(species: Species | undefined, isStill?: boolean): HTMLElement {
  const code = species && element('code', species.apgcode);
  return element('span', element('b', titleOf(species, isStill)), ' ', code);
}
