import { hasCode, LifeError, misuse } from '../../base/errors.ts';
import { cancellationOf } from '../../base/tasks.ts';
import { checkClipTiles, cropClip } from '../../cells/clip.ts';
import type { Pattern } from '../../formats/pattern.ts';
import { ruleFileOf } from '../../rules/rule.ts';
import { withTwoStates } from '../../simulation/start/initial-world.ts';
import { openPattern } from '../files/open-pattern.ts';
import { handleRuleFileTrouble } from '../rule-files/rule-files.ts';
import type { App } from '../shell/app.ts';
import { countOf } from '../shell/wording.ts';
import { copyCells, COPYING, sameCopiedText } from './copied-here.ts';
import { rleOfCopy } from './copied-rle.ts';
import type { SelectionEdits } from './selection-edits.ts';
import type { Stamp } from './held-stamp.ts';

/** Copies the selection to the system's clipboard as RLE, and turns what is pasted into a ghost. */
export class Clipboard {
  readonly #app: App;
  readonly #edits: SelectionEdits;
  readonly #float: (stamp: Stamp) => Promise<void>;
  /** What was last copied here. It keeps its blank margins, and serves where the system's clipboard is barred. */
  #own: { text: string; stamp: Stamp; isShared: boolean } | undefined;

  constructor(app: App, edits: SelectionEdits, float: (stamp: Stamp) => Promise<void>) {
    this.#app = app;
    this.#edits = edits;
    this.#float = float;
  }

  async copy(how: 'copy' | 'cut'): Promise<void> {
    const isShared = await copyCells(this.#takeText(how));
    this.#own!.isShared = isShared;
    const cells = countOf(this.#own!.stamp.clip.cells.population(), 'cell');
    const text = isShared
      ? `${how === 'cut' ? 'Cut' : 'Copied'} ${cells}, as RLE.`
      : `The browser refused the clipboard, so the ${cells} can be pasted only in this page.`;
    this.#app.messages.notice(text, { cause: COPYING });
  }

  /** For the button. A key's paste brings its text with it, and needs no permission. */
  async paste(): Promise<void> {
    let text: string;
    try {
      text = await navigator.clipboard.readText();
    } catch {
      if (this.#own) return this.#float(this.#own.stamp);
      throw misuse('The browser would not let the page read the clipboard. Press Ctrl+V instead.');
    }
    await this.take(text);
  }

  async take(source: Blob | string, cellsAlone = false): Promise<void> {
    const { messages } = this.#app;
    if (this.#own && !cellsAlone && typeof source === 'string') {
      const { text, stamp, isShared } = this.#own;
      if (sameCopiedText(source, text) || (!isShared && source === '')) return this.#float(stamp);
    }
    if (source === '') return messages.notice('The clipboard is empty.');
    try {
      const { readPattern } = await import('../../formats/read.ts');
      // The marked cells of a History rule are kept only if the world's rule is a table, with states for them.
      const dropsMarks = this.#app.simulation.setup.rule.kind !== 'tree';
      const pattern = await readPattern(source, { nameAfterFile: true, ignoreRule: cellsAlone, dropsMarks });
      await this.#floatPattern(cellsAlone ? withTwoStates(pattern) : pattern);
    } catch (error) {
      const own = this.#own;
      const withoutRule = { label: 'Paste the cells alone', run: () => this.take(source, true) };
      if (await handleRuleFileTrouble(this.#app, error, () => this.take(source), withoutRule)) return;
      if (hasCode(error, 'unsupported-rule') || hasCode(error, 'invalid-rule')) {
        messages.error(error, { offer: withoutRule });
      } else if (hasCode(error, 'too-large')) {
        messages.error(error, {
          offer: { label: 'Open as a new world', run: () => openPattern(this.#app, source) },
        });
      } else if (own && !own.isShared) await this.#float(own.stamp);
      else throw error;
    }
  }

  async #takeText(how: 'copy' | 'cut'): Promise<string> {
    const { simulation, messages } = this.#app;
    const { clip, generation } = await this.#edits.take(how);
    if (clip.cells.population() === 0) {
      messages.notice('The selection is empty, so nothing was copied.', { cause: COPYING });
      throw cancellationOf();
    }
    const { rule } = simulation.setup;
    const text = await rleOfCopy({ cells: clip.cells, rule, generation });
    this.#own = {
      text,
      stamp: { name: 'Clipboard', clip, rule: rule.name, ruleFile: ruleFileOf(rule), generation },
      isShared: true,
    };
    return text;
  }

  async #floatPattern({ cells, rule, ruleFile, generation, info, warnings }: Pattern): Promise<void> {
    checkClipTiles(cells.tiles.size);
    const bounds = cells.bounds();
    if (!bounds) throw new LifeError('invalid-pattern', 'The pasted pattern has no live cells.');
    await this.#float({
      name: info.name ?? 'Clipboard',
      clip: await cropClip(cells, bounds),
      rule,
      ruleFile,
      generation,
    });
    for (const warning of warnings) this.#app.messages.notice(warning);
  }
}
