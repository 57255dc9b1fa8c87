// Plaintext and Life 1.06 have only one kind of comment, so they keep a pattern's data behind labels in it.

import type { Point } from '../../base/geometry.ts';

/** `B0 generation` sets the generation, whose parity says how a blinking rule's cells are to be read. */
export type Label = 'name' | 'author' | 'b0 generation' | 'torus life';

/** A backslash before a label makes the line an ordinary comment. */
const LABELLED = /^(\s*)(\\*)(name|author|B0 generation|Torus Life(?=: (?:Pos|Gen)=)):(.*)/i;

export function splitLabel(comment: string): { label: Label; value: string } | undefined {
  const [, , escapes, label, value] = LABELLED.exec(comment) ?? [];
  return label && !escapes ? { label: label.toLowerCase() as Label, value } : undefined;
}

export function escapeLabel(comment: string): string {
  return comment.replace(LABELLED, '$1\\$2$3:$4');
}

export function unescapeLabel(comment: string): string {
  return LABELLED.test(comment) ? comment.replace(/^(\s*)\\/, '$1') : comment;
}

/** What a `Torus Life:` comment says about the world. `rule` includes the grid. */
export interface WorldNote {
  readonly position?: Point;
  readonly generation: string;
  readonly rule: string;
}

export function formatWorldNote({ position, generation, rule }: WorldNote): string {
  return `Torus Life: ${position ? `Pos=${position.x},${position.y} ` : ''}Gen=${generation} Rule=${rule}`;
}

/** Reads the text after the label. */
export function parseWorldNote(value: string): WorldNote | undefined {
  const [, x, y, generation, rule] =
    /^ (?:Pos=(-?\d{1,15}),(-?\d{1,15}) )?Gen=(\d+) Rule=(.+)$/.exec(value) ?? [];
  return rule ? { position: x ? { x: Number(x), y: Number(y) } : undefined, generation, rule } : undefined;
}
