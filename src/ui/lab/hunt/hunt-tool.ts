import { type HuntRecord, readRecord, recordOf } from '../../../lab/hunt/record.ts';
import type { Find, HuntFindings, SoupMoment } from '../../../lab/hunt/types.ts';
import { misuse } from '../../../base/errors.ts';
import { planHunt } from '../../../lab/hunt/hunt-plan.ts';
import { censusToResume } from '../../../lab/hunt/resume.ts';
import { type HuntProgress, runHunt } from '../../../lab/hunt/run-hunt.ts';
import type { LifeOptions } from '../../../simulation/options.ts';
import { addHighlight, closeUpOf, type Highlight } from '../../field-guide/highlight.ts';
import { button, element } from '../../shell/dom.ts';
import { countOf, formatCount } from '../../shell/wording.ts';
import { KeptWork } from '../kept-work.ts';
import type { LabHost } from '../lab-tool.ts';
import { HuntForm } from './hunt-form.ts';
import { createHuntResults } from './hunt-results.ts';

const INTRODUCTION =
  'What is the rarest thing that a soup can leave? A hunt settles soup after soup and counts what is left. It goes on in a hidden tab, and after a reload.';

/** Whether the later findings can be the earlier ones with more soups, so that their rows can stay. */
function isSameHunt(earlier: HuntFindings, later: HuntFindings): boolean {
  const isAlike = JSON.stringify(earlier.settings) === JSON.stringify(later.settings);
  return isAlike && earlier.firstSeed === later.firstSeed && earlier.nextSeed <= later.nextSeed;
}

export class HuntTool extends KeptWork {
  readonly #form = new HuntForm();
  readonly #start = button('Start', () => (this.isRunning ? this.pause() : this.#begin()), 'primary');
  readonly #startOver = button('Start over', () => this.startOver());
  readonly #status = element('p.hunt-status');
  #findings: HuntFindings | undefined;
  #results: ReturnType<typeof createHuntResults> | undefined;
  #rates: HuntProgress | undefined;
  /** The find that was last visited, until the cells change. */
  #ringed: Highlight | undefined;

  constructor(host: LabHost) {
    super(host, 'hunt');
    host.app.simulation.on('cells', () => (this.#ringed = undefined));
    addHighlight(host.app, () => this.#ringed);
    this.element.append(
      this.startColumnOf(INTRODUCTION, [this.#start, this.#startOver], this.#status),
      element('div.lab-fields.stack', ...this.#form.fields),
      this.stage,
    );
    this.element.oninput = (): string => (this.problem.textContent = '');
  }

  protected resume(): void {
    if (this.#findings) this.#begin();
  }

  protected fillIn({ seeds = '' }: Record<string, string>): void {
    this.#form.seeds = seeds;
  }

  protected adopt(text: string | undefined): void {
    const before = this.#findings;
    const results = this.#results;
    this.#findings = this.#results = undefined;
    if (text === undefined) return;
    this.#findings = readRecord(text, 'The stored hunt');
    if (before && isSameHunt(before, this.#findings)) this.#results = results;
  }

  #begin(): void {
    this.#rates = undefined;
    this.run(async (signal) => {
      const earlier = this.#findings;
      const plan = await planHunt(
        { ...(!earlier && this.#form.settings()), seed: this.#form.seedRange() },
        earlier,
      );
      const census = censusToResume(plan, earlier, 'This hunt');
      if (plan.seeds && plan.seeds.last < census.nextSeed)
        throw misuse('These seeds are all done. Raise the last one, or clear the field.');
      if (!earlier) await this.putAside();
      await this.#saveRecord(recordOf(census.findings()));
      await runHunt(plan, census, {
        signal,
        onProgress: (progress) => (this.#rates = progress),
        onSave: (record) => this.#saveRecord(record),
      });
    });
  }

  /** What is shown is what is saved, so a reload takes nothing back. */
  async #saveRecord(record: HuntRecord): Promise<void> {
    const { settings, totals } = record;
    await this.save(JSON.stringify(record), {
      title: `${countOf(totals.soups, 'soup')}: ${settings.rule}, ${settings.size.replace('x', '×')}`,
      isEmpty: record.nextSeed === record.firstSeed,
      fields: { seeds: this.#form.seeds },
    });
    this.#findings = record;
    this.draw();
  }

  protected draw(): void {
    const findings = this.#findings;
    const { isRunning, isElsewhere, hasRecord } = this;
    this.host.setActivity(isRunning ? countOf(findings?.totals.soups ?? 0, 'soup') : undefined);
    if (!this.host.isShown) return;
    this.#start.textContent = isRunning ? 'Pause' : findings ? 'Continue' : 'Start';
    this.#start.disabled = isElsewhere;
    this.#startOver.disabled = isRunning || isElsewhere || !hasRecord;
    this.#form.show(findings?.settings, isRunning || isElsewhere);
    this.#status.textContent = findings ? this.#describe(findings) : '';
    if (!findings) return this.showNoResults('What the soups leave will be counted here.');
    if (!this.#results) {
      this.#results = createHuntResults(findings, (place, noun) =>
        this.host.app.messages.attempt(() => this.#visit(place, noun)),
      );
      this.stage.replaceChildren(this.#results.element);
    }
    this.#results.show(findings);
  }

  #describe({ totals, objects, nextSeed }: HuntFindings): string {
    const rates = this.isRunning && this.#rates;
    const counts = `${countOf(totals.soups, 'soup')}, ${countOf(totals.objects, 'object')} of ${countOf(objects.length, 'kind')}.`;
    if (this.isElsewhere) return `${counts} It is running in another tab.`;
    if (!rates) return `${counts} The next seed is ${nextSeed}.`;
    return `${counts} ${rates.soupsPerSecond.toFixed(1)} soups and ${formatCount(Math.round(rates.objectsPerSecond))} objects a second.`;
  }

  /** Rebuilds a soup in the page's world, and flies to the find in it. */
  async #visit(place: SoupMoment | Find, noun: string): Promise<void> {
    const { simulation, view, motion } = this.host.app;
    const { generations: _limit, ...soup } = this.#findings!.settings;
    this.host.close();
    await simulation.start.showOff({ ...(soup as LifeOptions), seed: place.seed, paused: true });
    await simulation.seek(place.generation);
    if ('box' in place) {
      this.#ringed = { box: place.box };
      motion.flyTo(closeUpOf(view.camera, place.box));
    }
    this.host.tellOfNewWorld(`${noun}, from seed ${place.seed}.`);
  }
}
