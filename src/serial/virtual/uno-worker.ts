// The virtual Uno's own thread. A worker's timers keep their pace in a hidden tab.

import type { Button } from '../protocol.ts';
import { Board } from './board.ts';
import type { FromWorker, ToWorker } from './messages.ts';
import { runInRealTime } from './real-time.ts';

/** A key or a tap can be briefer than any real contact, and the sketch would take it for a bounce. */
const SHORTEST_CONTACT_MS = 45;

let board: Board;
let shownPicture = '';
const buttonChanges: { readonly button: Button; readonly isDown: boolean }[] = [];
let nextButtonChangeMs = 0;

function post(message: FromWorker): void {
  postMessage(message);
}

function afterSlice(bytes: Uint8Array): void {
  if (bytes.length > 0) post({ type: 'serial', bytes });

  const { picture } = board.matrix;
  const key = `${picture.intensity} ${picture.rows.join()}`;
  if (key !== shownPicture) post({ type: 'matrix', picture });
  shownPicture = key;

  const change = board.elapsedMs >= nextButtonChangeMs ? buttonChanges.shift() : undefined;
  if (!change) return;
  board.setButton(change.button, change.isDown);
  nextButtonChangeMs = board.elapsedMs + SHORTEST_CONTACT_MS;
}

addEventListener('message', ({ data: message }: MessageEvent<ToWorker>) => {
  switch (message.type) {
    case 'power':
      board = new Board(message.options);
      runInRealTime(board, afterSlice);
      return post({ type: 'running' });
    case 'reset':
      return board.reset();
    case 'serial':
      return board.write(message.bytes);
    case 'stick':
      board.stick = message.stick;
      return;
    case 'button':
      buttonChanges.push(message);
  }
});
