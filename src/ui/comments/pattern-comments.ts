import { generationNear } from '../../base/generations.ts';
import { readViewerScript } from '../../formats/viewer-script.ts';
import { coloursOf } from '../../render/themes.ts';
import type { Origin } from '../../simulation/history/journal.ts';
import type { App } from '../shell/app.ts';
import { element } from '../shell/dom.ts';
import { SideCard } from '../shell/side-card.ts';
import { formatCount } from '../shell/wording.ts';
import { drawLabels } from './draw-labels.ts';
import './comments.css';

/** More than this would take the browser seconds to lay out. */
const LONGEST_SHOWN = 100_000;

interface PatternComments {
  readonly card: SideCard;
  /** Moves the camera to the first view that the pattern's script asks for, if it asks for one. */
  readonly goToScriptView: () => void;
}

function paragraphsOf({ name, author, comments }: Origin['info'], prose: string): HTMLElement[] {
  const rest = prose.length - LONGEST_SHOWN;
  const paragraph = (text: string | false | undefined, className = ''): HTMLElement[] =>
    text ? [element('p', { className }, text.slice(0, LONGEST_SHOWN))] : [];
  const cutNote =
    rest > 0 && `${formatCount(rest)} more characters are not shown. A saved file has them all.`;
  const scriptNote = !prose && comments.length > 0 && 'Its comments hold nothing but a LifeViewer script.';
  return [
    paragraph(name, 'comments-name'),
    paragraph(author, 'muted'),
    paragraph(prose),
    paragraph(cutNote || scriptNote, 'muted'),
  ].flat();
}

/** What the world's pattern says about itself: a card of its comments, and its script's labels and first view. */
export function addPatternComments({ simulation, view }: App): PatternComments {
  let { origin } = simulation;
  let script = readViewerScript(origin.info.comments);
  const hasLabels = (): boolean => origin.frame !== undefined && script.labels.length > 0;
  const text = element('div.comments-text', { tabIndex: 0 });
  const showsLabels = element('input', { type: 'checkbox', checked: true, onchange: () => view.redraw() });
  const footer = element('footer', element('label.check', showsLabels, ' Show its labels on the world'));
  const card = new SideCard('Comments', [text, footer], () => undefined);
  card.element.classList.add('comments-card');

  function show(): void {
    const paragraphs = paragraphsOf(origin.info, script.prose);
    if (paragraphs.length === 0) card.close();
    text.replaceChildren(...paragraphs);
    footer.hidden = !hasLabels();
    view.redraw();
  }
  show();
  simulation.on('cells', () => {
    if (origin === simulation.origin) return;
    ({ origin } = simulation);
    script = readViewerScript(origin.info.comments);
    show();
  });
  view.addOverlay(
    (context, camera) => {
      const age =
        Number(generationNear(simulation.generation, view.shownGeneration)) - origin.frame!.generation;
      drawLabels(context, camera, script.labels, origin.frame!, age, coloursOf(simulation.appearance));
    },
    () => hasLabels() && showsLabels.checked,
  );

  function goToScriptView(): void {
    const { frame } = origin;
    if (!frame || Object.keys(script.view).length === 0) return;
    const { x = 0, y = 0, zoom = view.camera.pose.zoom } = script.view;
    view.camera.moveTo({ x: frame.x + frame.width / 2 + x, y: frame.y + frame.height / 2 + y, zoom });
  }
  return { card, goToScriptView };
}
