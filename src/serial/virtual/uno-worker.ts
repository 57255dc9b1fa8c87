// The virtual Uno's own thread. A worker's timers keep their pace in a hidden tab.

import { sendNews, serve } from '../../base/spawn.ts';
import type { BoardSettings } from '../board-settings.ts';
import { encodeMessage } from '../protocol.ts';
import { UnoBoard, type BoardOptions } from './uno-board.ts';
import { type ControlChange, ControlQueue } from './control-queue.ts';
import type { ChipPicture } from './max7219.ts';
import { runInRealTime } from './real-time.ts';

/** What the board has sent on its serial line, or what each of its chips now shows. */
export type UnoNews = Uint8Array | ChipPicture[];

/** Time for the sketch to start, or to store its settings. */
const SETTLING_MS = 80;

let board: UnoBoard;
let shownPicture = '';
const controls = new ControlQueue();

function afterSlice(bytes: Uint8Array): void {
  if (bytes.length > 0) sendNews(bytes);

  const pictures = board.chain.chips.map(({ picture }) => picture);
  const key = pictures.map(({ intensity, rows }) => `${intensity} ${rows.join()}`).join();
  if (key !== shownPicture) sendNews(pictures);
  shownPicture = key;
  controls.applyTo(board);
}

const host = {
  powerUp(options: BoardOptions, settings: BoardSettings): void {
    board = new UnoBoard(options);
    board.run(SETTLING_MS);
    board.write(encodeMessage({ type: 'settings', settings }));
    board.run(SETTLING_MS);
    runInRealTime(board, afterSlice);
  },
  eeprom: (): Uint8Array => board.eeprom,
  reset: (): void => board.reset(),
  write: (bytes: Uint8Array): void => board.write(bytes),
  operate: (change: ControlChange): void => controls.add(change, performance.now()),
};

export type UnoHost = typeof host;

serve(host);
