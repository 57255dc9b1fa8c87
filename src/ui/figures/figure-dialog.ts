// The preview is the figure itself. Each change makes the file anew, and saving hands over the one that is on show.

import { LifeError, messageOf } from '../../base/errors.ts';
import { formatLargeSize } from '../../base/large-numbers.ts';
import { JobQueue, type TaskControl, throwIfCancelled } from '../../base/tasks.ts';
import type { Album } from '../../figures/album.ts';
import { writeFigure } from '../../figures/figure.ts';
import { albumOf } from '../../figures/visit.ts';
import { fileNameFor } from '../../formats/file-name.ts';
import type { App } from '../shell/app.ts';
import { button, download, element, showDialog } from '../shell/dom.ts';
import { countOf, formatBytes, formatCount } from '../shell/wording.ts';
import '../clips/clips.css';
import { type FigureChoices, FigureForm } from './figure-form.ts';

/** Half a typed number is not worth a figure. */
const TYPING_PAUSE_MS = 200;
/** A larger SVG would stall the page as it was drawn, so its PNG is shown instead. */
const LARGEST_SVG_SHOWN = 1e6;

interface Figure {
  readonly name: string;
  readonly file: Blob;
  readonly picture: Blob;
  readonly description: string;
}

let rememberedForm: FigureForm | undefined;
const drawing = new JobQueue();

/** Makes the figures of one dialog. A change of style alone needs no new visit to the generations. */
class FigureMaker {
  readonly #app: App;
  #kept: { readonly key: string; readonly album: Album } | undefined;

  constructor(app: App) {
    this.#app = app;
  }

  forgetWorld(): void {
    this.#kept = undefined;
  }

  async make(choices: FigureChoices, control: TaskControl): Promise<Figure> {
    const { generations, style } = choices;
    const album = await this.#albumFor(choices, control);
    const file = await writeFigure(album, style, control);
    const isHeavy = style.format === 'svg' && file.size > LARGEST_SVG_SHOWN;
    const picture = isHeavy ? await writeFigure(album, { ...style, format: 'png' }, control) : file;
    const { width, height } = album.layOut(style);
    const boards = countOf(generations.length, style.format === 'gif' ? 'frame' : 'board');
    const size = `${formatCount(width)} × ${formatCount(height)} pixels, ${formatBytes(file.size)}`;
    const stem = fileNameFor(this.#app.simulation.origin.info.name, generations[0]);
    const last = generations.length > 1 ? fileNameFor('to', generations.at(-1)!) : 'figure';
    const description = `${boards} of ${formatLargeSize(album.area)}: ${size}.`;
    return { name: `${stem}-${last}.${style.format}`, file, picture, description };
  }

  async #albumFor({ generations, framing, style }: FigureChoices, control: TaskControl): Promise<Album> {
    const { simulation, view } = this.#app;
    const key = JSON.stringify([generations.join(), framing]);
    if (this.#kept?.key === key) return this.#kept.album;
    this.#kept = undefined;
    // The page must not show the generations that are only visited.
    const resumeView = view.suspend();
    const album = await albumOf(simulation, generations, framing, style, control).finally(resumeView);
    this.#kept = { key, album };
    return album;
  }
}

export function showFigureDialog(app: App): void {
  const { simulation, messages } = app;
  const form = (rememberedForm ??= new FigureForm());
  if (form.element.closest('dialog[open]')) return;
  const maker = new FigureMaker(app);
  const preview = element('img', { alt: 'Preview', hidden: true });
  // Cells stay sharp when a small figure is enlarged, but would be lost if a large one were shrunk that way.
  preview.onload = (): void =>
    void preview.classList.toggle(
      'enlarged',
      preview.naturalWidth < preview.width && preview.naturalHeight < preview.height,
    );
  const note = element('p.clip-note.muted', { role: 'status' });
  const bar = element('progress', { ariaLabel: 'Progress' });
  const save = button('Save the figure', () => messages.attempt(saveFigure), 'primary');
  let work = new AbortController();
  let made: Promise<Figure | undefined>;
  let skipPause = (): void => undefined;
  let shownMoment = simulation.moment;
  const dialog = showDialog(
    'Make a figure',
    element('div.clip-preview', preview),
    form.element,
    element('footer', note, element('div.actions', element('div', bar), save)),
  );
  dialog.classList.add('clip-dialog', 'figure-dialog');
  const wasPlaying = simulation.playing;
  simulation.pause();
  // A program or the joystick can still change the world. A visit ends with this event too, but where it began.
  const stopListening = simulation.on('cells', () => {
    const { tip, generation } = simulation.moment;
    if (tip === shownMoment.tip && generation === shownMoment.generation) return;
    shownMoment = simulation.moment;
    void drawing.run(() => maker.forgetWorld());
    remake();
  });
  dialog.addEventListener('close', () => {
    stopListening();
    work.abort();
    URL.revokeObjectURL(preview.src);
    if (wasPlaying) simulation.play();
  });
  // A step may still be under way, and the generation to offer is the one at which it ends.
  form.element.disabled = true;
  form.onChange = remake;
  made = simulation.idle().then(() => {
    form.element.disabled = false;
    if (!dialog.open) return undefined;
    form.turnTo(app);
    skipPause();
    return made;
  });
  save.focus();

  function remake(): void {
    work.abort();
    work = new AbortController();
    const { signal } = work;
    const onProgress = (share: number): void => void (bar.value = share);
    dialog.ariaBusy = 'true';
    save.disabled = bar.hidden = false;
    bar.removeAttribute('value');
    made = new Promise<void>((resolve) => {
      skipPause = resolve;
      setTimeout(resolve, TYPING_PAUSE_MS);
    })
      .then(() =>
        drawing.run(async () => {
          throwIfCancelled(signal);
          const figure = await maker.make(form.read(), { signal, onProgress });
          throwIfCancelled(signal);
          show(figure, figure.description);
          return figure;
        }),
      )
      .catch((error: unknown) => {
        if (signal.aborted) return undefined;
        if (!(error instanceof LifeError)) messages.error(error);
        show(undefined, messageOf(error));
        return undefined;
      });
  }

  function show(figure: Figure | undefined, text: string): void {
    URL.revokeObjectURL(preview.src);
    if (figure) preview.src = URL.createObjectURL(figure.picture);
    preview.hidden = save.disabled = !figure;
    note.classList.toggle('muted', figure !== undefined);
    note.textContent = text;
    bar.hidden = true;
    dialog.ariaBusy = 'false';
  }

  /** Waits for a figure that is still being made. A change meanwhile calls the saving off. */
  async function saveFigure(): Promise<void> {
    skipPause();
    const figure = await made;
    if (!figure || !dialog.open) return;
    download(figure.name, figure.file);
    dialog.close();
    messages.notice(`Made ${figure.name}, ${formatBytes(figure.file.size)}.`);
  }
}
