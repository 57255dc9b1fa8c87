import { LifeError, messageOf } from '../../base/errors.ts';

/** For a shader that has no stand-in. The device counts as lost, so that the world moves on to another engine. */
export function throwAsLost(cause: unknown): never {
  throw cause instanceof LifeError ? cause : new LifeError('device-lost', messageOf(cause), { cause });
}
