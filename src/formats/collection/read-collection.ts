// Makes a collection of some files. Workers read them, since a rule table may take seconds to compile.

import { messageOf } from '../../base/errors.ts';
import { clamp } from '../../base/geometry.ts';
import type { WorkerStart } from '../../base/spawn.ts';
import { createYielder, stage, type TaskControl, type Yielder } from '../../base/tasks.ts';
import { coreCount } from '../../base/thread-budget.ts';
import { type JobControl, type Runner, withPool } from '../../base/worker-pool.ts';
import { MEBIBYTE } from '../limits.ts';
import {
  type CollectedPattern,
  type Collection,
  folderOf,
  type Span,
  stemOf,
  type Summary,
  withRuleFile,
} from './collection.ts';
import { bytesOf, type FoundFile, type FoundRule, gather, sizeOf } from './gather.ts';
import type { Reading } from './summarise.ts';
import { withoutTwins } from './twins.ts';

const FILES_IN_BATCH = 64;
const MOST_WORKERS = 4;
/** A larger file is kept unread, so that one giant does not hold up the rest. */
const LARGEST_READ = 16 * MEBIBYTE;
const UNREAD: Summary = { name: '', author: '', comments: '', rule: '', states: 2, width: 0, height: 0 };
const GATHERING_SHARE = 0.15;
const NAME_ORDER = new Intl.Collator('en', { numeric: true });

const startWorker: WorkerStart = (Worker) =>
  new Worker(new URL('./summary-worker.ts', import.meta.url), { type: 'module' });

type Reader = Runner<Uint8Array[], Reading[], never>;

interface ReadFile extends FoundFile, Reading {
  readonly ruleFile?: FoundRule;
}

/** Of the rule files with that name, the one whose folder is nearest to the pattern's. */
function ruleFileFor(
  path: string,
  name: string | undefined,
  rules: readonly FoundRule[],
): FoundRule | undefined {
  const stepsUpTo = ({ folder }: FoundRule): number => {
    let shared = folderOf(path);
    let steps = 0;
    for (; !folder.startsWith(shared); steps++) shared = folderOf(shared.slice(0, -1));
    return steps;
  };
  return rules
    .filter((rule) => rule.name === name)
    .sort((a, b) => stepsUpTo(a) - stepsUpTo(b) || a.folder.length - b.folder.length)[0];
}

/** A rule file is tried only for a pattern that is refused without it, so a well-known name keeps its meaning. */
async function readBatch(files: FoundFile[], rules: readonly FoundRule[], read: Reader): Promise<ReadFile[]> {
  const results: ReadFile[] = [];
  const loaded: { path: string; content: Uint8Array }[] = [];
  const load = async (file: FoundFile): Promise<unknown> => {
    if (sizeOf(file) > LARGEST_READ) return results.push({ ...file, summary: UNREAD });
    return bytesOf(file).then(
      (content) => loaded.push({ path: file.path, content }),
      (error: unknown) => results.push({ ...file, refusal: messageOf(error) }),
    );
  };
  await Promise.all(files.map(load));
  const readings = await read(loaded.map(({ content }) => content));
  for (const [index, file] of loaded.entries()) {
    const ruleFile = ruleFileFor(file.path, readings[index].refusedRule, rules);
    const [reading] = ruleFile ? await read([withRuleFile(file.content, ruleFile.bytes)]) : [readings[index]];
    results.push({ ...file, ...reading, ruleFile });
  }
  return results;
}

function readAll(
  files: readonly FoundFile[],
  rules: readonly FoundRule[],
  yieldIfDue: Yielder,
  { signal, workers }: ReadingOptions,
): Promise<ReadFile[]> {
  const work = async (batch: Uint8Array[], control: JobControl<never>): Promise<Reading[]> =>
    (await import('./summarise.ts')).summarise(batch, control);
  workers ??= clamp(Math.ceil(files.length / FILES_IN_BATCH), 1, Math.min(MOST_WORKERS, coreCount()));
  return withPool({ start: startWorker, work, workers, signal }, async (readers: Reader[]) => {
    const results: ReadFile[] = [];
    let taken = 0;
    const keepBusy = async (read: Reader): Promise<void> => {
      while (taken < files.length) {
        results.push(...(await readBatch(files.slice(taken, (taken += FILES_IN_BATCH)), rules, read)));
        await yieldIfDue(results.length / files.length);
      }
    };
    await Promise.all(readers.map(keepBusy));
    return results;
  });
}

