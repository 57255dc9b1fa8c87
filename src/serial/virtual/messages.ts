// What the page and the virtual Uno's worker say to each other.

import type { Point } from '../../base/geometry.ts';
import type { Button } from '../protocol.ts';
import type { BoardOptions } from './board.ts';
import type { MatrixPicture } from './max7219.ts';

export type ToWorker =
  | { readonly type: 'power'; readonly options: BoardOptions }
  | { readonly type: 'reset' }
  | { readonly type: 'serial'; readonly bytes: Uint8Array }
  | { readonly type: 'stick'; readonly stick: Point }
  | { readonly type: 'button'; readonly button: Button; readonly isDown: boolean };

export type FromWorker =
  | { readonly type: 'running' }
  | { readonly type: 'serial'; readonly bytes: Uint8Array }
  | { readonly type: 'matrix'; readonly picture: MatrixPicture };
