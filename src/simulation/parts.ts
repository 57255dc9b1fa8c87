import type { Audience } from '../base/audience.ts';
import type { Clock } from '../base/clock.ts';
import type { SharedEmitter } from '../base/emitter.ts';
import type { WorkingEngine } from '../world/switching/switching-universe.ts';
import type { Universe } from '../world/universe.ts';
import type { Announce } from './announcer.ts';
import type { SimulationEvents } from './events.ts';
import type { History } from './history/history.ts';
import type { Scheduler } from './scheduler.ts';

/** What the classes that make up one simulation share. Each names those that it needs, with `Parts`. */
interface SimulationParts {
  readonly world: Universe;
  readonly history: History;
  readonly scheduler: Scheduler;
  readonly announce: Announce;
  readonly events: SharedEmitter<SimulationEvents>;
  readonly clock: Clock;
  readonly audience: Audience;
}

export type Parts<Name extends keyof SimulationParts> = Pick<SimulationParts, Name>;

/** For the classes that must also know which engine has the world. */
export interface KnownEngine {
  readonly world: { readonly engine: WorkingEngine };
}
