import { serveJobs } from '../../../base/worker-pool.ts';
import { createSmallSoupRunner } from './small-soup-runner.ts';

serveJobs(createSmallSoupRunner());
