// An object as text for the clipboard, in forms that come back as the same object under the same rule.

import type { Species } from '../../analysis/census/types.ts';
import type { Rule } from '../../rules/rule.ts';
import { copyCells, COPYING } from '../editing/copied-here.ts';
import { type Copy, rleOfCopy } from '../editing/copied-rle.ts';
import type { App } from '../shell/app.ts';
import { countOf } from '../shell/wording.ts';
import type { TrackedObject } from './tracked-object.ts';

/** As much of a text as a message can show, for copying by hand. */
const MOST_SHOWN = 2000;

/** A MAP rule tells capitals from small letters, and Catagolue's spelling of rules does not. */
function fitsInApgcode({ name }: Rule): boolean {
  return !name.startsWith('MAP');
}

/** As at the end of Catagolue's addresses: `xq4_153/b36s23`. A code with no rule is taken to be Life's. */
export function apgcodeWithRule({ apgcode }: Species, rule: Rule): string {
  if (rule.name === 'B3/S23' || !fitsInApgcode(rule)) return apgcode;
  return `${apgcode}/${rule.name.replace('/', '').toLowerCase()}`;
}

export function copyOfObject({ species, found, generation }: TrackedObject, rule: Rule): Copy {
  const info = { name: species?.name, comments: species ? [species.apgcode] : [] };
  return { cells: found!.cells, rule, generation: BigInt(generation), info };
}

/** `what` names the text's form, such as RLE. `remark` follows the news that it was copied. */
async function copyAndTell(
  { messages }: App,
  what: string,
  text: Promise<string>,
  remark: string,
): Promise<void> {
  if (await copyCells(text)) return messages.notice(`Copied the ${what}.${remark}`, { cause: COPYING });
  const copied = await text;
  // A part of the text would pass for a smaller pattern.
  const fallback = copied.length <= MOST_SHOWN ? `The ${what} is: ${copied}` : 'Save it as a file instead.';
  messages.error(`The browser did not allow copying. ${fallback}`, { cause: COPYING });
}

export function copyRle(app: App, copy: Copy): Promise<void> {
  return copyAndTell(app, 'RLE', rleOfCopy(copy), ` It has ${countOf(copy.cells.population(), 'cell')}.`);
}

export function copyApgcode(app: App, species: Species, rule: Rule): Promise<void> {
  const caveat = fitsInApgcode(rule) ? '' : ' It cannot carry a MAP rule, as Copy RLE does.';
  return copyAndTell(app, 'apgcode', Promise.resolve(apgcodeWithRule(species, rule)), caveat);
}
