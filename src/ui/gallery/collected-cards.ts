// The patterns of a collection, as a gallery's cards.

import { FileQuestion } from 'lucide';
import { type CollectedPattern, type Collection, folderOf } from '../../formats/collection/collection.ts';
import { coloursOfTreeStates } from '../../render/palette.ts';
import { type Appearance, coloursOf } from '../../render/themes.ts';
import type { TreeRule } from '../../rules/rule.ts';
import { formatRule } from '../editing/controls.ts';
import type { App } from '../shell/app.ts';
import { icon } from '../shell/dom.ts';
import { formatBriefly } from '../shell/wording.ts';
import { buttonFor, type Card, thumbnailOf } from './cards.ts';

const LONGEST_DESCRIPTION = 400;
/** Addresses, scripts for LifeViewer, and rules drawn across a comment. */
const NOT_PROSE = /\[\[[^]*?(\]\]|$)|(https?:\/\/|www\.)\S+|[-=*#_]{4,}/g;
const FOLDER_ORDER = new Intl.Collator('en', { numeric: true });

export interface CardSetting {
  readonly app: App;
  readonly lacksRuleFile: (pattern: CollectedPattern) => boolean;
  readonly choose: (collection: Collection, pattern: CollectedPattern) => void;
}

function stateColoursFor({ states, colours }: CollectedPattern, appearance: Appearance): string[] {
  const theme = coloursOf(appearance);
  if (states === 2 && !colours) return [theme.background, theme.settled];
  // This much of a rule is all that colours need, and the whole may take seconds to compile.
  return coloursOfTreeStates(theme, { kind: 'tree', states, colours } as TreeRule);
}

function pictureOf(pattern: CollectedPattern, appearance: Appearance): Element {
  const { thumbnail } = pattern;
  if (!thumbnail) return icon(FileQuestion);
  const { dots } = thumbnail;
  const forEachCell = (visit: (x: number, y: number, state: number) => void): void => {
    for (let at = 0; at < dots.length; at += 3) visit(dots[at], dots[at + 1], dots[at + 2]);
  };
  return thumbnailOf({ cells: { forEachCell }, size: thumbnail }, stateColoursFor(pattern, appearance));
}

function caveatOf(pattern: CollectedPattern, { app, lacksRuleFile }: CardSetting): string | undefined {
  const { rule, ruleFault } = pattern;
  if (lacksRuleFile(pattern)) return `Needs ${rule}.rule`;
  if (ruleFault === 'unsupported') return `${rule || 'Its rule'} does not run here`;
  return rule === '' || rule === app.simulation.setup.rule.name ? undefined : `For ${formatRule(rule)}`;
}

function buttonOf(
  collection: Collection,
  pattern: CollectedPattern,
  setting: CardSetting,
): HTMLButtonElement {
  const { name, author, comments, width, height, path, thumbnail } = pattern;
  const prose = comments.slice(0, LONGEST_DESCRIPTION).replace(NOT_PROSE, ' ').replace(/\s+/g, ' ').trim();
  const description = thumbnail ? prose : 'A large file, which is read when it is chosen.';
  const size = thumbnail && `${formatBriefly(width)}×${formatBriefly(height)}`;
  const words = {
    name,
    description,
    credit: [size, author].filter(Boolean).join(' · '),
    caveat: caveatOf(pattern, setting),
    picture: pictureOf(pattern, setting.app.simulation.appearance),
  };
  const button = buttonFor(words, () => setting.choose(collection, pattern));
  button.classList.add('collected');
  button.title = [name, `${collection.name}/${path}`, description].filter(Boolean).join('\n');
  return button;
}

export function keywordsOf({ author, path, rule, comments }: CollectedPattern): string {
  return `${author} ${path} ${formatRule(rule)} ${comments}`;
}

/** Folder by folder. A zip's patterns are listed with those beside it. */
export function cardsOf(collection: Collection, setting: CardSetting): Card[] {
  const byFolder = new Map<string, Card[]>();
  for (const pattern of collection.patterns) {
    const { name, path } = pattern;
    const folder = folderOf(path.replace(/\.zip\/.*/i, ''));
    if (!byFolder.has(folder)) byFolder.set(folder, []);
    byFolder.get(folder)!.push({
      label: name,
      heading: `${collection.name}/${folder}`.slice(0, -1).replaceAll('/', ' › '),
      keywords: keywordsOf(pattern),
      button: () => buttonOf(collection, pattern, setting),
    });
  }
  return [...byFolder.keys()].sort(FOLDER_ORDER.compare).flatMap((folder) => byFolder.get(folder)!);
}
