import { createBreather, type TaskControl } from '../core/tasks.ts';
import { readApgcode } from './apgcode.ts';
import { contentOf, type PatternSource, stage } from './bytes.ts';
import { cleanText } from './clean-text.ts';
import { detect } from './detect.ts';
import { Draft } from './draft.ts';
import { Lines } from './lines.ts';
import type { Pattern } from './pattern.ts';
import { readRle } from './rle.ts';

export type { PatternSource };

export interface ReadOptions extends TaskControl {
  /** Loads the cells even if their rule or grid cannot be run. That part is dropped, with a warning. */
  readonly ignoreRule?: boolean;
}

const READERS = { rle: readRle, apgcode: readApgcode };

/** Reads a pattern in any format, which it tells from the content. */
export async function readPattern(source: PatternSource, options: ReadOptions = {}): Promise<Pattern> {
  const breathe = createBreather(options);
  const draft = new Draft(options.ignoreRule ?? false);
  const content = await contentOf(source, stage(breathe, 0, 0.1));
  const text = await cleanText(content, stage(breathe, 0.1, 0.25));
  const { kind, line } = await detect(new Lines(text, stage(breathe, 0.25, 0.25)));
  return READERS[kind](new Lines(text, stage(breathe, 0.25, 1)), draft, line);
}
