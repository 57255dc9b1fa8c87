import { censusToCsv } from '../../analysis/census/csv.ts';
import type { Census } from '../../analysis/census/types.ts';
import { hasCode } from '../../base/errors.ts';
import { tickOf } from '../../base/generations.ts';
import { type Rule, sameRule } from '../../rules/rule.ts';
import type { Origin } from '../../simulation/history/journal.ts';
import type { App } from '../shell/app.ts';
import { button, download, element, oncePerFrame, showText } from '../shell/dom.ts';
import { SideCard } from '../shell/side-card.ts';
import { formatCount } from '../shell/wording.ts';
import { CensusTable, type Row } from './census-table.ts';
import { headlineOf, refusalOf } from './descriptions.ts';
import type { IdentifyTool } from './identify-tool.ts';
import { OBJECT_GONE, type Tour } from './tour.ts';
import { trackedFromExample } from './tracked-object.ts';

const WORK_TEXTS = {
  settling: 'Running until it has settled…',
  counting: 'Counting…',
  searching: 'Looking for an example that is still there…',
};

/** Something that the card is waiting for. */
interface AwaitedWork {
  kind: keyof typeof WORK_TEXTS;
  readonly cancel: () => void;
}

/** A census, and what was true of the world when it was taken. */
interface TakenCensus {
  readonly census: Census;
  /** Exact, where the census's own is rounded past 2⁵³. */
  readonly generation: bigint;
  readonly origin: Origin;
  readonly rule: Rule;
  readonly stableSince?: number;
}

