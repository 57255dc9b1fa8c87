const STORAGE_KEY = 'torus-life/kernels/1';

interface Notes {
  /** Which browser took the notes. A new version brings a new shader compiler, so they are taken again. */
  readonly browser: string;
  readonly facts: Record<string, string>;
}

function readNotes(): Notes {
  try {
    const notes = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}') as Partial<Notes>;
    if (notes.browser === navigator.userAgent) return { browser: notes.browser, facts: { ...notes.facts } };
  } catch {
    // Storage is off or damaged. Nothing is lost but the time to find out again.
  }
  return { browser: navigator.userAgent, facts: {} };
}

/** Shared, so that what a lost device found out reaches the next one even when storage is off. */
let notesOfVisit: Notes | undefined;

/** Remembers, between visits, which kernels were right and which was fastest on one GPU. It is only a cache. */
export class KernelVerdictCache {
  readonly #gpuName: string;
  readonly #notes = (notesOfVisit ??= readNotes());

  constructor(gpuName: string) {
    this.#gpuName = gpuName;
  }

  get(subject: string): string | undefined {
    return this.#notes.facts[`${this.#gpuName}: ${subject}`];
  }

  set(subject: string, fact: string): void {
    this.#notes.facts[`${this.#gpuName}: ${subject}`] = fact;
    try {
      const facts = { ...readNotes().facts, ...this.#notes.facts };
      localStorage.setItem(STORAGE_KEY, JSON.stringify({ ...this.#notes, facts }));
    } catch {
      // As above; the fact still holds for this visit.
    }
  }
}
