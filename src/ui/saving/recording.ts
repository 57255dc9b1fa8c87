import { messageOf } from '../../base/errors.ts';
import { fileNameOf } from '../files/save-pattern.ts';
import type { App } from '../shell/app.ts';
import { button, download, element } from '../shell/dom.ts';
import { showCard } from '../shell/layout.ts';
import { VideoWriter } from './video-writer.ts';
import './saving.css';

/** The video is held in memory until it is saved. */
const LONGEST_MINUTES = 3;

/** Records the view, without overlays, until `control` is aborted, and then saves the file. */
export async function recordVideo(
  { simulation, view, messages }: App,
  control: AbortController,
): Promise<void> {
  const stop = (): void => control.abort();
  const writer = await VideoWriter.open(view.canvas, stop);
  if (!writer) {
    const reason = isSecureContext
      ? 'it has no WebCodecs video encoder'
      : 'that needs a page served by HTTPS or from localhost';
    return messages.error(`This browser cannot record video here: ${reason}. Saving a picture still works.`);
  }

  const clock = element('span', { role: 'timer' }, 'Recording 0:00');
  const stopButton = button('Stop and save', stop);
  const indicator = element(
    'section',
    { className: 'card recording', ariaLabel: 'Video' },
    clock,
    stopButton,
  );
  showCard(indicator, 'status');
  const start = performance.now();
  const ticker = setInterval(() => {
    const seconds = Math.round((performance.now() - start) / 1000);
    clock.textContent = `Recording ${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
    if (seconds < 60 * LONGEST_MINUTES) return;
    messages.notice(`A video is at most ${LONGEST_MINUTES} minutes long, so it has been stopped and saved.`);
    stop();
  }, 1000);
  const warn = (event: Event): void => event.preventDefault();
  addEventListener('beforeunload', warn);
  const stopListening = view.on('frame', () => writer.addFrame(view));
  view.draw();

  if (!control.signal.aborted)
    await new Promise((resolve) => control.signal.addEventListener('abort', resolve));
  stopListening();
  clearInterval(ticker);
  clock.textContent = 'Finishing the video…';
  stopButton.disabled = true;
  try {
    download(fileNameOf(simulation) + writer.extension, await writer.finish());
  } catch (error) {
    messages.error(`The video could not be recorded: ${messageOf(error)}`);
  }
  removeEventListener('beforeunload', warn);
  indicator.remove();
}