/** The folders that every path begins with. They differ between a folder and its zip, and tell the user nothing. */
function sharedFolderOf(paths: readonly string[]): string {
  let shared = folderOf(paths[0] ?? '');
  for (const path of paths) while (!path.startsWith(shared)) shared = folderOf(shared.slice(0, -1));
  return shared;
}

/** FNV-1a. */
function checksumOf(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash >>> 0;
}

/** Blobs are slow to make of thousands of parts, so the small ones are joined first. */
class Contents {
  readonly #parts: BlobPart[] = [];
  #buffer = new Uint8Array(MEBIBYTE);
  #filled = 0;
  #length = 0;

  add(content: Blob | Uint8Array): Span {
    const size = content instanceof Blob ? content.size : content.length;
    if (this.#filled + size > MEBIBYTE) this.#flush();
    if (content instanceof Blob || size > MEBIBYTE) this.#parts.push(content as BlobPart);
    else this.#buffer.set(content, (this.#filled += size) - size);
    const span = { start: this.#length, end: (this.#length += size) };
    return size > LARGEST_READ ? span : { ...span, checksum: checksumOf(content as Uint8Array) };
  }

  finish(): Blob {
    this.#flush();
    return new Blob(this.#parts);
  }

  #flush(): void {
    this.#parts.push(this.#buffer.slice(0, this.#filled));
    this.#filled = 0;
  }
}

export interface ReadingOptions extends TaskControl {
  /** With none, the files are read in this thread. */
  readonly workers?: number;
}

/** A file that cannot be read is listed, and does not keep out the rest. */
export async function readCollection(
  name: string,
  files: readonly FoundFile[],
  options: ReadingOptions = {},
): Promise<Collection> {
  const yieldIfDue = createYielder(options);
  const found = await gather(files, stage(yieldIfDue, 0, GATHERING_SHARE));
  const results = await readAll(
    found.patterns,
    found.ruleFiles,
    stage(yieldIfDue, GATHERING_SHARE, 1),
    options,
  );
  const readable = results.filter((file): file is ReadFile & { summary: Summary } => Boolean(file.summary));
  const refused = results.flatMap(({ path, summary, refusal }) =>
    summary ? [] : { path, reason: refusal! },
  );
  const kept = withoutTwins(readable);
  await yieldIfDue(1);

  const unreadable = [...found.unreadable, ...refused].sort((a, b) => NAME_ORDER.compare(a.path, b.path));
  const { length: prefix } = sharedFolderOf([...readable, ...unreadable].map(({ path }) => path));
  const contents = new Contents();
  const ruleFiles = found.ruleFiles.map((rule) => ({ name: rule.name, ...contents.add(rule.bytes) }));
  const patterns: CollectedPattern[] = [];
  for (const { path, summary, content, ruleFile } of kept) {
    patterns.push({
      ...summary,
      name: summary.name || stemOf(path),
      path: path.slice(prefix),
      ...contents.add(content),
      ...(ruleFile && { ruleFile: found.ruleFiles.indexOf(ruleFile) }),
    });
    await yieldIfDue(1);
  }
  return {
    name,
    patterns: patterns.sort(
      (a, b) => NAME_ORDER.compare(a.name, b.name) || NAME_ORDER.compare(a.path, b.path),
    ),
    ruleFiles,
    unreadable: unreadable.map(({ path, reason }) => ({ path: path.slice(prefix), reason })),
    twins: readable.length - kept.length,
    others: found.others,
    contents: contents.finish(),
  };
}
