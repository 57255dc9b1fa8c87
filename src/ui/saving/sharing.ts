import { Share2 } from 'lucide';
import { fileNameOf } from '../files/save-pattern.ts';
import type { App } from '../shell/app.ts';
import { download } from '../shell/dom.ts';
import { takePng } from './pictures.ts';

/** Links, pictures and videos. */
export function installSharing(app: App): void {
  const { simulation, view, commands, panel } = app;
  const savePicture = async (): Promise<void> =>
    download(`${fileNameOf(simulation)}.png`, await takePng(view));

  let recording: AbortController | undefined;
  async function toggleRecording(): Promise<void> {
    if (recording) return recording.abort();
    recording = new AbortController();
    panel.refresh();
    try {
      await (await import('./recording.ts')).recordVideo(app, recording);
    } finally {
      recording = undefined;
      panel.refresh();
    }
  }
  const share = async (): Promise<void> =>
    (await import('./share-dialog.ts')).showShareDialog(app, {
      savePicture,
      toggleRecording,
      isRecording: recording !== undefined,
    });

  const group = 'Files';
  commands.add(
    { label: 'Share', group, keys: ['K'], run: share, button: { section: 'more', icon: Share2 } },
    { label: 'Save a picture', group, keys: ['Shift+P'], run: savePicture },
    { label: 'Start or stop a video', group, keys: ['V'], run: toggleRecording },
  );
  const section = panel.section('Files and sharing');
  const [, , video] = section.buttons({ 'Link…': share, Picture: savePicture, Video: toggleRecording });
  section.mirror(() => (video.ariaPressed = String(recording !== undefined)));
}
