// Builds firmware/torus_life.hex with Debian's gcc-avr, avr-libc and arduino-core-avr.
// With --check it writes nothing, and fails if the committed build differs from a fresh one.

import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const SKETCH = fileURLToPath(new URL('../firmware/torus_life/torus_life.ino', import.meta.url));
const HEX = fileURLToPath(new URL('../firmware/torus_life.hex', import.meta.url));
const ARDUINO = '/usr/share/arduino/hardware/arduino/avr';
const MISSING_TOOLS = 'The AVR tools are missing. Run: sudo apt install gcc-avr avr-libc arduino-core-avr';

// The parts of the Arduino core that the sketch uses, in a fixed order so that the build is reproducible.
const CORE = [
  'hooks.c',
  'wiring.c',
  'wiring_analog.c',
  'wiring_digital.c',
  'abi.cpp',
  'HardwareSerial.cpp',
  'HardwareSerial0.cpp',
  'main.cpp',
  'Print.cpp',
  'WMath.cpp',
];
const TARGET = ['-mmcu=atmega328p', '-Os'];
const COMPILE = [
  ...TARGET,
  '-ffunction-sections',
  '-fdata-sections',
  '-DF_CPU=16000000L',
  '-DARDUINO=10819',
  '-DARDUINO_AVR_UNO',
  '-DARDUINO_ARCH_AVR',
  // Debian's core uses this macro, which its compiler defines only for C.
  '-DDECIMAL_DIG=__DECIMAL_DIG__',
  ...['cores/arduino', 'variants/standard', 'libraries/EEPROM/src'].map((path) => `-I${ARDUINO}/${path}`),
];
const C = ['-std=gnu11'];
const CPP = ['-x', 'c++', '-std=gnu++11', '-fno-exceptions', '-fno-threadsafe-statics'];
// EEPROM.h defines a variable that it may not use.
const STRICT = ['-Wall', '-Wextra', '-Werror', '-Wno-unused-variable'];

function run(tool, args) {
  return execFileSync(tool, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}

function build(folder) {
  if (!existsSync(ARDUINO)) throw new Error(MISSING_TOOLS);
  const compile = (source, flags) => {
    const object = join(folder, `${basename(source)}.o`);
    run('avr-gcc', [...COMPILE, ...flags, '-c', source, '-o', object]);
    return object;
  };
  const objects = [
    compile(SKETCH, [...CPP, ...STRICT]),
    ...CORE.map((name) => compile(`${ARDUINO}/cores/arduino/${name}`, name.endsWith('.c') ? C : CPP)),
  ];
  const elf = join(folder, 'sketch.elf');
  run('avr-gcc', [...TARGET, '-Wl,--gc-sections', ...objects, '-o', elf]);

  const banned = run('avr-nm', [elf]).match(/ (malloc|delay)$/m);
  if (banned) throw new Error(`The sketch must not wait or use the heap, but it links ${banned[1]}().`);

  const hex = join(folder, 'sketch.hex');
  run('avr-objcopy', ['-O', 'ihex', '-R', '.eeprom', elf, hex]);
  return { hex: withUnixLines(readFileSync(hex, 'utf8')), size: run('avr-size', ['-C', elf]) };
}

function withUnixLines(text) {
  return text.replaceAll('\r\n', '\n');
}

const folder = mkdtempSync(join(tmpdir(), 'torus-life-firmware-'));
try {
  const { values } = parseArgs({ options: { check: { type: 'boolean' } } });
  const { hex, size } = build(folder);
  if (!values.check) {
    writeFileSync(HEX, hex);
  } else if (hex === withUnixLines(readFileSync(HEX, 'utf8'))) {
    console.log('firmware/torus_life.hex matches the sketch.');
  } else {
    throw new Error(
      'firmware/torus_life.hex differs from a fresh build. Run: node scripts/build-firmware.mjs',
    );
  }
  console.log(size.match(/^(Program|Data):.*$/gm).join('\n'));
} catch (error) {
  console.error(error.code === 'ENOENT' && error.syscall.startsWith('spawn') ? MISSING_TOOLS : error.message);
  process.exitCode = 1;
} finally {
  rmSync(folder, { recursive: true });
}
