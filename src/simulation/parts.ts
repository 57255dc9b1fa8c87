import type { Audience } from '../base/audience.ts';
import type { Clock } from '../base/clock.ts';
import type { SharedEmitter } from '../base/emitter.ts';
import type { Announcer } from './announcer.ts';
import type { SimulationEvents } from './events.ts';
import type { History } from './history/history.ts';
import type { Scheduler } from './scheduler.ts';
import type { World } from './world.ts';

/** What the classes that make up one simulation share. Nothing outside this folder is given it. */
export interface SimulationParts {
  readonly world: World;
  readonly history: History;
  readonly scheduler: Scheduler;
  readonly announcer: Announcer;
  readonly events: SharedEmitter<SimulationEvents>;
  readonly clock: Clock;
  readonly audience: Audience;
}
