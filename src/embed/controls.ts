import {
  ExternalLink,
  GraduationCap,
  type IconNode,
  Pause,
  Play,
  RotateCcw,
  StepForward,
  ZoomIn,
  ZoomOut,
} from 'lucide';
import type { ShownSimulation } from '../render/shown-simulation.ts';
import { element, icon, iconButton } from '../ui/shell/dom.ts';
import { StatusFeed } from '../ui/shell/status-feed.ts';
import { formatBriefly } from '../ui/shell/wording.ts';
import type { Frame } from './frame.ts';
import type { Markup } from './markup.ts';
import { openInApp } from './open-in-app.ts';
import type { Viewport } from './viewport.ts';

const ZOOM_STEP = 1.5;

/** The same world, paused at its first generation and without its edits. */
function backToStart(simulation: ShownSimulation): Promise<void> {
  const { origin, base } = simulation.journal('beginning');
  return simulation.start.restore({ origin, base, changes: [], generation: base.generation });
}

function createReadout(simulation: ShownSimulation): HTMLElement {
  const readout = element('p.readout');
  new StatusFeed(simulation).on('status', ({ generation, population }) => {
    readout.textContent = `Generation ${formatBriefly(generation)} · Population ${formatBriefly(population)}`;
  });
  return readout;
}

export interface Controls {
  readonly offerExplain: (choice: Markup['explain']) => void;
}

/** Fills the bar under the viewport. */
export function addControls(
  simulation: ShownSimulation,
  viewport: Viewport,
  frame: Frame,
  host: HTMLElement,
): Controls {
  const control = (shape: IconNode, label: string, work: () => unknown): HTMLButtonElement =>
    iconButton(shape, label, () => frame.attempt(work));
  const play = control(Play, 'Play', () => (simulation.playing ? simulation.pause() : simulation.play()));
  simulation.on('settings', () => {
    const label = simulation.playing ? 'Pause' : 'Play';
    if (play.title === label) return;
    play.title = play.ariaLabel = label;
    play.replaceChildren(icon(simulation.playing ? Pause : Play));
  });

  let explaining: AbortController | undefined;
  const explainButton = control(GraduationCap, 'Explain', () => setExplaining(!explaining));
  simulation.on('dispose', () => explaining?.abort());
  async function setExplaining(isOn: boolean): Promise<void> {
    explaining?.abort();
    explaining = isOn ? new AbortController() : undefined;
    explainButton.ariaPressed = String(isOn);
    if (!explaining) return;
    const { signal } = explaining;
    try {
      // The first frame does not wait for Explain's download.
      await viewport.view.finishPicture();
      const { explain } = await import('./explain-caption.ts');
      if (!signal.aborted) explain(viewport, signal);
    } catch (error) {
      if (signal.aborted) return;
      await setExplaining(false);
      throw error;
    }
  }

  const buttons = element(
    'div.buttons',
    { role: 'group', ariaLabel: 'Torus Life' },
    play,
    control(StepForward, 'Step', () => {
      simulation.pause();
      return simulation.step();
    }),
    control(RotateCcw, 'Reset', async () => {
      await backToStart(simulation);
      viewport.goHome();
    }),
    control(ZoomOut, 'Zoom out', () => viewport.zoomBy(1 / ZOOM_STEP)),
    control(ZoomIn, 'Zoom in', () => viewport.zoomBy(ZOOM_STEP)),
    explainButton,
    control(ExternalLink, 'Open in Torus Life', async () => {
      const { pose } = viewport.view.camera;
      const unopened = await openInApp(simulation, pose, host.getAttribute('app'), explaining !== undefined);
      if (unopened) frame.offerLink(unopened.href);
    }),
  );
  frame.bar.append(buttons, createReadout(simulation));
  return {
    offerExplain: (choice) => {
      explainButton.hidden = choice === 'none';
      frame.attempt(() => setExplaining(choice === 'on'));
    },
  };
}
