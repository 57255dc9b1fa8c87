import { Share2 } from 'lucide';
import { fileNameOf } from '../files/save-pattern.ts';
import type { App } from '../shell/app.ts';
import { download } from '../shell/dom.ts';
import { takePng } from './pictures.ts';

/** Links, pictures and clips. */
export function installSharing(app: App): void {
  const { simulation, view, commands } = app;
  const savePicture = async (): Promise<void> =>
    download(`${fileNameOf(simulation)}.png`, await takePng(view));
  const make = (kind: 'clip' | 'poster') => async (): Promise<void> =>
    (await import('../clips/clip-dialog.ts')).showClipDialog(app, kind);

  commands.add('Files', {
    share: {
      label: 'Share',
      keys: ['K'],
      keywords: 'link export format rle plaintext macrocell csv matrix matlab octave numpy',
      run: async () => (await import('./share-dialog.ts')).showShareDialog(app),
      button: { section: 'more', icon: Share2 },
    },
    saveWebPage: {
      label: 'Save as a web page',
      keywords: 'html offline export hand in send',
      run: async () => (await import('./saved-page.ts')).saveAsWebPage(app),
    },
    savePicture: { label: 'Save a picture', keys: ['Shift+P'], keywords: 'png screenshot', run: savePicture },
    makeClip: { label: 'Make a clip', keys: ['V'], keywords: 'record video mp4 webm gif', run: make('clip') },
    makePoster: { label: 'Make a poster', keywords: 'png print wallpaper', run: make('poster') },
  });
}
