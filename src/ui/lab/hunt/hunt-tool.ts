import { type HuntRecord, readRecord, recordOf } from '../../../lab/hunt/record.ts';
import type { HuntFindings, HuntSettings } from '../../../lab/hunt/types.ts';
import { misuse } from '../../../base/errors.ts';
import { planHunt } from '../../../lab/hunt/hunt-plan.ts';
import { censusToResume } from '../../../lab/hunt/resume.ts';
import { type HuntProgress, runHunt } from '../../../lab/hunt/run-hunt.ts';
import { button, element } from '../../shell/dom.ts';
import { countOf } from '../../shell/wording.ts';
import { KeptWork } from '../kept-work.ts';
import type { LabHost } from '../lab-tool.ts';
import { HuntForm } from './hunt-form.ts';
import { createHuntResults, type HuntResults } from './hunt-results.ts';
import { Visits } from './visits.ts';

const INTRODUCTION =
  'What is the rarest thing that a soup can leave? A hunt counts what soup after soup leaves. Click a find to watch it form.';

function soupsOf(settings: HuntSettings): string {
  return 'root' in settings ? `${settings.symmetry}, root ${settings.root}` : settings.size.replace('x', '×');
}

/** Whether the later findings can be the earlier ones with more soups, so that their rows can stay. */
function isSameHunt(earlier: HuntFindings, later: HuntFindings): boolean {
  const isAlike = JSON.stringify(earlier.settings) === JSON.stringify(later.settings);
  return isAlike && earlier.firstSeed === later.firstSeed && earlier.nextSeed <= later.nextSeed;
}

export class HuntTool extends KeptWork {
  readonly #form = new HuntForm();
  readonly #start = button('Start', () => (this.isRunning ? this.pause() : this.#begin()), 'primary');
  readonly #startOver = button('Start over', () => this.startOver());
  readonly #status = element('p.hunt-status.muted');
  readonly #visits: Visits;
  #record: HuntRecord | undefined;
  #results: HuntResults | undefined;
  #progress: HuntProgress | undefined;

  constructor(host: LabHost) {
    super(host, 'hunt');
    this.#visits = new Visits(host);
    this.element.append(
      this.startColumnOf(INTRODUCTION, [this.#start, this.#startOver], this.#status),
      this.#form.element,
      this.stage,
    );
    this.element.oninput = (): string => (this.problem.textContent = '');
  }

  start(): void {
    if (!this.isRunning && !this.isElsewhere) this.#begin();
  }

  protected resume(): void {
    if (this.#record) this.#begin();
  }

  protected fillIn(fields: Record<string, string>): void {
    this.#form.extent = fields;
  }

  protected adopt(text: string | undefined): void {
    const before = { record: this.#record, results: this.#results };
    this.#record = this.#results = this.#progress = undefined;
    if (text === undefined) return;
    this.#record = readRecord(text, 'The stored hunt');
    if (before.record && isSameHunt(before.record, this.#record)) this.#results = before.results;
  }

  #begin(): void {
    this.run(async (signal) => {
      const earlier = this.#record;
      const plan = await planHunt(this.#form.options(earlier?.settings), earlier);
      const census = censusToResume(plan, earlier, 'This hunt');
      const end = 'root' in plan.settings ? 'the number of soups' : 'the last seed';
      if (plan.seeds && plan.seeds.last < census.nextSeed)
        throw misuse(`These soups are all done. Raise ${end}, or clear the field.`);
      if (!earlier) await this.putAside();
      await this.#saveRecord(recordOf(census.findings()));
      await runHunt(plan, census, {
        signal,
        onProgress: (progress) => (this.#progress = progress),
        onSave: (record) => this.#saveRecord(record),
        onNotice: (message) => this.host.app.messages.notice(message),
      });
    });
  }

  /** What is shown is what is saved, so a reload takes nothing back. */
  async #saveRecord(record: HuntRecord): Promise<void> {
    const { settings, totals } = record;
    await this.save(JSON.stringify(record), {
      title: `${countOf(totals.soups, 'soup')}: ${settings.rule}, ${soupsOf(settings)}`,
      isEmpty: record.nextSeed === record.firstSeed,
      fields: this.#form.extent,
    });
    this.#record = record;
    this.draw();
  }

  protected draw(): void {
    const record = this.#record;
    const { isRunning, isElsewhere, hasRecord } = this;
    this.host.setActivity(isRunning ? countOf(record?.totals.soups ?? 0, 'soup') : undefined);
    if (!this.host.isShown) return;
    this.#start.textContent = isRunning ? 'Pause' : record ? 'Continue' : 'Start';
    this.#start.disabled = isElsewhere;
    this.#startOver.disabled = isRunning || isElsewhere || !hasRecord;
    this.#form.show(record?.settings, isRunning || isElsewhere);
    this.#status.textContent = record ? this.#describe(record) : '';
    if (!record) return this.showNoResults('What the soups leave will be counted here.');
    if (!this.#results) {
      this.#results = createHuntResults(record, (to) =>
        this.host.app.messages.attempt(() => this.#visits.go(record.settings, to)),
      );
      this.stage.replaceChildren(this.#results.element);
    }
    this.#results.show(record, this.#progress);
  }

  #describe({ settings, nextSeed }: HuntFindings): string {
    if (this.isElsewhere) return 'It is running in another tab.';
    if (this.isRunning) return 'It goes on in a hidden tab, and after a reload.';
    return 'root' in settings
      ? `Stopped after ${countOf(nextSeed, 'soup')}.`
      : `The next seed is ${nextSeed}.`;
  }
}
