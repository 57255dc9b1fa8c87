// What the hunt and the sweep share: results that outlive a reload, are the same in every tab, and are put aside, not
// erased, when other work begins.

import { hasCode, LifeError } from '../../base/errors.ts';
import { randomSeed } from '../../cells/soup.ts';
import { heldToolLock, isToolFree, withToolLock } from '../../storage/lab-locks.ts';
import { type Kept, type KeptTool, LabStore, type LabListing, type Shelf } from '../../storage/lab-store.ts';
import { element } from '../shell/dom.ts';
import { EarlierList } from './earlier-list.ts';
import type { LabHost, LabTool } from './lab-tool.ts';
import { noteRunning, wasRunning } from './running-flag.ts';

function formKeyOf(kept: Kept | undefined): string {
  return JSON.stringify([kept?.listing.id, kept?.listing.fields]);
}

export abstract class KeptWork implements LabTool {
  readonly element = element('div.lab-tool');
  protected readonly host: LabHost;
  /** Says why something that was asked for was not done. */
  protected readonly problem = element('p.lab-problem', { role: 'alert' });
  /** Where the results go. */
  protected readonly stage = element('div.lab-stage');
  readonly #tool: KeptTool;
  /** Says so while the browser keeps nothing. */
  readonly #warning = element('p.lab-problem', { role: 'status' });
  readonly #store: LabStore;
  readonly #earlier: EarlierList;
  /** A message on it tells the other tabs that the records have changed. */
  readonly #channel: BroadcastChannel;
  #shelf: Shelf = { open: undefined, earlier: [] };
  #running: AbortController | undefined;
  #isElsewhere = false;

  constructor(host: LabHost, tool: KeptTool) {
    this.host = host;
    this.#tool = tool;
    this.#store = new LabStore(tool, (error) => (this.#warning.textContent = error?.message ?? ''));
    this.#earlier = new EarlierList(`Earlier ${tool}s`, {
      open: (id) => this.#change(() => this.#open(id)),
      delete: (id) => this.#change(() => this.#store.delete(id)),
    });
    this.#channel = new BroadcastChannel(`torus-life-${tool}`);
    this.#channel.onmessage = (): unknown => host.isShown && this.refresh();
  }

  /** Takes the open record's text in place of the results. If that is damaged it throws, and has no results. */
  protected abstract adopt(text: string | undefined): void;
  /** Fills in the form as it was when the open record was run. */
  protected abstract fillIn(fields: LabListing['fields']): void;
  /** Goes on with the open record, which this tab was running when it was reloaded. */
  protected abstract resume(): void;
  protected abstract draw(): void;

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** Whether another tab is running the tool, and this one only follows. */
  get isElsewhere(): boolean {
    return this.#isElsewhere && !this.#running;
  }

  /** Whether a record is open, though it may be too damaged to show. */
  get hasRecord(): boolean {
    return this.#shelf.open !== undefined;
  }

  /** Loads the records, and resumes if this tab was running the tool when it was reloaded. */
  async wake(): Promise<this> {
    const isDue = wasRunning(this.#tool);
    noteRunning(this.#tool, false);
    await this.refresh();
    // A duplicate of a running tab has its flag too, but only follows it.
    if (isDue) void isToolFree(this.#tool).then((isFree) => isFree && !this.#running && this.resume());
    return this;
  }

  onShow(): void {
    this.draw();
    void this.refresh();
  }

  /** The column that starts the tool, says how it is going, and lists earlier work. */
  protected startColumnOf(introduction: string, buttons: Node[], ...status: Node[]): HTMLElement {
    return element(
      'div.lab-start.stack',
      element('p', introduction),
      element('div.row.wraps', ...buttons),
      this.problem,
      ...status,
      element('div.lab-kept', this.#warning, this.#earlier.element),
    );
  }

  protected showNoResults(caption: string): void {
    this.stage.replaceChildren(element('p.muted.lab-empty', caption));
  }

  /** Catches up with the other tabs. */
  async refresh(): Promise<void> {
    if (this.#running) return;
    await this.#attempt(async () => {
      await this.#load();
      const lock = this.#isElsewhere ? undefined : await heldToolLock(this.#tool);
      if (!lock || this.#isElsewhere) return;
      this.#isElsewhere = true;
      void lock.released.then(() => {
        this.#isElsewhere = false;
        return this.refresh();
      });
    });
  }

  /** Runs `work` on the newest records, as the only tab that does. */
  run(work: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = (this.#running = new AbortController());
    this.problem.textContent = '';
    this.#drawAll();
    void this.#attempt(async () => {
      try {
        await this.#withLock(() => work(signal));
      } finally {
        noteRunning(this.#tool, false);
        this.#running = undefined;
      }
    });
  }

  pause(): void {
    this.#running?.abort();
  }

  /** For `run`'s work. Once the work has saved, it goes on after a reload. */
  async save(text: string, about: Pick<LabListing, 'title' | 'isEmpty' | 'fields'>): Promise<void> {
    const id = this.#shelf.open?.listing.id ?? String(randomSeed());
    const listing = { ...about, id, savedAt: Date.now() };
    this.#shelf = { ...this.#shelf, open: { listing, text } };
    await this.#store.save({ listing, text });
    noteRunning(this.#tool, true);
    this.#channel.postMessage(null);
  }

  /** For `run`'s work: the open record joins the earlier ones, and the next save begins another. */
  async putAside(): Promise<void> {
    await this.#open(undefined);
    await this.#load();
  }

  /** Puts the open record aside, when the user asks for that. */
  startOver(): void {
    this.#change(async () => {
      await this.#open(undefined);
      this.#earlier.unfold();
    });
  }

  async #open(id: string | undefined): Promise<void> {
    const listing = this.#shelf.open?.listing;
    await this.#store.open(id);
    if (listing?.isEmpty && listing.id !== id) await this.#store.delete(listing.id);
  }

  #change(work: () => Promise<void>): void {
    this.problem.textContent = '';
    void this.#attempt(async () => {
      await this.#withLock(async () => {
        await work();
        await this.#load();
      });
      this.#channel.postMessage(null);
    });
  }

  #withLock(work: () => Promise<void>): Promise<void> {
    return withToolLock(this.#tool, async () => {
      await this.#load();
      await work();
    });
  }

  async #load(): Promise<void> {
    const shelf = await this.#store.load();
    const before = this.#shelf.open;
    const { open } = (this.#shelf = shelf);
    if (open && formKeyOf(open) !== formKeyOf(before)) this.fillIn(open.listing.fields);
    if (open?.text !== before?.text) this.adopt(open?.text);
  }

  async #attempt(work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (hasCode(error, 'cancelled')) return;
      if (error instanceof LifeError) this.problem.textContent = error.message;
      if (!(error instanceof LifeError) || !this.host.isShown) this.host.app.messages.error(error);
    } finally {
      this.#drawAll();
    }
  }

  #drawAll(): void {
    this.#earlier.show(this.#shelf.earlier, this.isRunning || this.isElsewhere);
    this.draw();
  }
}
