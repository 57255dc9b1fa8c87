// A `Collection` as it is stored: one record, so that it is there whole or not at all, under a key that sorts by age and
// is never written again. Patterns are as they came, rules are `.rule` files in UTF-8, and checksums are FNV-1a.

import * as v from 'valibot';
import type { Collection } from '../formats/collection/collection.ts';

export const COLLECTION_VERSION = 1;

const COUNT = v.pipe(v.number(), v.minValue(0));
const BYTES = v.instance(Uint8Array);
const SPAN = { start: COUNT, end: COUNT, checksum: v.optional(COUNT) };

const PATTERN = v.object({
  ...SPAN,
  path: v.string(),
  name: v.string(),
  author: v.string(),
  comments: v.string(),
  rule: v.string(),
  ruleFault: v.optional(v.picklist(['missing', 'unsupported'])),
  ruleFile: v.optional(COUNT),
  states: v.pipe(v.number(), v.minValue(2), v.maxValue(256)),
  colours: v.optional(BYTES),
  width: COUNT,
  height: COUNT,
  thumbnail: v.optional(v.object({ width: COUNT, height: COUNT, dots: BYTES })),
});

const RECORD = v.object({
  version: v.literal(COLLECTION_VERSION),
  name: v.string(),
  patterns: v.array(PATTERN),
  ruleFiles: v.array(v.object({ ...SPAN, name: v.string() })),
  unreadable: v.array(v.object({ path: v.string(), reason: v.string() })),
  twins: COUNT,
  others: COUNT,
  contents: v.blob(),
});

export function collectionIn(record: unknown): Collection | 'newer' | 'damaged' {
  const parsed = v.safeParse(RECORD, record, { abortEarly: true });
  if (parsed.success) return parsed.output;
  const isNewer = v.is(v.object({ version: v.pipe(v.number(), v.gtValue(COLLECTION_VERSION)) }), record);
  return isNewer ? 'newer' : 'damaged';
}
