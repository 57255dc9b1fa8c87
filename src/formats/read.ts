// Reading goes in stages: `text/source.ts` gives the bytes, a signature picks a binary reader, or else
// `text/clean-text.ts` gives the text and `reading/detect.ts` picks its reader. Every reader fills a `CellWriter` or
// makes a tree of the cells, and fills a `Draft` with all the rest.

import { createYielder, stage, type TaskControl, type Yielder } from '../base/tasks.ts';
import type { NamedArray } from './arrays/largest-board.ts';
import { readDisplay } from './board/matrix-display.ts';
import { withoutExtension } from './file-name.ts';
import { imageTypeOf, readImage } from './image/read-image.ts';
import { isBinaryPbm, readPbm } from './image/read-pbm.ts';
import type { AnyPattern, Pattern } from './pattern.ts';
import { splitOffRuleFiles } from './reading/attached-rules.ts';
import { detect, type Detected } from './reading/detect.ts';
import { Draft } from './reading/draft.ts';
import { refuseStrayText } from './reading/stray-text.ts';
import { readRle } from './rle/read-rle.ts';
import { startsWith } from './text/bytes.ts';
import { cleanText } from './text/clean-text.ts';
import { Lines } from './text/lines.ts';
import { contentOf, type PatternSource } from './text/source.ts';
import { unfoldedPattern } from './unfolded-pattern.ts';

export type { PatternSource };

export interface ReadOptions extends TaskControl {
  /** Loads the cells even if their rule or grid cannot be run. That part is dropped, with a warning. */
  readonly ignoreRule?: boolean;
  /** The same, for the grid only. */
  readonly ignoreGrid?: boolean;
  /** The cells are for a rule that has no marks, so a History rule is read as its base rule. */
  readonly dropsMarks?: boolean;
  /** A pattern with no name of its own takes that of its `File`. */
  readonly nameAfterFile?: boolean;
}

/** For a caller that needs a cell map. A pattern that does not fit one is refused. */
export async function readPattern(source: PatternSource, options: ReadOptions = {}): Promise<Pattern> {
  return unfoldedPattern(await readAnyPattern(source, options));
}

/** Reads a pattern in any format, which it tells from the content. Macrocell gives a tree, as does any that is wide. */
export async function readAnyPattern(source: PatternSource, options: ReadOptions = {}): Promise<AnyPattern> {
  const pattern = await readSource(source, options);
  if (!options.nameAfterFile || pattern.info.name || !(source instanceof File)) return pattern;
  return { ...pattern, info: { ...pattern.info, name: withoutExtension(source.name) || undefined } };
}

async function readSource(source: PatternSource, options: ReadOptions): Promise<AnyPattern> {
  const yieldIfDue = createYielder(options);
  const draft = new Draft(options.ignoreRule ?? false, options.ignoreGrid, options.dropsMarks);
  let { content, packedLength } = await contentOf(source, stage(yieldIfDue, 0, 0.05));
  if (typeof content !== 'string' && isZip(content)) {
    const { openZip } = await import('./zip/open-zip.ts');
    const found = await openZip(content, draft, stage(yieldIfDue, 0.05, 0.1));
    if (Array.isArray(found)) return readArrays(found, draft, stage(yieldIfDue, 0.1, 1));
    packedLength ??= content.length;
    ({ content } = await contentOf(found, stage(yieldIfDue, 0.1, 0.1)));
  }
  const binary = typeof content !== 'string' && (await readBinary(content, draft, stage(yieldIfDue, 0.1, 1)));
  if (binary) return binary;
  const clean = await cleanText(content, stage(yieldIfDue, 0.1, 0.25));
  const { text, ruleFiles } = await splitOffRuleFiles(clean, stage(yieldIfDue, 0.25, 0.25));
  draft.ruleFiles = ruleFiles;
  const detected = await detect(new Lines(text, stage(yieldIfDue, 0.25, 0.25), packedLength));
  const pattern = await readText(detected, new Lines(text, stage(yieldIfDue, 0.25, 1), packedLength), draft);
  refuseStrayText(pattern, detected, text);
  if (!pattern.info.comments.some((comment) => comment.includes('PASTE'))) return pattern;
  return (await import('./viewer-pastes.ts')).withPastes(pattern, draft.rule);
}

function isZip(bytes: Uint8Array): boolean {
  return startsWith(bytes, 'PK\x03\x04') || startsWith(bytes, 'PK\x05\x06');
}

/** MATLAB's, or Octave's own, or the HDF5 that both can write. A text may begin with "MATLAB" too, but has no zeros. */
function isWorkspace(bytes: Uint8Array): boolean {
  const isSigned = ['MATLAB ', 'Octave-1-', '\x89HDF'].some((signature) => startsWith(bytes, signature));
  return isSigned && bytes.subarray(0, 128).includes(0);
}

/** Nothing, if the bytes have no signature of a binary format. */
async function readBinary(
  bytes: Uint8Array,
  draft: Draft,
  yieldIfDue: Yielder,
): Promise<Pattern | undefined> {
  const imageType = imageTypeOf(bytes);
  if (imageType) return readImage(bytes, imageType, draft, yieldIfDue);
  if (isBinaryPbm(bytes)) return readPbm(bytes, draft, yieldIfDue);
  if (startsWith(bytes, '\x93NUMPY'))
    return readArrays([(await import('./arrays/read-npy.ts')).npyArray(bytes)], draft, yieldIfDue);
  if (!isWorkspace(bytes)) return undefined;
  const arrays = await (await import('./arrays/read-mat.ts')).matArrays(bytes, stage(yieldIfDue, 0, 0));
  return readArrays(arrays, draft, yieldIfDue);
}

async function readArrays(arrays: NamedArray[], draft: Draft, yieldIfDue: Yielder): Promise<Pattern> {
  return (await import('./arrays/largest-board.ts')).readLargestBoard(arrays, draft, yieldIfDue);
}

async function readOctave(lines: Lines, draft: Draft): Promise<Pattern> {
  const { octaveArrays } = await import('./arrays/read-octave.ts');
  return readArrays(await octaveArrays(lines), draft, lines.yieldIfDue);
}

/** Most files are RLE, so the other readers are loaded only when wanted. */
async function readText(detected: Detected, lines: Lines, draft: Draft): Promise<AnyPattern> {
  switch (detected.kind) {
    case 'rle':
    case 'runs':
      return readRle(lines, draft, detected.line);
    case 'macrocell':
      return (await import('./macrocell/read-macrocell.ts')).readMacrocell(lines, draft, detected.line);
    case 'mcell':
      return (await import('./rle/read-mcell.ts')).readMcell(lines, draft);
    case 'life':
      return (await import('./life/read-life.ts')).readLife(lines, draft);
    case 'pairs':
      return (await import('./life/read-life.ts')).readLife(lines, draft, detected.list);
    case 'apgcode':
      return (await import('./apgcode/read-apgcode.ts')).readApgcode(lines, draft, detected.line);
    case 'soup':
      return (await import('./catagolue/read-soup.ts')).readSoup(lines, draft, detected.line);
    case 'drawing':
      return (await import('./board/plaintext.ts')).readDrawing(lines, draft, detected);
    case 'sheet':
      return (await import('./board/matrix-sheet.ts')).readSheet(lines, draft);
    case 'display':
      return readDisplay(lines, draft);
    case 'literal':
      return (await import('./board/matrix-literal.ts')).readLiteral(lines, draft);
    case 'octave':
      return readOctave(lines, draft);
    case 'pbm':
      return readPbm(lines.bytes, draft, lines.yieldIfDue);
  }
}
