// The entry of a census worker, in a browser or a Node thread. Its first message is the port to serve.

import { expose } from 'comlink';
import { createPlotCounter } from './plot-counter.ts';

const parentPort = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort;
const parent: EventTarget = parentPort ?? globalThis;

parent.addEventListener('message', (event) =>
  expose(createPlotCounter(), (event as MessageEvent<MessagePort>).data),
);
