import { generationNear } from '../../base/generations.ts';
import { ChevronLeft, ChevronRight, X } from 'lucide';
import { selectionOf } from '../editing/selection.ts';
import type { App } from '../shell/app.ts';
import { button, element, iconButton } from '../shell/dom.ts';
import { repeating } from '../shell/double-clicks.ts';
import { showCard } from '../shell/layout.ts';
import { countOf, formatCount } from '../shell/wording.ts';
import { copyApgcode, copyOfObject, copyRle } from './copy-object.ts';
import { behaviourOf } from './descriptions.ts';
import { headingOf, thumbnailOf } from './thumbnail.ts';
import type { TourStop, Tour } from './tour.ts';

function stateOf({ tracked: { species, isStill, generation }, lastSeen }: TourStop, now: bigint): string {
  if (species) return behaviourOf(species);
  const state = isStill ? 'not changing' : 'active';
  return generation === lastSeen
    ? state
    : `${state} at generation ${formatCount(generationNear(now, generation))}`;
}

function describe(stop: TourStop, now: bigint): Node[] {
  const { tracked, setup, note, isGone } = stop;
  const { species, found, isStill } = tracked;
  const facts = [stateOf(stop, now), found && countOf(found.population, 'cell')];
  const words = element(
    'span.words',
    headingOf(species, isStill),
    element('span.muted', isGone ? 'no longer there' : facts.filter(Boolean).join(', ')),
    note !== '' && element('span.muted', { title: note }, note),
  );
  return [thumbnailOf(species, setup.rule, isStill), words];
}

/** Says what the tour has stopped at, above the toolbar. */
export function addSpecimenBar(app: App, tour: Tour, identifyWhole: () => void): void {
  const { messages, commands } = app;
  const subject = element('div.subject', { role: 'status' });
  const position = element('span');
  const previous = iconButton(ChevronLeft, 'Previous example', () => commands.runById('previousExample'));
  const next = iconButton(ChevronRight, 'Next example', () => commands.runById('nextExample'));
  const stepper = element('span.stepper', repeating(previous), position, repeating(next));
  const follow = button('Follow', () => tour.setFollowing(!tour.isFollowing));
  const identity = button('Identify the whole', () => {
    // The bar closes, or its Copy would be taken to copy the whole pattern and not this part.
    tour.end();
    identifyWhole();
  });
  const rle = button('', () =>
    messages.attempt(() => copyRle(app, copyOfObject(tour.stop!.tracked, tour.stop!.setup.rule))),
  );
  const apgcode = button('Copy apgcode', () =>
    messages.attempt(() => copyApgcode(app, tour.stop!.tracked.species!, tour.stop!.setup.rule)),
  );
  const bar = element(
    'section.card.specimen.row.small',
    { ariaLabel: 'Object' },
    subject,
    iconButton(X, 'Close the object', () => tour.end()),
    stepper,
    element('div.choices', follow, identity, rle, apgcode),
  );

  let shownStops: TourStop['stops'] | undefined;
  tour.on('change', () => {
    const { stop } = tour;
    if (!stop) return bar.remove();
    if (!bar.isConnected || stop.stops !== shownStops) showCard(bar, 'bar');
    shownStops = stop.stops;
    subject.replaceChildren(...describe(stop, app.simulation.generation));
    position.textContent = `${formatCount(stop.index + 1)} of ${formatCount(stop.stops.length)}`;
    stepper.hidden = stop.stops.length === 1;
    follow.hidden = !tour.canFollow;
    follow.ariaPressed = String(tour.isFollowing);
    identity.hidden = !selectionOf(app).rect && stop.stops.every(({ species }) => species);
    rle.textContent = stop.tracked.species
      ? selectionOf(app).rect && stop.stops.length > 1
        ? 'Copy this one'
        : 'Copy RLE'
      : 'Copy this part';
    rle.hidden = !stop.tracked.found;
    apgcode.hidden = !stop.tracked.species;
  });
}
