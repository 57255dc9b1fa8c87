import type { Goal } from '../analysis/stop/stop-conditions.ts';
import type { PackedCells } from '../cells/packed-cells.ts';
import type { EngineChoice } from '../engines/open-device.ts';
import type { Pose } from '../render/camera.ts';
import type { ShownSimulation } from '../render/shown-simulation.ts';
import type { Appearance } from '../render/themes.ts';
import type { Change, Journal } from '../simulation/history/journal.ts';
import { extremesOf, MOST_COUNTS } from '../simulation/history/population-series.ts';
import { futureOf, journalOf, type Moment, populationsUpTo } from '../simulation/history/timeline.ts';
import type { Speed } from '../simulation/options.ts';
import type { Settings } from '../simulation/settings.ts';
import type { Choices } from '../simulation/start/choices.ts';
import { type StoredCells, storedCellsOf } from './stored-cells.ts';

/** A link leaves out the last three, which are the visitor's own business. */
export interface StoredSettings {
  readonly speed: Speed;
  readonly appearance: Partial<Appearance>;
  readonly chosen: Choices;
  readonly goal?: Goal;
  readonly reseed?: boolean;
  readonly engine?: EngineChoice;
}

/** A world as someone was looking at it: what a save or a link holds. */
export interface Snapshot {
  readonly journal: Journal;
  readonly settings: StoredSettings;
  readonly pose: Pose;
}

/** Saves and links are always written in this version. */
export const NEWEST_VERSION = 5;

/** How the fragment of a link to a world begins. */
export const LINK_PREFIX = '#world=';

/** A journal's cell maps and trees, in the order that they are stored. */
export function cellMapsOf({ base, changes, shortcut, future }: Journal): StoredCells[] {
  const flipsOf = (list: readonly Change[] = []): PackedCells[] => list.flatMap(({ flips }) => flips ?? []);
  return [
    storedCellsOf(base.contents),
    ...flipsOf(changes),
    storedCellsOf(shortcut?.contents),
    ...flipsOf(future?.changes),
  ].filter((cells) => cells !== undefined);
}

/** The whole timeline, so that rewinding and seed links outlive a reload, with a shortcut to the present. */
function journalToSave(moment: Moment): Journal {
  const [whole, quick] = [journalOf(moment, 'beginning'), journalOf(moment, 'checkpoint')];
  if (quick.base.contents === whole.base.contents) return whole;
  const { generation, contents } = quick.base;
  return {
    ...whole,
    shortcut: { changes: whole.changes.length - quick.changes.length, generation, contents },
  };
}

/** The shortcut of an earlier journal, if it is on the way to a later one too. */
export function shortcutShared(earlier: Journal | undefined, later: Journal): Journal['shortcut'] {
  if (!earlier?.shortcut || earlier.base.contents !== later.base.contents) return undefined;
  const { changes, generation } = earlier.shortcut;
  const hasSamePast = earlier.changes[changes - 1] === later.changes[changes - 1];
  return hasSamePast && generation <= (later.changes[changes] ?? later).generation
    ? earlier.shortcut
    : undefined;
}

/** The world must be on show, so that it has a pose. A snapshot touches no engine and copies no cells. */
export function snapshotOf(simulation: ShownSimulation, moment: Moment = simulation.moment): Snapshot {
  const { playback, appearance, chosen, engineChoice, pose } = simulation;
  const populations = extremesOf(populationsUpTo(moment.tip, moment.furthest), MOST_COUNTS / 2);
  return {
    journal: { ...journalToSave(moment), future: futureOf(moment), populations },
    settings: { ...playback.settings, appearance, chosen, engine: engineChoice },
    pose: pose!,
  };
}

export function isSameMoment(a: Journal, b: Journal): boolean {
  return a.origin === b.origin && a.generation === b.generation && a.changes.at(-1) === b.changes.at(-1);
}

/** A snapshot's settings but for the engine, which is chosen before there is a world. */
export function settingsOf({ settings, pose }: Snapshot): Settings {
  const { speed, appearance, chosen, goal, reseed } = settings;
  return { ...appearance, chosen, speed, ...(goal && { goal, reseed }), pose };
}
