import { type PatternSource, readPattern } from './read.ts';
import { type Format, parseFormat, patternToText } from './write.ts';

/** A pattern in another format. No world is made, so it costs only what the pattern holds. */
export async function convert(
  source: PatternSource,
  format: Format,
  onWarning: (warning: string) => void = console.warn,
): Promise<string> {
  const checked = parseFormat(format);
  const pattern = await readPattern(source);
  for (const warning of pattern.warnings) onWarning(warning);
  return patternToText(pattern, checked, { onWarning });
}
