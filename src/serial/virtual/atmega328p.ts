// An ATmega328P from one reset to the next: avr8js, and the few things that it leaves out.

import {
  adcConfig,
  ADCMuxInputType,
  AVRADC,
  AVRClock,
  AVREEPROM,
  avrInstruction,
  AVRIOPort,
  AVRTimer,
  AVRUSART,
  AVRWatchdog,
  clockConfig,
  CPU,
  type EEPROMBackend,
  portBConfig,
  portCConfig,
  portDConfig,
  timer0Config,
  timer1Config,
  usart0Config,
  watchdogConfig,
} from 'avr8js';
import { ERASED, FLASH_PAGE_BYTES } from '../intel-hex.ts';

export const CLOCK_HZ = 16_000_000;

/** The flags in MCUSR, by which a bootloader decides whether to listen. */
const RESET_CAUSES = { power: 0x1, external: 0x2, watchdog: 0x8 } as const;
export type ResetCause = keyof typeof RESET_CAUSES;

const SRAM_BYTES = 2048;
const SLEEP_OPCODE = 0x9588;
const SPM_OPCODE = 0x95e8;
const SPMCSR = 0x57;
const PGERS = 0x2;
const PGWRT = 0x4;
const SPMEN = 0x1;
const Z_REGISTER = 30;
const SMCR = 0x53;
/** The bits of SMCR that are clear in the two sleep modes which keep the ADC running: idle and noise reduction. */
const DEEP_SLEEP_MODES = 0xc;
const ADEN = 0x80;
const ADSC = 0x40;
/** A sleeping chip skips this many cycles at a time: 32 µs, well under the time of one serial byte. */
const DOZE_CYCLES = 512;
/** Two bytes in the receive buffer, and one in the shift register. */
const UART_CAPACITY = 3;

export interface ChipWiring {
  readonly flash: Uint16Array;
  readonly eeprom: EEPROMBackend;
  /** The byte address at which the chip starts. */
  readonly resetVector: number;
  readAnalog(channel: number): number;
  transmit(byte: number): void;
}

export class Atmega328p {
  readonly portB: AVRIOPort;
  readonly portC: AVRIOPort;
  readonly portD: AVRIOPort;
  /** avr8js leaves the I/O registers alone on a reset, so the owner must then make a new chip. */
  watchdogFired = false;
  readonly #cpu: CPU;
  readonly #usart: AVRUSART;
  readonly #received: number[] = [];
  readonly #pageBuffer = new Uint8Array(FLASH_PAGE_BYTES).fill(ERASED);
  #isAsleep = false;
  #owedCycles = 0;

  constructor(wiring: ChipWiring, cause: ResetCause) {
    const cpu = (this.#cpu = new CPU(wiring.flash, SRAM_BYTES));
    cpu.pc = wiring.resetVector / 2;
    cpu.data[watchdogConfig.MCUSR] = RESET_CAUSES[cause];
    cpu.reset = (): void => void (this.watchdogFired = true);

    this.portB = new AVRIOPort(cpu, portBConfig);
    this.portC = new AVRIOPort(cpu, portCConfig);
    this.portD = new AVRIOPort(cpu, portDConfig);
    // These attach themselves to the CPU's registers.
    new AVRTimer(cpu, timer0Config);
    new AVRTimer(cpu, timer1Config);
    new AVREEPROM(cpu, wiring.eeprom);
    new AVRWatchdog(cpu, watchdogConfig, new AVRClock(cpu, CLOCK_HZ, clockConfig));

    const adc = new AVRADC(cpu, adcConfig);
    adc.onADCRead = (input): void => {
      const reading = input.type === ADCMuxInputType.SingleEnded ? wiring.readAnalog(input.channel) : 0;
      cpu.addClockEvent(() => adc.completeADCRead(reading), adc.sampleCycles);
    };

    this.#usart = new AVRUSART(cpu, usart0Config, CLOCK_HZ);
    this.#usart.onByteTransmit = (byte): void => wiring.transmit(byte);
    this.#addReceiveBuffer();
  }

  get baudRate(): number {
    return this.#usart.baudRate;
  }

  get memory(): Uint8Array {
    return this.#cpu.data;
  }

  /** A byte that arrives with the receiver off or full is lost. */
  receive(byte: number): void {
    if (!this.#usart.rxEnable || this.#received.length === UART_CAPACITY) return;
    this.#received.push(byte);
    this.#offerReceivedByte();
  }

  run(cycles: number): void {
    const cpu = this.#cpu;
    // Looked up once: unbundled, as in the tests, each use of an import goes through a getter.
    const execute = avrInstruction;
    const end = cpu.cycles + this.#owedCycles + cycles;
    while (cpu.cycles < end && !this.watchdogFired) {
      if (this.#isAsleep) {
        cpu.cycles += DOZE_CYCLES;
      } else {
        const opcode = cpu.progMem[cpu.pc];
        if (opcode === SLEEP_OPCODE) this.#fallAsleep();
        else if (opcode === SPM_OPCODE) this.#storeProgramMemory();
        execute(cpu);
      }
      const { pc } = cpu;
      cpu.tick();
      // Only an interrupt moves the program counter in a tick.
      if (cpu.pc !== pc) this.#isAsleep = false;
    }
    this.#owedCycles = end - cpu.cycles;
  }

  /** As the datasheet says, going to sleep with the ADC on starts a conversion of the channel last chosen. */
  #fallAsleep(): void {
    this.#isAsleep = true;
    const { data } = this.#cpu;
    const control = data[adcConfig.ADCSRA];
    if (control & ADEN && !(data[SMCR] & DEEP_SLEEP_MODES))
      this.#cpu.writeData(adcConfig.ADCSRA, control | ADSC);
  }

  /** avr8js holds one received byte, and forgets it whenever a control register is written. */
  #addReceiveBuffer(): void {
    const { readHooks, writeHooks } = this.#cpu;
    const readData = readHooks[usart0Config.UDR];
    readHooks[usart0Config.UDR] = (address): number => {
      const byte = readData(address);
      this.#received.shift();
      this.#offerReceivedByte();
      return byte;
    };
    for (const register of [usart0Config.UCSRA, usart0Config.UCSRB]) {
      const write = writeHooks[register];
      writeHooks[register] = (...args): boolean => {
        write(...args);
        this.#offerReceivedByte();
        return true;
      };
    }
  }

  #offerReceivedByte(): void {
    if (this.#received.length > 0) this.#usart.writeByte(this.#received[0], true);
  }

  /** The instruction with which a bootloader erases, fills and writes a page of flash. */
  #storeProgramMemory(): void {
    const { data, dataView, progBytes } = this.#cpu;
    const address = dataView.getUint16(Z_REGISTER, true) % progBytes.length;
    const offset = address % FLASH_PAGE_BYTES;
    const page = progBytes.subarray(address - offset, address - offset + FLASH_PAGE_BYTES);
    if (data[SPMCSR] === SPMEN) {
      this.#pageBuffer.set(data.subarray(0, 2), offset & ~1);
    } else if (data[SPMCSR] === (PGERS | SPMEN)) {
      page.fill(ERASED);
    } else if (data[SPMCSR] === (PGWRT | SPMEN)) {
      // Writing can only clear bits.
      page.set(page.map((byte, index) => byte & this.#pageBuffer[index]));
      this.#pageBuffer.fill(ERASED);
    }
    data[SPMCSR] = 0;
  }
}
