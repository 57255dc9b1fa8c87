import { hasCode, LifeError } from '../../base/errors.ts';
import { checkClipTiles, cropClip } from '../../cells/clip.ts';
import type { Pattern } from '../../formats/pattern.ts';
import { withTwoStates } from '../../simulation/start/initial-world.ts';
import { openPattern } from '../files/open-pattern.ts';
import type { App } from '../shell/app.ts';
import { isTyping } from '../shell/dom.ts';
import { formatCount } from '../shell/wording.ts';
import type { SelectionEdits } from './selection-edits.ts';
import type { Stamp } from './stamp-tool.ts';

/** Copies the selection to the system's clipboard as RLE, and turns what is pasted into a ghost. */
export class Clipboard {
  readonly #app: App;
  readonly #edits: SelectionEdits;
  readonly #float: (stamp: Stamp) => Promise<void>;
  /** What was last copied here. It keeps its blank margins, and serves where the system's clipboard is barred. */
  #own: { text: string; stamp: Stamp; isShared: boolean } | undefined;

  constructor(
    app: App,
    edits: SelectionEdits,
    float: (stamp: Stamp) => Promise<void>,
    isEditing: () => boolean,
  ) {
    this.#app = app;
    this.#edits = edits;
    this.#float = float;
    const onPaste = (event: ClipboardEvent): void => {
      const source = event.clipboardData?.files[0] ?? event.clipboardData?.getData('text/plain') ?? '';
      if (isTyping(event) || !(isEditing() || this.#isOwn(source))) return;
      event.preventDefault();
      app.messages.attempt(() => this.#take(source));
    };
    // In the capture phase, to come before the listener that opens a paste as a new world.
    addEventListener('paste', onPaste, true);
  }

  async copy(andClear: boolean): Promise<void> {
    const { simulation, messages } = this.#app;
    const clip = await this.#edits.read(andClear);
    const population = clip.cells.population();
    if (population === 0) return messages.notice('The selection is empty, so nothing was copied.');
    const rule = simulation.setup.rule.name;
    const { patternToText } = await import('../../formats/write.ts');
    const blank = {
      origin: { x: 0, y: 0 },
      positioned: false,
      generation: 0,
      info: { comments: [] },
      warnings: [],
    };
    const text = await patternToText({ ...blank, cells: clip.cells, extent: clip.size, rule }, 'rle');
    const own = { text, stamp: { name: 'Clipboard', clip, rule }, isShared: true };
    this.#own = own;
    const cells = `${formatCount(population)} ${population === 1 ? 'cell' : 'cells'}`;
    try {
      await navigator.clipboard.writeText(text);
      messages.notice(`${andClear ? 'Cut' : 'Copied'} ${cells}, as RLE.`);
    } catch {
      own.isShared = false;
      messages.notice(`The browser refused the clipboard, so the ${cells} can be pasted only in this page.`);
    }
  }

  /** For the button. A key's paste brings its text with it, and needs no permission. */
  async paste(): Promise<void> {
    let text: string;
    try {
      text = await navigator.clipboard.readText();
    } catch {
      if (this.#own) return this.#float(this.#own.stamp);
      throw new LifeError(
        'invalid-option',
        'The browser would not let the page read the clipboard. Press Ctrl+V instead.',
      );
    }
    await this.#take(text);
  }

  #isOwn(source: Blob | string): boolean {
    // Windows changes the line ends.
    return typeof source === 'string' && source.replaceAll('\r', '').trim() === this.#own?.text.trim();
  }

  async #take(source: Blob | string, cellsAlone = false): Promise<void> {
    const { messages } = this.#app;
    if (this.#own && !cellsAlone && (this.#isOwn(source) || (!this.#own.isShared && source === ''))) {
      return this.#float(this.#own.stamp);
    }
    if (source === '') return messages.notice('The clipboard is empty.');
    try {
      const { readPattern } = await import('../../formats/read.ts');
      const pattern = await readPattern(source, { ignoreRule: cellsAlone });
      await this.#floatPattern(cellsAlone ? withTwoStates(pattern) : pattern);
    } catch (error) {
      const own = this.#own;
      if (hasCode(error, 'unsupported-rule') || hasCode(error, 'invalid-rule')) {
        messages.error(error, {
          offer: { label: 'Paste the cells alone', run: () => this.#take(source, true) },
        });
      } else if (hasCode(error, 'too-large')) {
        messages.error(error, {
          offer: { label: 'Open as a new world', run: () => openPattern(this.#app, source) },
        });
      } else if (own && !own.isShared) await this.#float(own.stamp);
      else throw error;
    }
  }

  async #floatPattern({ cells, rule, info, warnings }: Pattern): Promise<void> {
    checkClipTiles(cells.tiles.size);
    const bounds = cells.bounds();
    if (!bounds) throw new LifeError('invalid-pattern', 'The pasted pattern has no live cells.');
    await this.#float({ name: info.name ?? 'Clipboard', clip: await cropClip(cells, bounds), rule });
    for (const warning of warnings) this.#app.messages.notice(warning);
  }
}
