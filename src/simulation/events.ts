import type { Goal, StopReason } from '../analysis/stop/stop-conditions.ts';
import type { Rect } from '../base/geometry.ts';
import type { WorldSetup } from '../world/universe.ts';
import type { Moment } from './history/timeline.ts';

/** Work that may take long enough to want a progress bar. */
export interface Task {
  readonly label: string;
  /** From 0 to 1. */
  readonly share: number;
  /** Ends it, and drops any steps and new worlds that were waiting behind it. */
  readonly cancel: () => void;
}

export interface CellsEvent {
  /**
   * A `jump` is a seek, an undo or a change of setup or engine, and `begin` is a new world. A step that replays any
   * change on its way is an `edit`.
   */
  readonly cause: 'step' | 'edit' | 'jump' | 'begin';
  /** The setup at the event before. It is the very same object unless size, rule or edges have changed. */
  readonly setupBefore: WorldSetup;
  /** The world is only on its way somewhere, and another event will follow. */
  readonly isPreview?: boolean;
  /** Where the pattern is, when a world begins from one. */
  readonly box?: Rect;
}

export interface ReplaceEvent {
  /** The old world, as it was left. The settings are still its own. */
  readonly left: Moment;
  /** A `reseed` is the one replacement that nobody asked for. */
  readonly by: 'request' | 'reseed' | 'undo';
}

/** A stop condition that has been met. */
export interface Stop {
  readonly reason: StopReason;
  readonly generation: bigint;
  readonly period?: number;
  /** See `Status`. */
  readonly stableSince?: number;
}

export interface SimulationEvents {
  cells: CellsEvent;
  /** Another world has taken this one's place. It comes just before the `cells` event that shows the new one. */
  replace: ReplaceEvent;
  /** Life has reached a seam that is being watched. At `generation`, nothing had yet crossed. */
  seam: { readonly generation: bigint };
  /** Which of them changed. The last two come only from a `ShownSimulation`. */
  settings: 'playing' | 'playback' | 'engine' | 'appearance' | 'pose';
  stop: Stop & { readonly goal: Goal };
  /** Long work began or made progress, or (undefined) ended. */
  task: Task | undefined;
  /** A move through time was cancelled, and left the world neither where it was nor where it was going. */
  interrupted: { readonly generation: bigint; readonly target: bigint };
  /** Something to tell the user, though all is well. */
  notice: string;
  /** A failure with no caller to reject: in play or in recovery. */
  error: unknown;
  dispose: undefined;
}
