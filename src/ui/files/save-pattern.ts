import type { Format } from '../../formats/write.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { download } from '../shell/dom.ts';

/** A name for something saved from the world as it is now, with no extension. */
export function fileNameOf(simulation: Simulation): string {
  const name = simulation.origin.info.name
    ?.replace(/\.\w+$/, '')
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60);
  return `${name || 'torus-life'}-${simulation.generation}`;
}

export async function savePattern(simulation: Simulation, format: Format): Promise<void> {
  // Blobs, so that the browser can keep a huge file out of the page's memory.
  const pieces: Blob[] = [];
  const saving = simulation.read.exportTo(format, (piece) => pieces.push(new Blob([piece])));
  const name = saving.then(() => fileNameOf(simulation));
  const [{ FORMATS }] = await Promise.all([import('../../formats/write.ts'), name]);
  download(`${await name}.${FORMATS[format].extension}`, new Blob(pieces, { type: 'text/plain' }));
}
