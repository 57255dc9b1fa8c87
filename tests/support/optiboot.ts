import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ERASED, FLASH_BYTES, parseIntelHex } from '../../src/serial/intel-hex.ts';

const BOOTLOADERS = '/usr/share/arduino/hardware/arduino/avr/bootloaders';
const SOURCE = `${BOOTLOADERS}/optiboot/optiboot.c`;
// Debian's own build overflows the 512-byte boot section. These flags make it fit.
const FLAGS = `-mmcu=atmega328p -DF_CPU=16000000L -DLED_START_FLASHES=3 -DBAUD_RATE=115200 -w -Os -mrelax
  -fno-split-wide-types -fno-move-loop-invariants -fno-tree-scev-cprop -fno-caller-saves -fno-inline-small-functions
  -nostartfiles -nostdlib -Wl,--section-start=.text=0x7e00,--section-start=.version=0x7ffe`.split(/\s+/);

let optiboot: Uint8Array | undefined;

function buildOptiboot() {
  const folder = mkdtempSync(join(tmpdir(), 'torus-life-optiboot-'));
  try {
    const [elf, hex] = [join(folder, 'optiboot.elf'), join(folder, 'optiboot.hex')];
    execFileSync('avr-gcc', [...FLAGS, SOURCE, '-o', elf]);
    execFileSync('avr-objcopy', ['-j', '.text', '-j', '.version', '-O', 'ihex', elf, hex]);
    return parseIntelHex(readFileSync(hex, 'utf8'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The flash memory of an Uno as sold: the real bootloader, built from Debian's source, and a sketch. */
export function withOptiboot(sketch: Uint8Array): Uint8Array {
  const image = new Uint8Array(FLASH_BYTES).fill(ERASED);
  image.set((optiboot ??= buildOptiboot()));
  image.set(sketch);
  return image;
}

/** The same for a Nano with the old bootloader, which listens at 57600 baud. */
export function withOldBootloader(sketch: Uint8Array): Uint8Array {
  const image = new Uint8Array(FLASH_BYTES).fill(ERASED);
  image.set(parseIntelHex(readFileSync(`${BOOTLOADERS}/atmega/ATmegaBOOT_168_atmega328.hex`, 'utf8')));
  image.set(sketch);
  return image;
}

/** A sketch that is not ours, and says nothing: `sleep`, and a jump back to it. */
export const SILENT_SKETCH = Uint8Array.of(0x88, 0x95, 0xfe, 0xcf);
