// Brings a hunt's soup into the page's world, as one step of undo.

import { enclosing, type Rect } from '../../../base/geometry.ts';
import { startOfSoup } from '../../../formats/catagolue/soup-name.ts';
import type {
  CatagolueSettings,
  Find,
  GivenUpSoup,
  HuntSettings,
  Seed,
  TorusSettings,
} from '../../../lab/hunt/types.ts';
import { addHighlight, closeUpOf, type Highlight } from '../../census/highlight.ts';
import { prefersReducedMotion } from '../../shell/dom.ts';
import type { LabHost } from '../lab-tool.ts';

/** A soup, and what there is to see in it. */
export interface Destination {
  readonly seed: Seed;
  /** What a notice calls it. */
  readonly noun: string;
  readonly find?: Find;
  readonly givenUp?: GivenUpSoup;
}

/** A small soup is played to its find in this time, however long it lives. */
const SECONDS_TO_FIND = 2.5;
/** In generations a second, for a soup that is itself the thing to see. */
const WATCHING_SPEED = 240;
/** Where most small soups burn, and most long-lived ones. */
const ARENAS = {
  usual: { x: -50, y: -50, width: 100, height: 100 },
  longLived: { x: -160, y: -160, width: 320, height: 320 },
};

export class Visits {
  readonly #host: LabHost;
  /** The find that was last visited, until the cells change. */
  #ringed: Highlight | undefined;

  constructor(host: LabHost) {
    this.#host = host;
    host.app.simulation.on('cells', () => (this.#ringed = undefined));
    addHighlight(host.app, () => this.#ringed);
  }

  go(settings: HuntSettings, to: Destination): Promise<void> {
    this.#host.close();
    return 'root' in settings ? this.#playSmallSoup(settings, to) : this.#seekOnTorus(settings, to);
  }

  /** A whole torus may take long to settle, so this goes straight to the end. */
  async #seekOnTorus({ generations: _limit, ...soup }: TorusSettings, to: Destination): Promise<void> {
    const { simulation } = this.#host.app;
    await simulation.start.showOff({ ...soup, seed: to.seed, paused: true });
    await simulation.seek((to.find ?? to.givenUp)?.generation ?? 0);
    if (to.find) this.#flyTo(to.find.box);
    this.#tellOf(to);
  }

  async #playSmallSoup({ symmetry, rule }: CatagolueSettings, to: Destination): Promise<void> {
    const { simulation, view, motion, commands, messages } = this.#host.app;
    const { find } = to;
    const world = { start: startOfSoup({ symmetry, seed: String(to.seed) }), rule, edges: 'open' };
    const play = find ? { paused: true } : { paused: false, speed: WATCHING_SPEED };
    await simulation.start.showOff({ ...world, ...play }, { goal: {}, reseed: false });
    this.#tellOf(to);
    if (to.givenUp?.reason === 'growth') {
      if (!view.framer) commands.runById('keepInView');
      return;
    }
    motion.flyTo(view.camera.poseFor(find ? enclosing(ARENAS.usual, find.box) : ARENAS.longLived));
    if (!find) return;
    const { origin } = simulation;
    const generation = BigInt(find.generation);
    if (prefersReducedMotion()) await simulation.seek(generation);
    else await simulation.playback.runUntil({ generation }, { speed: find.generation / SECONDS_TO_FIND });
    // The user may have paused on the way, or gone elsewhere.
    if (simulation.origin !== origin || simulation.generation !== generation) return;
    // The ring says why it has stopped.
    messages.withdraw('stop');
    this.#flyTo(find.box);
  }

  #flyTo(box: Rect): void {
    const { view, motion } = this.#host.app;
    this.#ringed = { box };
    motion.flyTo(closeUpOf(view.camera, box));
  }

  #tellOf({ noun, seed }: Destination): void {
    this.#host.tellOfNewWorld(`${noun}, from seed ${seed}.`);
  }
}
