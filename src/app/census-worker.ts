// The entry of a census worker, in a browser or a Node thread. Its first message is the port to serve.

import { expose } from 'comlink';
import { createSurveyor } from '../analysis/census/surveyor.ts';

const parentPort = globalThis.process?.getBuiltinModule?.('node:worker_threads').parentPort;
const parent: EventTarget = parentPort ?? globalThis;

parent.addEventListener('message', (event) =>
  expose(createSurveyor(), (event as MessageEvent<MessagePort>).data),
);
