// One of Catagolue's soups as a pattern. It is made from its name, so nothing is fetched.

import { catagolueSoup } from '../../cells/catagolue-soups.ts';
import type { Pattern } from '../pattern.ts';
import { Draft } from '../reading/draft.ts';
import { damaged } from '../refusals.ts';
import type { Lines } from '../text/lines.ts';
import { isBareSeed, isSoupName, type SoupName, soupNamedBy, startOfSoup } from './soup-name.ts';

/** The cells stay where a hunt has them, because its finds point at places. */
export function patternOfSoup({ symmetry, seed }: SoupName, draft: Draft = new Draft(false)): Pattern {
  const { cells, origin } = catagolueSoup(symmetry, seed);
  draft.addHashLine(`#N ${symmetry} soup ${seed}`);
  return draft.placed(cells, origin);
}

function guessedSoup(seed: string, draft: Draft): SoupName {
  const other = startOfSoup({ symmetry: 'D8_1', seed });
  draft.warn(`A seed alone is taken as a C1 soup. For another symmetry, write it as in ${other}.`);
  return { symmetry: 'C1', seed };
}

export async function readSoup(lines: Lines, draft: Draft, soupLine: number): Promise<Pattern> {
  let name = '';
  while (await lines.next()) {
    const head = lines.head();
    if (lines.number === soupLine) name = lines.text().trim();
    else if (head.startsWith('#')) draft.addHashLine(lines.text().trim());
    else if (isSoupName(head) || isBareSeed(head))
      throw damaged(lines.number, 'this is a second soup. Give one at a time.');
    else if (head !== '') draft.skipProse(lines.number);
  }
  const soup = soupNamedBy(name) ?? guessedSoup(name, draft);
  if (soup.rule) draft.setRule(soup.rule, soupLine);
  return patternOfSoup(soup, draft);
}
