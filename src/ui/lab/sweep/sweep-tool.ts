import { whileSaving } from '../../../lab/saving.ts';
import { readSweep, textOfSweep } from '../../../lab/sweep/record.ts';
import { identityOf, runCountOf, type SweepPlan, SweepTable } from '../../../lab/sweep/sweep-table.ts';
import { LifeError } from '../../../base/errors.ts';
import { formatSize } from '../../../base/geometry.ts';
import { runSweep } from '../../../lab/sweep/run-sweep.ts';
import { element } from '../../shell/dom.ts';
import { countOf } from '../../shell/wording.ts';
import { KeptWork } from '../kept-work.ts';
import type { LabHost } from '../lab-tool.ts';
import { SweepForm } from './sweep-form.ts';
import { type PickedRun, createSweepResults } from './sweep-results.ts';
import { describeRun, labelOf, LEANS_SHORT, tallyOf } from './sweep-wording.ts';
import './sweep.css';

const REDRAW_MS = 200;
/** With many points the plot is drawn less often, so that drawing takes about this share of the time. */
const DRAWING_SHARE = 0.1;
const ALL_DONE = 'All done';
const INTRODUCTION =
  'How long does a random soup live? A sweep fills many small worlds at each density, and runs each until it only repeats itself.';

export class SweepTool extends KeptWork {
  readonly #form: SweepForm;
  readonly #start = element('button.button.primary');
  readonly #reset = element('button.button', { type: 'reset' }, 'Reset');
  readonly #progress = element('progress', { ariaLabel: 'Progress', hidden: true });
  readonly #status = element('p.muted.sweep-status');
  #results: ReturnType<typeof createSweepResults> | undefined;
  #table: SweepTable | undefined;
  /** How long the table took, if it was made in one go in this tab. */
  #seconds: number | undefined;
  #redrawTimer: number | undefined;
  #redrawMs = REDRAW_MS;

  constructor(host: LabHost) {
    super(host, 'sweep');
    this.#form = new SweepForm(host.app.simulation);
    const form = element(
      'form.lab-form',
      this.startColumnOf(INTRODUCTION, [this.#start, this.#reset], this.#progress, this.#status),
      element('div.lab-fields.stack', ...this.#form.fields),
    );
    form.onsubmit = (event): void => {
      event.preventDefault();
      const plan = this.isRunning ? undefined : this.#checkForm();
      if (plan) this.#begin(plan);
    };
    this.#start.onclick = (event): void => {
      // Enter in a field presses this button too, and must not stop a sweep.
      const isFromField = event.detail === 0 && form.querySelector('input:focus') !== null;
      if (!this.isRunning || isFromField) return;
      event.preventDefault();
      this.pause();
    };
    form.oninput = (): void => this.#labelButton();
    form.onchange = (): void => void this.#checkForm();
    // The fields are reset after the event.
    form.onreset = (): void => void setTimeout(() => this.#checkForm());
    this.element.append(form, this.stage);
  }

  protected resume(): void {
    if (this.#table) this.#begin(this.#table.plan);
  }

  protected fillIn(texts: Record<string, string>): void {
    this.#form.texts = texts;
  }

  protected adopt(text: string | undefined): void {
    this.#table = this.#seconds = undefined;
    if (text !== undefined) this.#table = readSweep(text, 'The stored sweep');
  }

  /** What the form asks for, or what is wrong with it. */
  #readForm(): SweepPlan | LifeError {
    try {
      return this.#form.plan();
    } catch (error) {
      if (error instanceof LifeError) return error;
      throw error;
    }
  }

  /** Says what is wrong with the form, or else gives its plan. */
  #checkForm(): SweepPlan | undefined {
    const plan = this.#readForm();
    this.problem.textContent = plan instanceof LifeError ? plan.message : '';
    this.#labelButton();
    return plan instanceof LifeError ? undefined : plan;
  }

  /** The table on show, if it is the one that a plan fills. */
  #tableOf(plan: SweepPlan): SweepTable | undefined {
    return this.#table?.identity === identityOf(plan) ? this.#table : undefined;
  }

  #labelButton(): void {
    this.#start.disabled = this.isElsewhere;
    this.#start.textContent = this.isRunning ? 'Pause' : this.#labelFor(this.#readForm());
    this.#start.ariaDisabled = String(this.#start.textContent === ALL_DONE);
  }

