import { LifeError } from '../../base/errors.ts';
import { type CollectedPattern, type Collection, fileOf } from '../../formats/collection/collection.ts';

export function collectedFile(collection: Collection, pattern: CollectedPattern): Promise<File> {
  return fileOf(collection, pattern).catch((cause: unknown) => {
    const message = 'The browser has lost this pattern’s file. Add its collection again.';
    throw new LifeError('storage-failed', message, { cause });
  });
}
