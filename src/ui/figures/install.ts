import type { App } from '../shell/app.ts';

export function installFigures(app: App): void {
  app.commands.add('Files', {
    makeFigure: {
      label: 'Make a figure',
      keywords: 'report paper board strip png svg gif grid caption white',
      run: async () => (await import('./figure-dialog.ts')).showFigureDialog(app),
    },
  });
}
