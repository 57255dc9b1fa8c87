import { X } from 'lucide';
import { DIFFERENCE_KINDS, type DifferenceKind } from '../../analysis/differences.ts';
import { formatGeneration } from '../../base/large-numbers.ts';
import { coloursOf } from '../../render/themes.ts';
import type { ShownSimulation } from '../../render/shown-simulation.ts';
import { button, element, iconButton, showText, type Widget } from '../shell/dom.ts';
import { countOf, formatCount } from '../shell/wording.ts';
import './compare.css';
import { drawMarks } from './marks.ts';
import type { Verdict } from './other-board.ts';

/** A mark in the key is drawn at twice the size that it is shown at. */
const KEY_PIXELS = 40;

/** What the card says of the other board. */
export interface Source {
  readonly name: string;
  /** As in "3 only in the file". */
  readonly where: string;
  readonly remarks: readonly string[];
}

export interface Finding extends Verdict {
  readonly source: Source;
  readonly generation: bigint;
}

export type CardActions = Record<'findNext' | 'transpose' | 'chooseFile' | 'pin' | 'close', () => void>;

function headlineOf({ source: { name }, generation, differences }: Finding): string {
  const subject = `Generation ${formatGeneration(generation)}`;
  if (!differences) return `${subject} cannot be compared with ${name}.`;
  if (differences.total === 0) return `${subject} matches ${name}.`;
  return `${subject} differs from ${name} in ${countOf(differences.total, 'cell')}.`;
}

export function createCompareCard(actions: CardActions): Widget<[Finding, ShownSimulation]> {
  const headline = element('p.compare-headline.fills.digits', { role: 'status' });
  const remarkLine = element('p.compare-remarks');
  const keys = DIFFERENCE_KINDS.map((kind) => {
    const canvas = element('canvas', { width: KEY_PIXELS, height: KEY_PIXELS, ariaHidden: 'true' });
    const text = element('span');
    return { kind, context: canvas.getContext('2d')!, text, whole: element('span.row', canvas, text) };
  });
  const keyLine = element('p.compare-key.row.wraps.digits', ...keys.map(({ whole }) => whole));
  const findNext = button('Find one', actions.findNext);
  const transpose = button('Transpose', actions.transpose, 'primary');
  const root = element(
    'section.card.compare-card',
    { ariaLabel: 'Comparison' },
    element('header', headline, iconButton(X, 'Close the comparison', actions.close)),
    keyLine,
    remarkLine,
    element(
      'div.compare-actions.row.wraps',
      transpose,
      findNext,
      button('Choose a file', actions.chooseFile),
      button('Pin this generation', actions.pin),
    ),
  );

  function show(finding: Finding, { appearance, playing }: ShownSimulation): void {
    const { source, differences, remarks, suggestsTransposing } = finding;
    const meanings: Record<DifferenceKind, string> = {
      onlyHere: 'only in the world',
      onlyThere: `only ${source.where}`,
      otherState: 'in another state',
    };
    // A screen reader could not keep up with play.
    headline.ariaLive = playing ? 'off' : 'polite';
    showText(headline, headlineOf(finding));
    showText(remarkLine, [...remarks, ...source.remarks].join(' '));
    keyLine.hidden = findNext.hidden = !differences;
    findNext.disabled = !differences?.total;
    transpose.hidden = !suggestsTransposing;
    for (const { kind, context, text, whole } of keys) {
      const count = differences?.counts[kind] ?? 0;
      whole.hidden = kind === 'otherState' && count === 0;
      showText(text, `${formatCount(count)} ${meanings[kind]}`);
      const colours = coloursOf(appearance);
      Object.assign(context, { fillStyle: colours.background }).fillRect(0, 0, KEY_PIXELS, KEY_PIXELS);
      drawMarks(context, kind, [{ x: KEY_PIXELS / 2, y: KEY_PIXELS / 2 }], KEY_PIXELS, colours);
    }
  }
  return { element: root, show };
}