  #labelFor(plan: SweepPlan | LifeError): string {
    if (plan instanceof LifeError) return 'Run';
    const table = this.#tableOf(plan);
    if (table) return table.isFinished ? ALL_DONE : 'Continue';
    return `Run ${countOf(runCountOf(plan), 'soup')}`;
  }

  /** The same plan goes on from the rows that it has. Another one puts them aside. */
  #begin(plan: SweepPlan): void {
    const { messages } = this.host.app;
    const fields = this.#form.texts;
    if (this.#tableOf(plan)?.isFinished)
      return messages.notice('These runs are all done. Change a setting to run others.');
    this.run(async (signal) => {
      if (!this.#tableOf(plan)) await this.putAside();
      const table = (this.#table ??= new SweepTable(plan));
      const began = table.rowCount === 0 ? performance.now() : undefined;
      const save = (): Promise<void> => this.#saveRecord(table, fields);
      await save();
      this.draw();
      await whileSaving(save, signal, (stop, onChange) =>
        runSweep(table, {
          signal: stop,
          onNotice: (text) => messages.notice(text),
          onRow: () => {
            onChange();
            this.#redrawTimer ??= window.setTimeout(() => this.draw(), this.#redrawMs);
          },
        }),
      );
      this.#seconds = began && (performance.now() - began) / 1000;
      if (!this.host.isShown)
        messages.notice('The sweep has finished.', {
          offer: { label: 'Show it', run: () => this.host.show() },
        });
    });
  }

  #saveRecord(table: SweepTable, fields: Record<string, string>): Promise<void> {
    const [first, ...others] = table.plan.setups;
    const title = `${tallyOf(table)}: ${labelOf(first)}${others.length > 0 ? ` and ${others.length} more` : ''}`;
    return this.save(textOfSweep(table), { title, isEmpty: table.rowCount === 0, fields });
  }

  #describe(table: SweepTable): string {
    const tally = tallyOf(table);
    if (this.isRunning) return tally;
    if (table.isFinished)
      return this.#seconds === undefined ? `${tally}.` : `${tally} in ${this.#seconds.toFixed(1)} s.`;
    return this.isElsewhere ? `${tally}, in another tab.` : `Stopped after ${tally}. ${LEANS_SHORT}`;
  }

  protected draw(): void {
    clearTimeout(this.#redrawTimer);
    this.#redrawTimer = undefined;
    const table = this.#table;
    const share = table ? table.rowCount / table.finalCount : 0;
    this.host.setActivity(this.isRunning ? `${Math.floor(100 * share)}%` : undefined);
    if (!this.host.isShown) return;
    this.#labelButton();
    this.#progress.hidden = !this.isRunning && !this.isElsewhere;
    this.#progress.value = share;
    this.#status.textContent = table ? this.#describe(table) : '';
    if (table) this.#drawResults(table);
    else this.showNoResults('Each run will be a point here.');
  }

  #drawResults(table: SweepTable): void {
    const began = performance.now();
    if (!this.#results) {
      const { messages } = this.host.app;
      this.#results = createSweepResults(table, messages, (run) => messages.attempt(() => this.#watch(run)));
    }
    if (!this.stage.contains(this.#results.element)) this.stage.replaceChildren(this.#results.element);
    this.#results.show(table);
    // The plot paints in a microtask of its own.
    queueMicrotask(() => (this.#redrawMs = Math.max(REDRAW_MS, (performance.now() - began) / DRAWING_SHARE)));
  }

  async #watch({ setup, row }: PickedRun): Promise<void> {
    const world = { rule: setup.rule.source, size: formatSize(setup.size), edges: setup.edges };
    const soup = { start: 'random', density: row.density, seed: row.seed };
    await this.host.app.simulation.start.showOff({ ...world, ...soup, paused: false });
    this.host.close();
    this.host.tellOfNewWorld(describeRun(row));
  }
}
