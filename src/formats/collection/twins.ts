// LifeWiki has most patterns as .rle and as .cells, and some as _105.lif and _106.lif too.

import { stemOf, type Summary } from './collection.ts';

interface Read {
  readonly path: string;
  readonly summary: Summary;
}

/** Those that say most about a pattern come first. */
const FORMATS = [/\.rle/i, /\.mc/i, /(?<!_106)\.lif/i, /\.cells/i, /$/];

function formatOf({ path }: Read): number {
  return FORMATS.findIndex((format) => format.test(path.slice(-16)));
}

function looksAlike({ summary: kept }: Read, { summary: other }: Read): boolean {
  if (!kept.thumbnail || !other.thumbnail || (other.rule !== '' && other.rule !== kept.rule)) return false;
  const { dots } = other.thumbnail;
  return (
    kept.width === other.width &&
    kept.height === other.height &&
    kept.thumbnail.dots.length === dots.length &&
    kept.thumbnail.dots.every((value, at) => value === dots[at])
  );
}

/** Keeps one of the files that have the same name and the same cells in different formats. */
export function withoutTwins<File extends Read>(files: readonly File[]): File[] {
  const keptByName = new Map<string, File[]>();
  const ranked = files.map((file) => ({ file, format: formatOf(file) })).sort((a, b) => a.format - b.format);
  for (const { file, format } of ranked) {
    const name = stemOf(file.path)
      .toLowerCase()
      .replace(/_10[56]$/, '');
    const kept = keptByName.get(name) ?? [];
    keptByName.set(name, kept);
    if (!kept.some((other) => looksAlike(other, file) && formatOf(other) < format)) kept.push(file);
  }
  return [...keptByName.values()].flat();
}
