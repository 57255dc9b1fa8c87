import { messageOf } from '../../base/errors.ts';
import { JobQueue } from '../../base/tasks.ts';
import { fileNameOf } from '../files/save-pattern.ts';
import { createContext } from '../saving/pictures.ts';
import type { App } from '../shell/app.ts';
import { button, download, element, showDialog } from '../shell/dom.ts';
import { formatBytes, formatCount } from '../shell/wording.ts';
import { ClipForm } from './clip-form.ts';
import './clips.css';
import { checkPlan, describePlan } from './describe-plan.ts';
import { type ClipPlan, frameSizeOf } from './plan.ts';
import { drawPreview, renderClip } from './render-clip.ts';

const PREVIEW_SIDE = 360;
/** Before this, a guess at the time left would be mostly the encoder's start. */
const ESTIMATE_AFTER_MS = 2000;

let rememberedForm: ClipForm | undefined;
/** Previews and clips take turns: an engine keeps the trails of one clip at a time. */
const drawing = new JobQueue();

function describeProgress(done: number, { frames }: ClipPlan, elapsedMs: number): string {
  if (done === frames) return 'Finishing…';
  const seconds = Math.ceil((elapsedMs / 1000 / done) * (frames - done));
  const left = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
  return `Frame ${formatCount(done)} of ${formatCount(frames)}${elapsedMs > ESTIMATE_AFTER_MS ? `, about ${left} left` : ''}`;
}

/** Starts on the first format that this browser can write. */
async function createForm({ simulation }: App): Promise<ClipForm> {
  const form = new ClipForm();
  form.speed = 1;
  for (const format of ['mp4', 'webm', 'gif'] as const) {
    form.format = format;
    const [check] = await Promise.allSettled([checkPlan(form.readPlan(simulation))]);
    if (check.status === 'fulfilled') break;
  }
  return form;
}

function openDialog(app: App, form: ClipForm): void {
  const { simulation, messages } = app;
  const preview = createContext({ width: 1, height: 1 });
  const note = element('p.clip-note', { role: 'status' });
  const bar = element('progress', { ariaLabel: 'Progress' });
  const progress = element('span.muted');
  const make = button('', () => messages.attempt(makeClip, 'clip'), 'primary');
  const cancel = button('Cancel', stop);
  let making: AbortController | undefined;
  let previewed = '';
  let checks = 0;
  Object.assign(preview.canvas, { role: 'img', ariaLabel: 'Preview' });
  const dialog = showDialog(
    'Make a clip or a poster',
    element('div.clip-preview', preview.canvas),
    form.element,
    element('footer', note, element('div.actions', element('div', bar, progress), cancel, make)),
  );
  dialog.classList.add('clip-dialog');
  // The world waits, so that the clip begins where its preview is.
  const wasPlaying = simulation.playing;
  simulation.pause();
  dialog.addEventListener('close', () => {
    stop();
    if (wasPlaying) simulation.play();
  });
  // Escape stops the work, and the dialog stays to say when the world is back.
  dialog.oncancel = (event): void => {
    if (making) event.preventDefault();
    stop();
  };
  form.onChange = (): void => messages.attempt(check);
  setMaking(undefined);
  form.onChange();
  make.focus();

  /** Says what the choices would make, or why they will not do. */
  async function check(): Promise<void> {
    const mine = ++checks;
    make.textContent = form.format === 'png' ? 'Make the poster' : 'Make the clip';
    const describe = async (): Promise<string> => {
      const plan = form.readPlan(simulation);
      await Promise.all([checkPlan(plan), simulation.idle()]);
      return describePlan(simulation, plan, () => form.speed);
    };
    const [verdict] = await Promise.allSettled([describe()]);
    if (mine !== checks) return;
    make.disabled = verdict.status === 'rejected';
    note.classList.toggle('muted', !make.disabled);
    note.textContent = verdict.status === 'rejected' ? messageOf(verdict.reason) : verdict.value;
    await showPreview();
  }

  function showPreview(): Promise<void> {
    return drawing.run(async () => {
      const { shape, isWholeWorld } = form;
      if (!dialog.open || previewed === `${shape} ${isWholeWorld}`) return;
      previewed = `${shape} ${isWholeWorld}`;
      Object.assign(preview.canvas, frameSizeOf(shape, PREVIEW_SIDE));
      await drawPreview(app, preview, isWholeWorld);
    });
  }

  async function makeClip(): Promise<void> {
    const plan = form.readPlan(simulation);
    const work = new AbortController();
    const { signal } = work;
    setMaking(work);
    const start = performance.now();
    const onFrame = (count: number, canvas: HTMLCanvasElement): void => {
      const { width, height } = preview.canvas;
      previewed = '';
      preview.drawImage(canvas, 0, 0, width, height);
      if (plan.frames > 1) bar.value = count / plan.frames;
      if (!signal.aborted) progress.textContent = describeProgress(count, plan, performance.now() - start);
    };
    const warn = (event: Event): void => event.preventDefault();
    addEventListener('beforeunload', warn);
    try {
      await checkPlan(plan);
      const file = await drawing.run(() => renderClip(app, plan, { signal, onFrame }));
      const name = `${fileNameOf(simulation)}.${plan.format}`;
      download(name, file);
      dialog.close();
      messages.notice(`Made ${name}, ${formatBytes(file.size)}.`);
    } finally {
      removeEventListener('beforeunload', warn);
      setMaking(undefined);
      messages.attempt(showPreview);
    }
  }

  function stop(): void {
    making?.abort();
    progress.textContent = 'Putting the world back…';
  }

  function setMaking(work: AbortController | undefined): void {
    making = work;
    const isMaking = making !== undefined;
    form.element.disabled = make.hidden = isMaking;
    cancel.hidden = bar.parentElement!.hidden = !isMaking;
    dialog.querySelector<HTMLButtonElement>('header button')!.disabled = isMaking;
    bar.removeAttribute('value');
    progress.textContent = 'Drawing…';
    // A stray click beside the dialog must not throw minutes of work away.
    dialog.setAttribute('closedby', isMaking ? 'closerequest' : 'any');
    if (dialog.open) (isMaking ? cancel : make).focus();
  }
}

export async function showClipDialog(app: App, kind: 'clip' | 'poster'): Promise<void> {
  const form = (rememberedForm ??= await createForm(app));
  await drawing.run(() => undefined);
  if (form.element.closest('dialog[open]')) return;
  form.onChange = (): void => undefined;
  form.speed = app.simulation.playback.settings.speed;
  if (kind === 'poster') form.format = 'png';
  else if (form.format === 'png') form.format = form.lastMovingFormat;
  openDialog(app, form);
}
