import { LifeError } from '../../base/errors.ts';
import { throwIfCancelled } from '../../base/tasks.ts';
import { type FoundFile, MOST_FILES, tooManyFiles } from '../../formats/collection/gather.ts';

/** The browser hands over all the files that were asked for in one task, and thousands would hold up the page. */
const AT_ONCE = 32;

/** Every file in what was dropped, except in hidden folders such as `.git`. */
export async function filesUnder(
  dropped: readonly FileSystemEntry[],
  signal: AbortSignal,
): Promise<FoundFile[]> {
  const files: FoundFile[] = [];
  const visit = async (entry: FileSystemEntry): Promise<void> => {
    throwIfCancelled(signal);
    if (entry.isFile) {
      const content = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
      if (files.push({ path: entry.fullPath.slice(1), content }) > MOST_FILES) throw tooManyFiles();
      return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A folder is listed a part at a time.
    for (;;) {
      const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (entries.length === 0) return;
      const shown = entries.filter(({ name }) => !name.startsWith('.'));
      for (let first = 0; first < shown.length; first += AT_ONCE)
        await Promise.all(shown.slice(first, first + AT_ONCE).map(visit));
    }
  };
  await Promise.all(dropped.map(visit)).catch((cause: unknown) => {
    if (cause instanceof LifeError) throw cause;
    const message =
      'The browser would not read the dropped folder. Choose it with “Add a folder”, under Collections.';
    throw new LifeError('invalid-pattern', message, { cause });
  });
  return files;
}
