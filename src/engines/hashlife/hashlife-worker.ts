// The worker that keeps HashLife off the page's main thread.

import { serve } from '../../base/spawn.ts';
import { HashLife } from './hashlife.ts';

let engine = new HashLife();

const host = {
  call: (method: keyof HashLife, parameters: unknown[]): unknown =>
    Reflect.apply(engine[method], engine, parameters),
  /** Its memory goes with it. */
  renew: (): void => void (engine = new HashLife()),
};

export type HashLifeHost = typeof host;

serve(host);