/** The latest census, and the buttons that take another. */
export class CensusCard {
  readonly card: SideCard;
  readonly #app: App;
  readonly #tour: Tour;
  readonly #table = new CensusTable((row) => this.#app.messages.attempt(() => this.#visit(row)));
  readonly #status = element('span', { role: 'status' });
  readonly #progress = element('progress', { ariaLabel: 'Working' });
  readonly #refresh = this.#button('Refresh', () => this.count());
  readonly #cancel = this.#button('Cancel', () => (this.#work ?? this.#search)?.cancel());
  readonly #settle = this.#button('Settle, then count', () => this.settleAndCount());
  readonly #save = this.#button('Save CSV', () => this.#saveCsv());
  readonly #offer = element(
    'p.identity-offer.row.small.muted',
    element('span', 'A long period, a gun or a puffer?'),
  );
  #counted: TakenCensus | undefined;
  #isEdited = false;
  #refusal: string | undefined;
  /** Why the last try was refused, until there is another or the world is changed. */
  #excess: string | undefined;
  #work: AwaitedWork | undefined;
  #search: AwaitedWork | undefined;

  constructor(app: App, tour: Tour, tool: IdentifyTool, identifyWhole: () => void) {
    [this.#app, this.#tour] = [app, tour];
    const { simulation, messages } = app;
    this.#offer.append(button('Identify the whole', identifyWhole));
    const identify = this.#button('Identify', () => tool.toggle());
    const showTool = (): void => void (identify.ariaPressed = String(tool.isInHand));
    app.pointer.on('tool', showTool);
    showTool();
    const content = [
      element('div.census-status.row.small', this.#status, this.#refresh, this.#cancel),
      this.#progress,
      this.#offer,
      this.#table.element,
      element('footer', this.#settle, identify, this.#save),
    ];
    this.card = new SideCard('Census', content, () => {
      this.#update();
      app.commands.refresh();
    });
    this.card.element.classList.add('census-card');
    this.#refusal = refusalOf(simulation.setup);
    const updateSoon = oncePerFrame(() => this.#update());
    simulation.on('replace', () => messages.withdraw(OBJECT_GONE));
    simulation.on('cells', ({ cause, setupBefore }) => {
      this.#isEdited ||= cause !== 'step';
      if (cause !== 'step') this.#excess = undefined;
      if (setupBefore !== simulation.setup) this.#refusal = refusalOf(simulation.setup);
      if (this.card.isOpen) updateSoon();
    });
    tour.on('end', () => this.#table.markChosen(undefined));
  }

  get #isStale(): boolean {
    return this.#isEdited || this.#counted?.generation !== this.#app.simulation.generation;
  }

  /** On a small screen, an open card stands aside while an object is shown. */
  get #isInSight(): boolean {
    return this.card.isOpen && this.card.element.checkVisibility({ visibilityProperty: true });
  }

  /** Opening it takes a census, unless the last one is still true. */
  async toggle(): Promise<void> {
    if (this.#isInSight) return this.card.close();
    this.#bringIntoSight();
    if (this.#isStale) await this.count();
  }

  count(): Promise<void> {
    return this.#run('counting', (signal) => this.#takeCensus(signal));
  }

  settleAndCount(): Promise<void> {
    return this.#run('settling', async (signal) => {
      await this.#app.simulation.playback.runUntil({ settled: true }, { speed: 'max', signal });
      const { stoppedBy } = await this.#app.simulation.status();
      if (stoppedBy !== 'settled') return;
      this.#work!.kind = 'counting';
      this.#update();
      await this.#takeCensus(signal);
    });
  }

  #bringIntoSight(): void {
    this.card.open();
    if (!this.#isInSight) this.#tour.end();
  }

  async #run(kind: AwaitedWork['kind'], job: (signal: AbortSignal) => Promise<void>): Promise<void> {
    this.#bringIntoSight();
    if (this.#work || this.#refusal) return;
    this.#excess = undefined;
    const cancelling = new AbortController();
    this.#work = { kind, cancel: () => cancelling.abort() };
    try {
      this.#update();
      await job(cancelling.signal);
    } catch (error) {
      if (hasCode(error, 'too-large')) this.#excess = error.message;
      // The rule has changed meanwhile, and the card already says that it can have no census.
      else if (!hasCode(error, 'unsupported-rule') && !cancelling.signal.aborted) throw error;
    } finally {
      this.#work = undefined;
      this.#update();
    }
  }

  async #takeCensus(signal: AbortSignal): Promise<void> {
    const { simulation, messages } = this.#app;
    // The status is next in the queue, so it is of the census's generation even in play.
    const [census, { exact }] = await Promise.all([simulation.read.census(signal), simulation.status()]);
    const { origin, setup, playback } = simulation;
    const { stableSince } = playback.findings;
    this.#counted = { census, generation: BigInt(exact.generation), origin, rule: setup.rule, stableSince };
    this.#isEdited = false;
    messages.withdraw(OBJECT_GONE);
    // The table must be showing, to know how many rows are in sight.
    this.#update();
    this.#table.show(census, setup.rule);
  }

  async #visit(row: Row): Promise<void> {
    const { simulation, messages } = this.#app;
    const { census, generation, origin, rule } = this.#counted!;
    const { unsettled } = census;
    const options = { cause: OBJECT_GONE, offer: { label: 'Count again', run: () => this.count() } };
    if (origin !== simulation.origin || !sameRule(rule, simulation.setup.rule))
      return messages.notice('This census is of another world, or of another rule.', options);
    const { examples } = row ?? unsettled;
    const stops = examples.map((example) => ({
      ...trackedFromExample(row, example, tickOf(generation)),
      isStill: !row && unsettled.still,
    }));
    const total = row?.count ?? unsettled.regions;
    const note = total > stops.length ? `${stops.length} examples, out of ${formatCount(total)}` : '';
    if (await this.#searching(this.#tour.visit(stops, note)))
      return this.#table.markChosen(this.#tour.stop && { row });
    messages.notice(`Every example from generation ${formatCount(generation)} has gone.`, options);
  }

  /** In a census that is still true the first example is there, so only a stale one has a search to show. */
  async #searching<T>(result: Promise<T>): Promise<T> {
    const search: AwaitedWork = { kind: 'searching', cancel: () => this.#tour.end() };
    this.#search = this.#isStale ? search : undefined;
    this.#update();
    try {
      return await result;
    } finally {
      if (this.#search === search) this.#search = undefined;
      this.#update();
    }
  }

  #saveCsv(): void {
    const { census, generation } = this.#counted!;
    download(`census-${generation}.csv`, new Blob([censusToCsv(census)], { type: 'text/csv' }));
  }

  #update(): void {
    const refusal = this.#refusal ?? this.#excess;
    const counted = refusal ? undefined : this.#counted;
    const census = counted && { ...counted.census, generation: counted.generation };
    const work = this.#work ?? this.#search;
    const result = census
      ? headlineOf(census, counted.stableSince) + (this.#isStale ? ' The world has moved on.' : '')
      : (refusal ?? 'No census has been taken.');
    showText(this.#status, work ? WORK_TEXTS[work.kind] : result);
    this.#progress.hidden = this.#cancel.hidden = !work;
    this.#refresh.hidden =
      work !== undefined || this.#refusal !== undefined || !(this.#isStale || this.#excess);
    this.#settle.disabled = this.#work !== undefined || this.#refusal !== undefined;
    this.#offer.hidden = !this.#refusal && !census?.unsettled.cells;
    this.#save.disabled = !census;
    this.#table.element.hidden = !census?.population;
  }

  #button(label: string, work: () => unknown): HTMLButtonElement {
    return button(label, () => this.#app.messages.attempt(work));
  }
}
