import { serveJobs } from '../../base/worker-pool.ts';
import { summarise } from './summarise.ts';

serveJobs(summarise);
