import { X } from 'lucide';
import { clamp } from '../../base/geometry.ts';
import { JobQueue } from '../../base/tasks.ts';
import { frameOf } from '../../topology/topology.ts';
import type { App } from '../shell/app.ts';
import type { Command } from '../shell/commands.ts';
import { button, element, iconButton } from '../shell/dom.ts';
import { showCard } from '../shell/layout.ts';
import { HAND } from '../shell/pointer.ts';
import { formatCount } from '../shell/wording.ts';
import { LAST_CHANGE, retrace } from '../world/history-notices.ts';
import { runPlunge } from './plunge.ts';
import { type Scene, SCENES, startWorldOf } from './scenes.ts';
import './scenes.css';

const SCENE_LINE = 'scene';
/** A few more pixels to a cell than Explain needs for its marks. */
const ZOOM_FOR_MARKS = 16;

/** The canvas takes its new size only with the next frame. */
function afterLayout(): Promise<unknown> {
  return new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
}

function aimCamera({ view, simulation }: App, { span, isGiant, command }: Scene): void {
  const { camera } = view;
  // The torus rolls up to a view of its own.
  if (simulation.appearance.view === 'torus') return;
  const world = frameOf(simulation.setup);
  const area = view.clearArea();
  // Explain's marks matter more than seeing all of the world.
  const leastZoom = command === 'explain' ? ZOOM_FOR_MARKS : 0;
  const side = span && Math.min(span, Math.min(area.width, area.height) / leastZoom);
  const middle = side && { x: -side / 2, y: -side / 2, width: side, height: side };
  const usual = isGiant ? view.wholeWorldPose() : view.firstPose();
  const { x, y, zoom } = middle ? camera.poseWithin(middle, area, 1) : usual;
  // Only the copy in the middle of the screen is shown at full brightness.
  camera.moveTo({
    x: clamp(x, world.x, world.x + world.width - 0.01),
    y: Math.min(y, world.y + world.height - 0.01),
    zoom,
  });
}

/** One card, which lists the scenes or says what to look at in one. It never covers the page, as a dialog would. */
export function createSceneCard(
  app: App,
  onAnswer: () => void,
): { readonly showList: (wasAskedFor: boolean) => void } {
  const { simulation, view, commands, messages, pointer } = app;
  const card = element('section.card.scene-card', { ariaLabel: 'Scenes' });
  const close = iconButton(X, 'Close the scenes', () => {
    plunging?.control.abort();
    card.remove();
  });
  const undo = button('Undo', () => messages.attempt(() => retrace(app, 'undo')));
  // A second scene waits for the first, so that it can clear up after it.
  const jobs = new JobQueue();
  const queue = (job: () => Promise<void>): void => messages.attempt(() => jobs.run(job));
  let switchedOn: Command | undefined;
  let stepOfScene: unknown;
  let shown: Scene | undefined;
  let isStarting = false;
  let plunging: { readonly control: AbortController; readonly done: Promise<void> } | undefined;
  card.onclick = ({ target }): unknown => (target as Element).closest('button') && onAnswer();

  function show(text: string, ...buttons: (HTMLElement | undefined)[]): void {
    card.classList.remove('offer');
    shown = undefined;
    plunging?.control.abort();
    card.replaceChildren(element('p', { role: 'status' }, text), close, element('div', ...buttons));
    showCard(card, 'status');
  }

  function buttonFor(scene: Scene, label = scene.name, className = ''): HTMLButtonElement {
    return button(label, () => queue(() => play(scene)), className);
  }

  /** Unless it was asked for, the list leaves the focus alone. */
  function showList(wasAskedFor: boolean): void {
    const choices = SCENES.map((scene) => Object.assign(buttonFor(scene), { title: scene.line }));
    if (wasAskedFor) {
      show('Pick a scene. Undo brings your world back.', ...choices);
      choices[0].focus();
    } else {
      show('New here? Pick a scene to see what this can do.', ...choices);
      card.classList.add('offer');
    }
  }

  async function switchOff(): Promise<void> {
    const command = switchedOn;
    switchedOn = undefined;
    if (command?.isPressed?.()) await command.run();
  }

  async function play(scene: Scene): Promise<void> {
    plunging?.control.abort();
    // It gives the engine back as it ends, and has reported any failure.
    await plunging?.done.catch(() => undefined);
    if (scene.world) {
      // Each scene aims the camera itself.
      if (view.framer) commands.runById('keepInView');
      isStarting = true;
      const isHandheld = matchMedia('(pointer: coarse)').matches;
      await startWorldOf(simulation, scene, isHandheld).finally(() => (isStarting = false));
      messages.withdraw(LAST_CHANGE);
      pointer.tool = HAND;
    }
    messages.withdraw(SCENE_LINE);
    await switchOff();
    stepOfScene = simulation.nextStep('undo');
    const next = SCENES[SCENES.indexOf(scene) + 1];
    const { width, height } = simulation.setup.size;
    show(
      scene.line + (scene.isGiant ? ` It has ${formatCount(width * height)} cells.` : ''),
      next && buttonFor(next, `Next: ${next.name[0].toLowerCase()}${next.name.slice(1)}`, 'primary'),
      button('All scenes', () => showList(true)),
      scene.world && undo,
    );
    shown = scene;
    if (scene.world) aimCamera(app, scene);
    const command = commands.all.find(({ id }) => id === scene.command);
    if (command && !command.isPressed?.()) {
      await command.run();
      switchedOn = command;
    }
    if (!scene.world) {
      const run = (): Promise<void> => {
        document.querySelector('dialog')?.close();
        return jobs.run(() => play(next));
      };
      return messages.notice(scene.line, { cause: SCENE_LINE, offer: next && { label: 'Next', run } });
    }
    if (command) {
      // Its card has taken space from the world.
      await afterLayout();
      aimCamera(app, scene);
    }
    const { plunge } = scene;
    if (!plunge) return simulation.play();
    const control = new AbortController();
    const done = runPlunge(app, plunge, control);
    plunging = { control, done };
    messages.attempt(() => done);
  }

  matchMedia('(orientation: portrait)').onchange = async (): Promise<void> => {
    await afterLayout();
    if (!card.isConnected || !shown?.world || shown.plunge) return;
    if (view.camera.torus) view.camera.moveTo(view.wholeWorldPose());
    else aimCamera(app, shown);
  };
  // After another change, Undo would undo that one instead.
  for (const name of ['cells', 'settings'] as const)
    simulation.on(name, () => simulation.nextStep('undo') === stepOfScene || undo.remove());
  simulation.on('replace', ({ by }) => {
    if (isStarting || card.matches('.offer')) return;
    plunging?.control.abort();
    card.remove();
    // Any other new world may have been asked for with the very Uno that the scene opened.
    if (by === 'undo') queue(switchOff);
  });
  return { showList };
}
