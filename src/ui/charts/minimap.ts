import { clamp, sameSize } from '../../base/geometry.ts';
import { Refresher } from '../../base/refresher.ts';
import { isUnbounded } from '../../topology/topology.ts';
import './charts.css';
import type { App } from '../shell/app.ts';
import { element, oncePerFrame } from '../shell/dom.ts';
import { showCard } from '../shell/layout.ts';
import { drawOverview, drawViewport } from './minimap-pictures.ts';

/** The map appears when the screen holds less than this share of the world. */
const LARGEST_VISIBLE_SHARE = 0.5;
const SHORTEST_GAP_MS = 300;
/** The map may take about a twentieth of the engine's time. */
const REST_PER_READ = 20;
/** A very thin world is stretched to this, so that there is something to point at. */
const THINNEST_SHAPE = 1 / 5;

/** The whole world in a corner, with the part that is on the screen marked. */
class Minimap {
  isWanted = true;
  readonly #app: App;
  #picture = element('canvas');
  #isBlank = true;
  readonly #viewport = element('canvas');
  readonly #card = element('div.card.minimap', { role: 'img', hidden: true });
  readonly #refresher: Refresher;

  readonly update = oncePerFrame(() => {
    this.#card.hidden = !this.isWanted || !this.isZoomedIn;
    if (!this.#isShown) return;
    this.#layOut();
    this.#refresher.resume();
  });

  constructor(app: App) {
    this.#app = app;
    const { simulation, view, statusFeed } = app;
    this.#card.ariaLabel = this.#card.title = 'Minimap: click or drag to go there';
    this.#card.append(this.#picture, this.#viewport);
    showCard(this.#card, 'corner');
    this.#refresher = new Refresher({
      // Sampling does not wait its turn, and would slow a long step.
      waitForTurn: () => simulation.idle(),
      refresh: () => {
        this.#isBlank = false;
        return drawOverview(simulation, this.#picture);
      },
      restAfter: (elapsed) =>
        this.#isBlank ? 0 : Math.max(SHORTEST_GAP_MS, simulation.playing ? REST_PER_READ * elapsed : 0),
      isWanted: () => this.#isShown,
      onError: (error) => app.messages.error(error),
    });
    simulation.on('replace', () => this.#startAfresh());
    simulation.on('cells', ({ setupBefore }) => {
      if (!sameSize(setupBefore.size, simulation.setup.size)) this.#startAfresh();
    });
    statusFeed.on('status', () => {
      // Out of sight the picture is not kept up, and must not come back as it was.
      if (!this.#isShown) this.#blank();
      this.#refresher.markStale();
      // An endless world may have outgrown the screen.
      if (!this.#card.hidden || isUnbounded(simulation.setup)) this.update();
    });
    view.camera.on('move', this.update);
    simulation.on('settings', (changed) => {
      if (changed !== 'appearance') return;
      this.#refresher.markStale();
      this.update();
    });
    // On a phone, a sheet hides it by CSS alone.
    new ResizeObserver(this.update).observe(this.#card);
    this.#listenToPointer();
    this.update();
  }

  get isZoomedIn(): boolean {
    const { screen, pose, torus } = this.#app.view.camera;
    if (torus) return pose.zoom > 1.5 * torus.wholePose().zoom;
    const { extent } = this.#app.simulation;
    const share = (side: 'width' | 'height'): number => Math.min(1, screen[side] / pose.zoom / extent[side]);
    return share('width') * share('height') < LARGEST_VISIBLE_SHARE;
  }

  get #isShown(): boolean {
    return this.#card.checkVisibility();
  }

  /** It takes a new canvas, as a picture that is on its way still goes to the old one. */
  #blank(): void {
    if (this.#isBlank) return;
    this.#isBlank = true;
    const fresh = element('canvas');
    this.#picture.replaceWith(fresh);
    this.#picture = fresh;
  }

  /** For when the picture is not merely late, but of another world. */
  #startAfresh(): void {
    this.#blank();
    this.#refresher.markStale();
    this.#refresher.endRest();
    this.update();
  }

  #layOut(): void {
    const { extent } = this.#app.simulation;
    const longest = Math.max(extent.width, extent.height);
    for (const side of ['width', 'height'] as const)
      this.#card.style[side] =
        `calc(var(--minimap-side) * ${Math.max(THINNEST_SHAPE, extent[side] / longest)})`;
    drawViewport(this.#app.simulation, this.#app.view.camera, this.#viewport);
  }

  #listenToPointer(): void {
    const { simulation, view, pointer } = this.#app;
    const map = this.#viewport;
    const goTo = ({ offsetX, offsetY }: PointerEvent): void => {
      const { x, y, width, height } = simulation.extent;
      pointer.notePan();
      view.camera.moveTo({
        x: x + width * clamp(offsetX / map.clientWidth, 0, 1),
        y: y + height * clamp(offsetY / map.clientHeight, 0, 1),
        zoom: view.camera.pose.zoom,
      });
    };
    map.onpointerdown = (event): void => {
      map.setPointerCapture(event.pointerId);
      goTo(event);
    };
    map.onpointermove = (event): void => {
      if (map.hasPointerCapture(event.pointerId)) goTo(event);
    };
  }
}

export function installMinimap(app: App): void {
  const minimap = new Minimap(app);
  function want(isWanted: boolean): void {
    minimap.isWanted = isWanted;
    minimap.update();
    app.panel.refresh();
    if (!minimap.isZoomedIn)
      app.messages.notice(isWanted ? 'The minimap will appear when you zoom in.' : 'The minimap is off.');
  }
  app.commands.add('View', {
    minimap: { label: 'Minimap', keys: ['M'], run: () => want(!minimap.isWanted) },
  });
  app.panel.section('Look').field('Minimap', () => minimap.isWanted, want);
}
