import type { Goal } from '../analysis/stop/stop-conditions.ts';
import type { Rect, Size } from '../base/geometry.ts';
import type { Stop } from './playback/goal-watcher.ts';

/** Work that may take long enough to want a progress bar. */
export interface Task {
  readonly label: string;
  /** From 0 to 1. */
  readonly share: number;
  readonly cancel: () => void;
}

export interface CellsEvent {
  /** A `jump` is a seek, an undo or a change of setup or engine; `begin` is a new world. */
  readonly cause: 'step' | 'edit' | 'jump' | 'begin';
  /** Where the pattern is, when a world begins from one. */
  readonly box?: Rect;
  /** Its size, if that pattern was a matrix. */
  readonly matrix?: Size;
}

export interface SimulationEvents {
  /** The cells changed, and with any cause but `step` the setup may have too. */
  cells: CellsEvent;
  /** Playing, speed, appearance, the stop condition or the engine changed. */
  settings: undefined;
  stop: Stop & { readonly goal: Goal };
  /** Long work began or made progress, or (undefined) ended. */
  task: Task | undefined;
  /** Something to tell the user, though all is well. */
  notice: string;
  /** A failure with no caller to reject: in play, in drawing or in recovery. */
  error: unknown;
  dispose: undefined;
}
