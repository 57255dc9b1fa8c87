// A tab holds a Web Lock on the world that it shows, so that no other tab overwrites or evicts it.

const PREFIX = 'torus-life-world-';
/** After a reload, the page before may take a moment to let go. */
const PATIENCE_MS = 500;

/** Web Locks need HTTPS or localhost. */
export function hasLocks(): boolean {
  return navigator.locks !== undefined;
}

/** Resolves with a function that lets go, or with nothing if the world is another tab's. */
export function lockWorld(id: string, isNew: boolean): Promise<(() => void) | undefined> {
  return new Promise((resolve) => {
    const options = isNew ? {} : { signal: AbortSignal.timeout(PATIENCE_MS) };
    navigator.locks
      .request(PREFIX + id, options, () => new Promise<void>((release) => resolve(release)))
      .catch(() => resolve(undefined));
  });
}

/** The ids of the worlds that are open in any tab. */
export async function lockedWorlds(): Promise<Set<string>> {
  const { held = [], pending = [] } = hasLocks() ? await navigator.locks.query() : {};
  const names = [...held, ...pending].map(({ name = '' }) => name).filter((name) => name.startsWith(PREFIX));
  return new Set(names.map((name) => name.slice(PREFIX.length)));
}
