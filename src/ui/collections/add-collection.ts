// Takes folders, zips and handfuls of files into the gallery, and says what came of it.

import { quoted } from '../../base/errors.ts';
import { JobQueue, throwIfCancelled } from '../../base/tasks.ts';
import { type Collection, stemOf } from '../../formats/collection/collection.ts';
import { type FoundFile, holdersOfPatterns } from '../../formats/collection/gather.ts';
import { readCollection } from '../../formats/collection/read-collection.ts';
import { MAX_FILE_BYTES } from '../../formats/limits.ts';
import { badPattern } from '../../formats/refusals.ts';
import { ZIP_FILE } from '../../formats/zip/file-kinds.ts';
import { holdsCollection } from '../../formats/zip/open-zip.ts';
import { type Addition, addCollection, isUsable, listCollections } from '../../storage/collection-store.ts';
import { watchGallery } from '../../storage/gallery-changes.ts';
import { supplyWaitingPattern } from '../rule-files/rule-files.ts';
import type { App } from '../shell/app.ts';
import { Progress } from '../shell/progress.ts';
import { countOf, formatCount } from '../shell/wording.ts';
import { filesUnder } from './dropped-folders.ts';
import { describeContents, describeMissingRules, lacksRuleFile } from './wording.ts';

const CAUSE = 'collection';
const LONGEST_NAME = 60;

const queue = new JobQueue();
/** A bar of its own, as the world may be busy with a long task meanwhile. */
let progress: Progress | undefined;

/** After the folders and files that the user picked. */
function nameFor(picked: readonly string[]): string {
  const stems = [...new Set(picked.map(stemOf))].sort().map((stem) => stem.slice(0, LONGEST_NAME));
  return stems.length > 2 ? `${stems[0]} and ${formatCount(stems.length - 1)} more` : stems.join(' and ');
}

function refuseIfEmpty({ name, patterns, ruleFiles, unreadable }: Collection): void {
  if (patterns.length + ruleFiles.length > 0) return;
  const [first] = unreadable;
  const reason = first ? `${quoted(first.path)}: ${first.reason}` : 'Scripts and pictures are passed over.';
  throw badPattern(`No pattern or rule file could be read in “${name}”. ${reason}`);
}

function describeOutcome({ collection, wasThere, replaced }: Addition): string {
  const { name } = collection;
  if (wasThere) return `These files are in the gallery already, in “${name}”.`;
  const earlier = replaced.map((other) => (other === name ? 'the earlier one' : `“${other}”`));
  const place = earlier.length > 0 ? `, in place of ${new Intl.ListFormat('en-GB').format(earlier)}` : '';
  return `“${name}” is in the gallery${place}: ${describeContents(collection)}.`;
}

/** Takes a collection's notice back once the collection has gone, or the number of patterns that lack rules has changed. */
function withdrawWhenUntrue({ messages }: App, cause: string, id: string, lackingCount: number): void {
  const watching = new AbortController();
  const check = async (): Promise<void> => {
    const all = (await listCollections()).filter(isUsable);
    const lacking = all.find((other) => other.id === id)?.patterns.filter(lacksRuleFile(all));
    if (lacking?.length === lackingCount) return;
    watching.abort();
    messages.withdraw(cause);
  };
  watchGallery(() => void check(), watching.signal);
}

async function report(app: App, addition: Addition, isAwaited: boolean): Promise<void> {
  const { messages, commands } = app;
  const { id, patterns, unreadable } = addition.collection;
  const browse = async (): Promise<void> =>
    (await import('../gallery/start-gallery.ts')).showStartGallery(app, { collectionId: id });
  // A command list that offered to add a collection has done its part.
  const isDialogOpen = document.querySelector('dialog[open]:not(.command-list)') !== null;
  const opensNow = patterns.length > 0 && isAwaited && !isDialogOpen;
  if (opensNow) await browse();
  const lacking = patterns.filter(lacksRuleFile((await listCollections()).filter(isUsable)));
  const sentences = [
    describeOutcome(addition),
    unreadable.length > 0 && `${countOf(unreadable.length, 'file')} could not be read.`,
    lacking.length > 0 && describeMissingRules(lacking),
  ];
  // An open gallery has the patterns already, and the list of collections has its own buttons.
  const isShown = document.querySelector('dialog[open]:is(.gallery, .collections)') !== null;
  const details = { label: 'Details', run: () => commands.runById('collections') };
  const cause = `${CAUSE} ${id}`;
  messages.notice(sentences.filter(Boolean).join(' '), {
    cause,
    offer: patterns.length > 0 && !isShown ? { label: 'Browse', run: browse } : undefined,
    otherOffer:
      sentences.slice(1).some(Boolean) && !document.querySelector('.collections') ? details : undefined,
  });
  withdrawWhenUntrue(app, cause, id, lacking.length);
  if (addition.failure) messages.error(addition.failure, { cause: CAUSE });
}

function add(
  app: App,
  picked: readonly string[],
  find: (signal: AbortSignal) => Promise<FoundFile[]>,
): Promise<void> {
  const name = nameFor(picked);
  const run = async (): Promise<void> => {
    const bar = (progress ??= new Progress(app.messages));
    const stop = new AbortController();
    const { signal } = stop;
    const onProgress = (share: number): void =>
      bar.show({ label: `Adding “${name}”`, share, cancel: () => stop.abort() });
    // The gallery does not spring up in front of someone who has gone on to something else.
    let isAwaited = true;
    for (const type of ['pointerdown', 'keydown'])
      addEventListener(type, () => (isAwaited = false), { signal, capture: true });
    app.messages.withdraw(CAUSE);
    onProgress(0);
    let addition: Addition;
    try {
      const collection = await readCollection(name, await find(signal), { signal, onProgress });
      throwIfCancelled(signal);
      refuseIfEmpty(collection);
      addition = await addCollection(collection);
    } finally {
      stop.abort();
      bar.show(undefined);
    }
    await report(app, addition, isAwaited);
    await supplyWaitingPattern(app);
  };
  return queue.run(run).catch((error: unknown) => app.messages.error(error, { cause: CAUSE }));
}

/** For what a chooser gave, be it files or a folder. */
export function addFiles(app: App, chosen: readonly File[]): Promise<void> {
  const files = chosen.map((content) => ({ path: content.webkitRelativePath || content.name, content }));
  const picked = new Set(files.map(({ path }) => path.split('/', 1)[0]));
  return add(app, [...picked], async () => files);
}

export function addDropped(app: App, entries: readonly FileSystemEntry[]): Promise<void> {
  const picked = entries.map(({ name }) => name);
  return add(app, picked, (signal) => filesUnder(entries, signal));
}

async function isCollection(files: readonly File[]): Promise<boolean> {
  const [first, second] = holdersOfPatterns(files);
  if (second) return true;
  if (!first || !ZIP_FILE.test(first.name) || first.size > MAX_FILE_BYTES) return false;
  // A damaged zip is left for the reader to refuse.
  return first
    .arrayBuffer()
    .then((zip) => holdsCollection(new Uint8Array(zip)))
    .catch(() => false);
}

/** Adds the files if they are more than one world can hold, and says whether they were. */
export async function addIfCollection(app: App, files: readonly File[]): Promise<boolean> {
  if (!(await isCollection(files))) return false;
  await addFiles(app, files);
  return true;
}
