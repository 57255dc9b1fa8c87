import { checkCensusRule } from '../../analysis/census/check-rule.ts';
import { censusToCsv } from '../../analysis/census/csv.ts';
import type { Census } from '../../analysis/census/types.ts';
import { hasCode, messageOf } from '../../base/errors.ts';
import type { App } from '../shell/app.ts';
import { button, download, element, oncePerFrame } from '../shell/dom.ts';
import { SideCard } from '../shell/side-card.ts';
import { formatCount } from '../shell/wording.ts';
import { CensusTable, type Row } from './census-table.ts';
import { countOf, shareOf } from './descriptions.ts';
import type { IdentifyTool } from './identify-tool.ts';
import type { Tour } from './tour.ts';
import { trackedFromExample } from './tracked-object.ts';

function headlineOf({ generation, population, objects, unsettled }: Census): string {
  const when = `Generation ${formatCount(generation)}`;
  if (population === 0) return `${when}: nothing is alive.`;
  const total = objects.reduce((sum, { count }) => sum + count, 0);
  const rest =
    unsettled.cells > 0 ? `; ${shareOf(unsettled.cells, population)} of live cells are unsettled` : '';
  return `${when}: ${countOf(total, 'object')} of ${countOf(objects.length, 'kind')}${rest}.`;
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
  readonly #cancel = this.#button('Cancel', () => this.#app.simulation.pause());
  readonly #settle = this.#button('Settle, then count', () => this.settleAndCount());
  readonly #save = this.#button('Save CSV', () => this.#saveCsv());
  #census: Census | undefined;
  #isEdited = false;
  #work: 'settling' | 'counting' | undefined;
  /** Why there is no census. */
  #excuse = '';

  constructor(app: App, tour: Tour, tool: IdentifyTool) {
    [this.#app, this.#tour] = [app, tour];
    const identify = this.#button('Identify', () => tool.toggle());
    const showTool = (): void => void (identify.ariaPressed = String(tool.isInHand));
    app.pointer.on('tool', showTool);
    showTool();
    const content = [
      element('div', { className: 'census-status' }, this.#status, this.#refresh, this.#cancel),
      this.#progress,
      this.#table.element,
      element('footer', {}, this.#settle, identify, this.#save),
    ];
    this.card = new SideCard('Field guide', content, () => {
      this.#update();
      app.commands.refresh();
    });
    this.card.element.classList.add('field-guide');
    const updateSoon = oncePerFrame(() => this.#update());
    app.simulation.on('cells', ({ cause }) => {
      this.#isEdited ||= cause !== 'step';
      if (this.card.isOpen) updateSoon();
    });
    tour.on('end', () => this.#table.markChosen(undefined));
  }

  get #isStale(): boolean {
    return this.#isEdited || this.#census?.generation !== this.#app.simulation.generation;
  }

  /** Opening it takes a census, unless the last one is still true. */
  async toggle(): Promise<void> {
    this.card.toggle();
    if (this.card.isOpen && this.#isStale) await this.count();
  }

  count(): Promise<void> {
    return this.#run('counting', () => this.#takeCensus());
  }

  settleAndCount(): Promise<void> {
    return this.#run('settling', async () => {
      await this.#app.simulation.playback.runUntil({ settled: true }, { speed: 'max' });
      const { stoppedBy } = await this.#app.simulation.status();
      if (stoppedBy !== 'settled') return;
      this.#work = 'counting';
      this.#update();
      await this.#takeCensus();
    });
  }

  async #run(work: 'settling' | 'counting', job: () => Promise<void>): Promise<void> {
    this.card.open();
    if (this.#work) return;
    this.#work = work;
    this.#excuse = 'No census has been taken.';
    try {
      checkCensusRule(this.#app.simulation.setup.rule);
      this.#update();
      await job();
    } catch (error) {
      if (!hasCode(error, 'unsupported-rule')) throw error;
      [this.#census, this.#excuse] = [undefined, messageOf(error)];
    } finally {
      this.#work = undefined;
      this.#update();
    }
  }

  async #takeCensus(): Promise<void> {
    const { simulation } = this.#app;
    this.#census = await simulation.read.census();
    this.#isEdited = false;
    // The table must be showing, to know how many rows are in sight.
    this.#update();
    this.#table.show(this.#census, simulation.setup.rule);
  }

  async #visit(row: Row): Promise<void> {
    const { simulation, messages } = this.#app;
    const { generation, unsettled } = this.#census!;
    const { examples } = row ?? unsettled;
    const stops = examples.map((example) =>
      trackedFromExample(row, example, generation, simulation.setup.size),
    );
    const total = row?.count ?? unsettled.regions;
    const note = total > stops.length ? `${stops.length} examples, out of ${formatCount(total)}` : '';
    if (await this.#tour.visit(stops, note)) return this.#table.markChosen({ row });
    messages.notice(`Every example from generation ${formatCount(generation)} has gone.`, {
      offer: { label: 'Count again', run: () => this.count() },
    });
  }

  #saveCsv(): void {
    const census = this.#census!;
    download(`census-${census.generation}.csv`, new Blob([censusToCsv(census)], { type: 'text/csv' }));
  }

  #update(): void {
    const [census, work] = [this.#census, this.#work];
    const result = census
      ? headlineOf(census) + (this.#isStale ? ' The world has moved on.' : '')
      : this.#excuse;
    const text = work ? { settling: 'Running until it has settled…', counting: 'Counting…' }[work] : result;
    if (this.#status.textContent !== text) this.#status.textContent = text;
    this.#progress.hidden = !work;
    this.#refresh.hidden = work !== undefined || !this.#isStale;
    this.#cancel.hidden = work !== 'settling';
    this.#settle.disabled = work !== undefined;
    this.#save.disabled = !census;
    this.#table.element.hidden = !census?.population;
  }

  #button(label: string, work: () => unknown): HTMLButtonElement {
    return button(label, () => this.#app.messages.attempt(work));
  }
}
