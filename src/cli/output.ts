// Where results go. A file is written under another name and then renamed, so the old one stays until the new is whole.

import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { constants, createReadStream, createWriteStream, rmSync, type Stats } from 'node:fs';
import { access, chmod, chown, open, readlink, realpath, rename, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { PassThrough } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { ENDING_SIGNALS } from './interrupt.ts';
import { errorCodeOf, fileTrouble } from './io.ts';

export type Write = (piece: string | Uint8Array) => Promise<void>;
type Writing = (write: Write) => Promise<void>;

/** Names for files that the shell has opened, which must be written through even if they are ordinary files. */
const OPEN_FILE = /^\/(dev\/(stdout|stderr|fd\/)|proc\/)/;

interface Destination {
  /** The file itself, past any symbolic links. */
  readonly path: string;
  readonly old?: Stats;
  /** Where the new file is put together. A device or a pipe is written to directly, and has none. */
  readonly workFolder?: string;
}

/** The end of a chain of symbolic links, which need not exist yet. */
async function followLinks(path: string): Promise<string> {
  const next = await readlink(path).catch(() => undefined);
  return next === undefined ? path : followLinks(resolve(await realpath(dirname(path)), next));
}

async function targetOf(name: string): Promise<Destination> {
  const old = await stat(name).catch((error: unknown) => {
    if (errorCodeOf(error) !== 'ENOENT' || name === '') throw error;
    return undefined;
  });
  if (old?.isDirectory() || name.endsWith('/')) throw Object.assign(new Error(name), { code: 'EISDIR' });
  if (old && (!old.isFile() || OPEN_FILE.test(resolve(name)))) return { path: name };
  if (old) await access(name, constants.W_OK);
  const path = await followLinks(name);
  try {
    await access(dirname(path), constants.W_OK);
    return { path, old, workFolder: dirname(path) };
  } catch (error) {
    if (!old) throw error;
    return { path, old, workFolder: tmpdir() };
  }
}

function isStandardOutput(name: string | undefined): name is undefined | '-' {
  return name === undefined || name === '-';
}

/**
 * Refuses a place that cannot be written, so that this is known before a long run and not after it. Says whether it
 * is an ordinary file, and no pipe or device.
 */
export async function checkOutput(name: string | undefined): Promise<boolean> {
  if (isStandardOutput(name)) return false;
  const { workFolder } = await targetOf(name).catch((error: unknown) => {
    throw fileTrouble('write', name, error);
  });
  return workFolder !== undefined;
}

/** Writes to a file, gzipped if its name says so, or to standard output. */
export async function withOutput(name: string | undefined, writeAll: Writing): Promise<void> {
  if (isStandardOutput(name))
    return writeAll((piece) => new Promise((done) => process.stdout.write(piece, () => done())));
  const isGzipped = /\.gz$/i.test(name);
  try {
    const target = await targetOf(name);
    if (target.workFolder === undefined) return await writeFile(name, isGzipped, writeAll);
    await withTemporaryName(target.workFolder, async (temporary) => {
      // A private file stays private while its replacement is being written.
      await (await open(temporary, 'wx', target.old ? 0o600 : 0o666)).close();
      await writeFile(temporary, isGzipped, writeAll);
      await replace(target, temporary);
    });
  } catch (error) {
    throw errorCodeOf(error) === undefined ? error : fileTrouble('write', name, error);
  }
}

async function writeFile(path: string, isGzipped: boolean, writeAll: Writing): Promise<void> {
  const input = isGzipped ? createGzip() : new PassThrough();
  const isSaved = pipeline(input, createWriteStream(path));
  // A failure is reported by the next write, or at the end.
  isSaved.catch(() => undefined);
  try {
    await writeAll(async (piece) => {
      if (!input.write(piece)) await (input.destroyed ? isSaved : once(input, 'drain').catch(() => isSaved));
    });
  } finally {
    input.end();
    await isSaved;
  }
}

/** Whatever is left under the name is removed, even if Ctrl+C ends the process. */
async function withTemporaryName(folder: string, use: (path: string) => Promise<void>): Promise<void> {
  const path = join(folder, `.torus-life-${randomBytes(6).toString('hex')}.tmp`);
  const cleanUp = (): void => {
    for (const signal of ENDING_SIGNALS) process.off(signal, endBy);
    rmSync(path, { force: true });
  };
  const endBy = (signal: NodeJS.Signals): void => {
    // Work that listens for the signal too will stop by itself, and finish this file.
    if (process.listenerCount(signal) > 1) return;
    cleanUp();
    process.kill(process.pid, signal);
  };
  for (const signal of ENDING_SIGNALS) process.prependListener(signal, endBy);
  await use(path).finally(cleanUp);
}

async function replace({ path, old, workFolder }: Destination, temporary: string): Promise<void> {
  // Some file systems admit that they are full only now.
  const file = await open(temporary, 'r+');
  await file.sync().finally(() => file.close());
  if (old) {
    // Only root may give a file away, and some file systems have no permissions.
    await chown(temporary, old.uid, old.gid).catch(() => undefined);
    await chmod(temporary, old.mode).catch(() => undefined);
  }
  // A file in a read-only folder, or one that is mounted by itself, can be filled but not replaced.
  if (workFolder !== dirname(path)) return copyInto(path, temporary);
  await rename(temporary, path).catch((error: unknown) => {
    if (!old || !['EBUSY', 'EPERM'].includes(errorCodeOf(error) ?? '')) throw error;
    return copyInto(path, temporary);
  });
}

function copyInto(path: string, source: string): Promise<void> {
  return pipeline(createReadStream(source), createWriteStream(path));
}
