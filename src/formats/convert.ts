import { type PatternSource, readAnyPattern } from './read.ts';
import { type FileIn, type Format, parseFormat, patternToFile } from './write.ts';

/** A pattern in another format. No world is made, so it costs only what the pattern holds. */
export async function convert<F extends Format>(
  source: PatternSource,
  format: F,
  onWarning: (warning: string) => void = console.warn,
): Promise<FileIn<F>> {
  parseFormat(format);
  const pattern = await readAnyPattern(source);
  for (const warning of pattern.warnings) onWarning(warning);
  return patternToFile(pattern, format, { onWarning });
}
