import { createYielder, type TaskControl } from '../base/tasks.ts';
import { readApgcode } from './apgcode/apgcode.ts';
import { contentOf, type PatternSource, stage } from './text/bytes.ts';
import { cleanText } from './text/clean-text.ts';
import { detect, type DetectedFormat } from './reading/detect.ts';
import { Draft } from './reading/draft.ts';
import { imageTypeOf, readImage } from './image/read-image.ts';
import { readLife } from './life/read-life.ts';
import { Lines } from './text/lines.ts';
import { readMacrocell } from './macrocell/read-macrocell.ts';
import { readDisplay } from './board/matrix-display.ts';
import { readLiteral } from './board/matrix-literal.ts';
import { readSheet } from './board/matrix-sheet.ts';
import { readMcell } from './rle/read-mcell.ts';
import type { Pattern } from './pattern.ts';
import { readHashPicture, readPlaintext } from './board/plaintext.ts';
import { readRle } from './rle/read-rle.ts';

export type { PatternSource };

export interface ReadOptions extends TaskControl {
  /** Loads the cells even if their rule or grid cannot be run. That part is dropped, with a warning. */
  readonly ignoreRule?: boolean;
  /** The same, for the grid only. */
  readonly ignoreGrid?: boolean;
}

const READERS: Record<DetectedFormat, (lines: Lines, draft: Draft, line: number) => Promise<Pattern>> = {
  rle: readRle,
  macrocell: readMacrocell,
  mcell: readMcell,
  life: readLife,
  apgcode: readApgcode,
  plaintext: readPlaintext,
  hashes: readHashPicture,
  sheet: readSheet,
  display: readDisplay,
  literal: readLiteral,
};

/** Reads a pattern in any format, which it tells from the content. */
export async function readPattern(source: PatternSource, options: ReadOptions = {}): Promise<Pattern> {
  const yieldIfDue = createYielder(options);
  const draft = new Draft(options.ignoreRule ?? false, options.ignoreGrid);
  const content = await contentOf(source, stage(yieldIfDue, 0, 0.1));
  if (typeof content !== 'string') {
    const imageType = imageTypeOf(content);
    if (imageType) return readImage(content, imageType, draft, stage(yieldIfDue, 0.1, 1));
  }
  const text = await cleanText(content, stage(yieldIfDue, 0.1, 0.25));
  const { kind, line } = await detect(new Lines(text, stage(yieldIfDue, 0.25, 0.25)));
  return READERS[kind](new Lines(text, stage(yieldIfDue, 0.25, 1)), draft, line);
}
