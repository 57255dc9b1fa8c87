import { createFacade } from '../api/facade.ts';
import type { Life } from '../api/life.ts';
import { messageOf } from '../base/errors.ts';
import type { Rect } from '../base/geometry.ts';
import { prepareView } from '../render/torus-loader.ts';
import { type LifeOptions, parseOptions } from '../simulation/options.ts';
import { ShownSimulation } from '../render/shown-simulation.ts';
import { appearanceIn } from '../render/themes.ts';
import { prefersReducedMotion, watchOnScreen } from '../ui/shell/dom.ts';
import { addControls, type Controls } from './controls.ts';
import { leaveGpu, rationEngine } from './engine-ration.ts';
import type { Frame } from './frame.ts';
import { fetchFile, type Markup } from './markup.ts';
import { Viewport } from './viewport.ts';

/** Stands in until the markup's world is made, so that the first world and every later one are made in one way. */
const PLACEHOLDER: LifeOptions = { size: 1, start: 'empty' };

/** An element's simulation, viewport and controls. Programs keep the same `Life` through every change of markup. */
export class EmbeddedWorld {
  readonly #host: HTMLElement;
  readonly #frame: Frame;
  readonly #lifetime = new AbortController();
  #core: { readonly simulation: ShownSimulation; readonly life: Life } | undefined;
  #face: { readonly viewport: Viewport; readonly controls: Controls } | undefined;
  /** The markup as far as it has been carried out. */
  #followed: Partial<Markup> = {};

  constructor(host: HTMLElement, frame: Frame) {
    this.#host = host;
    this.#frame = frame;
    frame.clear();
  }

  get isDisposed(): boolean {
    return this.#lifetime.signal.aborted;
  }

  /** Carries out what differs from the last markup, and so leaves alone what the reader has changed since. */
  async follow({ world, settings, explain }: Markup, signal: AbortSignal): Promise<Life> {
    const { paused } = parseOptions(settings);
    const isNewWorld = JSON.stringify(world) !== JSON.stringify(this.#followed.world);
    const opening = isNewWorld ? await this.#begin(world, signal) : undefined;
    const { simulation, life } = this.#core!;
    const before = this.#followed.settings;
    const changes = Object.entries(settings).filter(
      ([name, value]) => value !== before?.[name as keyof typeof before],
    );
    this.#followed = { ...this.#followed, settings };
    const changed: LifeOptions = Object.fromEntries(changes);
    simulation.setAppearance(appearanceIn(parseOptions(changed)));
    await simulation.configure(changed);
    await prepareView(simulation.appearance);
    this.#lifetime.signal.throwIfAborted();

    const { viewport, controls } = (this.#face ??= this.#show(simulation));
    if (opening) viewport.setHome(opening.box);
    if (explain !== this.#followed.explain) controls.offerExplain(explain);
    if (isNewWorld || settings.paused !== before?.paused) {
      if (paused || prefersReducedMotion()) simulation.pause();
      else simulation.play();
    }
    this.#followed = { world, settings, explain };
    return life;
  }

  /** For a world that an error now covers. It begins again when the markup is mended. */
  halt(): void {
    this.#core?.simulation.pause();
    this.#followed = {};
  }

  dispose(): void {
    if (this.isDisposed) return;
    this.#lifetime.abort();
    leaveGpu(this);
    this.#frame.clear();
    void this.#core?.simulation.dispose();
  }

  async #begin(world: Markup['world'], signal: AbortSignal): Promise<{ box?: Rect }> {
    const { engine, isOffGpu, notice } = rationEngine(this, parseOptions(world.options));
    this.#frame.showNotice(world.src ? 'Fetching the pattern…' : '');
    const source = world.src ? await fetchFile(world.src, signal) : world.text;
    this.#frame.showNotice('');
    const { simulation } = (this.#core ??= await this.#create(engine, isOffGpu));
    signal.throwIfAborted();
    this.#followed = { ...this.#followed, world: undefined };
    const { box, warnings = [] } = await simulation.start.startAfresh(
      { ...world.options, engine },
      source,
      isOffGpu,
    );
    if (notice) this.#frame.showNotice(notice);
    // These are for the page's author, and would only puzzle its readers.
    for (const warning of warnings) console.warn(`<torus-life>: ${warning}`);
    return { box };
  }

  async #create(engine: string, isOffGpu?: boolean): Promise<{ simulation: ShownSimulation; life: Life }> {
    const simulation = await ShownSimulation.create({ ...PLACEHOLDER, engine }, { isOffGpu });
    if (this.isDisposed) await simulation.dispose();
    this.#lifetime.signal.throwIfAborted();
    this.#frame.showNotice(simulation.opening.notices.join(' '));
    simulation.on('notice', (text) => this.#frame.showNotice(text));
    simulation.on('error', (error) => this.#frame.showNotice(messageOf(error)));
    simulation.on('dispose', () => {
      if (this.isDisposed) return;
      this.dispose();
      this.#frame.showNotice('This world has been closed.');
    });
    this.#restOutOfView(simulation);
    return { simulation, life: createFacade(simulation, true) };
  }

  /** A world plays only while some of its element is on the screen, in a tab that is shown. */
  #restOutOfView({ playback }: ShownSimulation): void {
    const { signal } = this.#lifetime;
    let isOnScreen = false;
    const update = (): void => playback.setSuspended(!isOnScreen || document.hidden);
    const observer = watchOnScreen(this.#host, (isSeen) => {
      isOnScreen = isSeen;
      update();
    });
    document.addEventListener('visibilitychange', update, { signal });
    signal.addEventListener('abort', () => observer.disconnect());
    update();
  }

  #show(simulation: ShownSimulation): { viewport: Viewport; controls: Controls } {
    const viewport = new Viewport(simulation, this.#frame);
    return { viewport, controls: addControls(simulation, viewport, this.#frame, this.#host) };
  }
}
