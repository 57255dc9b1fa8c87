import { JobQueue } from '../../base/tasks.ts';
import { serveJobs } from '../../base/worker-pool.ts';
import { createUnseenUniverse } from '../../world/unseen.ts';
import { fateOf, type LoneRun } from './lone-fate.ts';

const world = createUnseenUniverse();
const turns = new JobQueue();

serveJobs((run: LoneRun) => turns.run(() => fateOf(world, run)));
