import { parseIntelHex } from './intel-hex.ts';

/** The committed build of the sketch, which both the flasher and the virtual Uno use. */
export async function loadFirmware(): Promise<Uint8Array<ArrayBuffer>> {
  const { default: hex } = await import('../../firmware/torus_life.hex?raw');
  return parseIntelHex(hex);
}
