// Which world the page opens with: this tab's own, a link's, a saved page's, the options', or the latest that was saved.

import { appearanceIn } from '../../render/themes.ts';
import { hasCode, messageOf, tooLarge } from '../../base/errors.ts';
import { SAVED_WORLD_ID } from '../../offline/own-page.ts';
import { type LifeOptions, type Options, optionsInQuery, parseOptions } from '../../simulation/options.ts';
import { type PageOptions, parsePageOptions } from '../../simulation/page-options.ts';
import { ShownSimulation } from '../../render/shown-simulation.ts';
import type { Arrival } from '../../storage/autosave.ts';
import { LINK_PREFIX, settingsOf } from '../../storage/snapshot.ts';
import { WorldStore } from '../../storage/world-store.ts';
import { part, prefersReducedMotion } from '../shell/dom.ts';
import type { Messages } from '../shell/messages.ts';
import { carryAcrossReloads, savedWorldOfTab } from './tab-memory.ts';

export interface FirstWorld {
  readonly simulation: ShownSimulation;
  readonly store: WorldStore;
  /** Where it came from, unless it is new. */
  readonly arrival?: Arrival;
  /** Whether the address, or the page's own file, describes a world. */
  readonly hasAddress: boolean;
  readonly page: PageOptions;
  /** Why it is not the world that it should have been. */
  readonly failure?: unknown;
}

/** What an address with no options of a world opens on. */
const SHOWCASE = { start: 'kaleidoscope' };

const savedWorld = (): string => part(SAVED_WORLD_ID).textContent;

export async function readLink(fragment: string): Promise<Arrival> {
  const { snapshotFromFragment } = await import('../../storage/link.ts');
  return { snapshot: await snapshotFromFragment(fragment) };
}

/** The world that a page was saved with. */
export async function readSavedPage(fragment: string): Promise<Arrival> {
  const { IN_A_PAGE, snapshotFromFragment } = await import('../../storage/link.ts');
  return { snapshot: await snapshotFromFragment(fragment, IN_A_PAGE) };
}

async function findArrival(store: WorldStore, hasAddress: boolean): Promise<Arrival | undefined> {
  const own = savedWorldOfTab();
  if (own && (await store.find(own).catch(() => undefined))) return store.load(own);
  if (location.hash.startsWith(LINK_PREFIX)) return readLink(location.hash);
  if (savedWorld()) return readSavedPage(savedWorld());
  if (hasAddress) return undefined;
  const [latest] = await store.list();
  return latest && store.load(latest.id);
}

async function revive(arrival: Arrival, options: LifeOptions, messages: Messages): Promise<ShownSimulation> {
  const { journal, settings } = arrival.snapshot;
  const { engine = options.engine } = settings;
  try {
    return await ShownSimulation.create(
      { engine },
      { journal, settings: settingsOf(arrival.snapshot), keepsPopulations: true },
    );
  } catch (cause) {
    if (hasCode(cause, 'too-large')) {
      const subject =
        'summary' in arrival
          ? 'The saved world is too large for this device, and stays saved'
          : "This link's world is too large for this device";
      throw tooLarge(`${subject}. ${cause.message}`, { cause });
    }
    // An engine named in the address is never replaced in silence, or at all.
    if (!hasCode(cause, 'engine-unavailable') || engine === 'auto' || engine === options.engine) throw cause;
    const snapshot = { ...arrival.snapshot, settings: { ...settings, engine: 'auto' as const } };
    const simulation = await revive({ ...arrival, snapshot }, {}, messages);
    const { engineName } = simulation.device;
    messages.notice(`${messageOf(cause)} The saved world is on the ${engineName} engine instead.`);
    return simulation;
  }
}

/** Options beside a link have the last word on its speed and its look. */
function withOptions({ snapshot }: Arrival, { speed, theme, view }: Partial<Options>): Arrival {
  const { settings } = snapshot;
  const appearance = { ...settings.appearance, ...appearanceIn({ theme, view }) };
  return { snapshot: { ...snapshot, settings: { ...settings, speed: speed ?? settings.speed, appearance } } };
}

function createNew(options: LifeOptions): Promise<ShownSimulation> {
  const isShowcase = Object.keys(options).length === 0 || undefined;
  return ShownSimulation.create(
    { paused: prefersReducedMotion(), ...(isShowcase && SHOWCASE), ...options },
    { keepsPopulations: true, isShowcase },
  );
}

/** Whatever is wrong with a save or a link, there is a world at the end of it. */
export async function openFirstWorld(messages: Messages): Promise<FirstWorld> {
  carryAcrossReloads();
  const page = parsePageOptions(Object.fromEntries(new URLSearchParams(location.search)));
  const store = new WorldStore();
  const options = optionsInQuery(location.search);
  const parsed = parseOptions(options);
  const hasOptions =
    Object.keys(options).length > 0 || page.hidesControls || page.explains || page.stop !== undefined;
  const hasAddress = hasOptions || location.hash.startsWith(LINK_PREFIX) || savedWorld() !== '';
  const finish = (world: Pick<FirstWorld, 'simulation' | 'arrival' | 'failure'>): FirstWorld => {
    if (page.stop) world.simulation.playback.change(page.stop);
    return { ...world, store, hasAddress, page };
  };
  let failure: unknown;
  try {
    const found = await findArrival(store, hasAddress);
    if (found) {
      const isLink = !('summary' in found);
      const arrival = isLink ? withOptions(found, parsed) : found;
      const simulation = await revive(arrival, options, messages);
      // A save or a link opens paused, but a display has nobody to press Play.
      const isDisplay = page.hidesControls || page.stop?.reseed;
      if (isDisplay ? !(parsed.paused ?? prefersReducedMotion()) : isLink && parsed.paused === false)
        simulation.play();
      return finish({ simulation, arrival });
    }
  } catch (error) {
    failure = error;
  }
  return finish({ simulation: await createNew(options), failure });
}
