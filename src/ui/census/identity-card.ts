import { generationNear } from '../../base/generations.ts';
import { describeIdentity } from '../../analysis/identity/wording.ts';
import type { Identity } from '../../analysis/identity/types.ts';
import { LifeError } from '../../base/errors.ts';
import { CellMap } from '../../cells/cell-map.ts';
import { identify } from '../../analysis/identity/identify.ts';
import type { Subject } from '../../analysis/identity/subject.ts';
import { formatRule } from '../editing/controls.ts';
import { selectionOf } from '../editing/selection.ts';
import type { App } from '../shell/app.ts';
import { button, element } from '../shell/dom.ts';
import { SideCard } from '../shell/side-card.ts';
import { formatCount } from '../shell/wording.ts';
import { copyRle } from './copy-object.ts';
import './identity-card.css';

/** Watch longer multiplies the generations by this, up to `LONGEST_OFFER`. */
const LONGER = 4;
const LONGEST_OFFER = 4_000_000;

/** What the selection or the world is as one pattern. It works on a copy, so the world may play on. */
export function createIdentityCard(app: App): () => Promise<void> {
  const source = element('p.muted');
  const findings = element('div', { role: 'status' });
  const reached = element('p.muted');
  const progress = element('progress', { ariaLabel: 'Share of the limit' });
  const cancel = button('Cancel', () => running?.abort());
  const again = button('Identify again', () => app.messages.attempt(identifyNow));
  const longer = button('Watch longer', () => app.messages.attempt(() => watchLonger?.()));
  const copy = button('Copy RLE', () => app.messages.attempt(copySubject));
  let identified: Subject | undefined;
  let watchLonger: (() => Promise<void>) | undefined;
  let running: AbortController | undefined;
  const body = element('div', findings, progress, reached, source);
  const footer = element('footer', cancel, again, longer, copy);
  const card = new SideCard('Whole pattern', [body, footer], () => card.isOpen || running?.abort());
  card.element.classList.add('identity-card');

  async function identifyNow(): Promise<void> {
    const { rect } = selectionOf(app);
    const subject = await app.simulation.read.subject(rect);
    identified = subject;
    const when = `at generation ${formatCount(generationNear(app.simulation.generation, subject.generation))}`;
    source.textContent = `${rect ? 'The selection' : 'The world'} ${when}, under ${formatRule(subject.rule.name)}.`;
    card.open();
    await watch(subject);
  }

  async function watch(subject: Subject, generations?: number): Promise<void> {
    running?.abort();
    const work = (running = new AbortController());
    const onProgress = (share: number, count: number): void => {
      progress.value = share;
      reached.textContent = `Watched for ${formatCount(count)} generations`;
    };
    onProgress(0, 0);
    watchLonger = undefined;
    show(element('h3', 'Looking for a period…'));
    let outcome: Node[];
    try {
      outcome = describe(await identify(subject, { generations, signal: work.signal, onProgress }), subject);
    } catch (error) {
      outcome = [element('h3', error instanceof LifeError ? error.message : `It failed: ${String(error)}`)];
    }
    if (running !== work) return;
    running = undefined;
    show(...outcome);
  }

  /** The very cells that were identified, however far the world has played on. */
  function copySubject(): Promise<void> {
    const { tiles, rule, generation } = identified!;
    const cells = new CellMap(new Map(tiles));
    return copyRle(app, { cells, rule, generation: BigInt(generation) });
  }

  function describe(identity: Identity, subject: Subject): Node[] {
    if (
      identity.kind === 'unidentified' &&
      identity.reason !== 'scatters' &&
      LONGER * identity.generations <= LONGEST_OFFER
    )
      watchLonger = () => watch(subject, LONGER * Math.max(1, identity.generations));
    const { headline, facts, method } = describeIdentity(identity);
    const rows = facts.flatMap(([name, value]) => [element('dt', name), element('dd', value)]);
    return [element('h3', headline), element('dl', ...rows), element('p.muted', method)];
  }

  function show(...result: Node[]): void {
    const hadFocus = card.element.contains(document.activeElement);
    findings.replaceChildren(...result);
    progress.hidden = reached.hidden = cancel.hidden = !running;
    again.hidden = running !== undefined;
    copy.hidden = running !== undefined || identified?.tiles.size === 0;
    longer.hidden = !watchLonger;
    // The button that had the focus may just have been hidden.
    if (hadFocus) card.element.focus();
  }
  return identifyNow;
}
