import { ChevronLeft, ChevronRight, X } from 'lucide';
import { patternToText } from '../../formats/write.ts';
import type { App } from '../shell/app.ts';
import { button, element, iconButton, part } from '../shell/dom.ts';
import { formatCount } from '../shell/wording.ts';
import { behaviourOf, countOf, titleOf } from './descriptions.ts';
import { thumbnailOf } from './thumbnail.ts';
import type { TourStop, Tour } from './tour.ts';

function rleOf({ tracked: { species, found }, setup }: TourStop): Promise<string> {
  const info = { name: species?.name, comments: species ? [species.apgcode] : [] };
  const place = { origin: { x: 0, y: 0 }, positioned: false, generation: 0 };
  return patternToText({ cells: found!.cells, ...place, rule: setup.rule.name, info, warnings: [] }, 'rle');
}

function describe({ tracked: { species, found }, setup, note, isGone }: TourStop): Node[] {
  const facts = [species ? behaviourOf(species) : 'still active', found && countOf(found.population, 'cell')];
  const words = element(
    'span',
    { className: 'words' },
    element(
      'span',
      {},
      element('b', {}, titleOf(species)),
      ' ',
      species && element('code', {}, species.apgcode),
    ),
    element('span', { className: 'muted' }, isGone ? 'no longer there' : facts.filter(Boolean).join(', ')),
    note !== '' && element('span', { className: 'muted', title: note }, note),
  );
  return [thumbnailOf(species, setup.rule), words];
}

/** Says what the tour has stopped at, above the toolbar. */
export function addSpecimenBar({ messages }: App, tour: Tour): void {
  const attempt = (work: () => unknown) => () => messages.attempt(work);
  async function copy(what: string, text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      messages.notice(`Copied the ${what}.`);
    } catch {
      messages.error(`The browser did not allow copying. The ${what} is: ${text.slice(0, 2000)}`);
    }
  }
  const subject = element('div', { className: 'subject', role: 'status' });
  const position = element('span');
  const stepper = element(
    'span',
    { className: 'stepper' },
    iconButton(
      ChevronLeft,
      'Previous example',
      attempt(() => tour.step(-1)),
    ),
    position,
    iconButton(
      ChevronRight,
      'Next example',
      attempt(() => tour.step(1)),
    ),
  );
  const follow = button('Follow', () => tour.setFollowing(!tour.isFollowing));
  const copyRle = button(
    'Copy RLE',
    attempt(async () => copy('RLE', await rleOf(tour.stop!))),
  );
  const copyCode = button(
    'Copy apgcode',
    attempt(() => copy('apgcode', tour.stop!.tracked.species!.apgcode)),
  );
  const bar = element(
    'section',
    { className: 'card specimen', ariaLabel: 'Object' },
    subject,
    iconButton(X, 'Close the object', () => tour.end()),
    stepper,
    element('div', { className: 'choices' }, follow, copyRle, copyCode),
  );

  tour.on('change', () => {
    const { stop } = tour;
    if (!stop) return bar.remove();
    if (!bar.isConnected) part('dock').prepend(bar);
    subject.replaceChildren(...describe(stop));
    position.textContent = `${formatCount(stop.index + 1)} of ${formatCount(stop.stops.length)}`;
    stepper.hidden = stop.stops.length === 1;
    follow.hidden = !tour.canFollow;
    follow.ariaPressed = String(tour.isFollowing);
    copyRle.hidden = !stop.tracked.found;
    copyCode.hidden = !stop.tracked.species;
  });
}
