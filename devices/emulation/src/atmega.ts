import * as avr from 'avr8js';
import type { I2cDevice } from './pins';

export const CYCLES_PER_MS = 16_000;
const HERTZ = CYCLES_PER_MS * 1000;
const SLEEP = 0x9588;
const RAM_BYTES = 2048;
const I2C_BITS_A_BYTE = 9;
/** Of port C. */
const [SDA_BIT, SCL_BIT] = [4, 5];

const setsLowStackByte = (opcode = 0): boolean => (opcode & 0xfe0f) === 0xbe0d;

/** An ATmega328P from power-up, with what avr8js leaves out: pull-ups, sleep, and the time that I2C takes. */
export class Atmega {
  readonly cpu: avr.CPU;
  readonly usart: avr.AVRUSART;
  readonly adc: avr.AVRADC;
  /** The lowest address that the stack has reached. */
  lowestStack = Infinity;
  /** A device is holding SDA low, as after a reset in mid-byte. Nothing gets through until SCL is pulsed by hand. */
  private jammed = false;
  private readonly i2cPort: avr.AVRIOPort;
  /** Pins that a switch joins to ground. */
  private readonly grounded = new Set<number>();
  /** In the order of the UNO's pin numbers. */
  private readonly ports: avr.AVRIOPort[];

  constructor(
    program: Uint16Array,
    eeprom: avr.EEPROMMemoryBackend,
    i2c: ReadonlyMap<number, I2cDevice>,
    onOutput: (pin: number, high: boolean) => void,
  ) {
    const cpu = (this.cpu = new avr.CPU(program, RAM_BYTES));
    for (const timer of [avr.timer0Config, avr.timer2Config]) new avr.AVRTimer(cpu, timer);
    new avr.AVREEPROM(cpu, eeprom);
    new avr.AVRWatchdog(cpu, avr.watchdogConfig, new avr.AVRClock(cpu, HERTZ));
    this.usart = new avr.AVRUSART(cpu, avr.usart0Config, HERTZ);
    this.adc = new avr.AVRADC(cpu, avr.adcConfig);
    this.i2cPort = new avr.AVRIOPort(cpu, avr.portCConfig);
    this.wireI2c(i2c);
    this.ports = [avr.portDConfig, avr.portBConfig].map((config) => new avr.AVRIOPort(cpu, config));
    this.ports.forEach((port, index) =>
      port.addListener((value, before) => {
        for (let bit = 0; bit < 8; bit++) {
          if (!((value ^ before) & (1 << bit))) continue;
          const pin = index * 8 + bit;
          if (port.pinState(bit) <= avr.PinState.High) onOutput(pin, this.isHigh(pin));
          else this.ground(pin, this.grounded.has(pin));
        }
      }),
    );
  }

  isHigh(pin: number): boolean {
    return this.ports[pin >> 3]?.pinState(pin & 7) === avr.PinState.High;
  }

  ground(pin: number, closed: boolean): void {
    if (closed) this.grounded.add(pin);
    else this.grounded.delete(pin);
    const port = this.ports[pin >> 3];
    port?.setPin(pin & 7, !closed && port.pinState(pin & 7) === avr.PinState.InputPullUp);
  }

  jamI2c(jammed: boolean): void {
    this.jammed = jammed;
    this.i2cPort.setPin(SDA_BIT, !jammed);
  }

  run(cycles: number): void {
    const { cpu } = this;
    const { avrInstruction } = avr;
    const end = cpu.cycles + cycles;
    let lowest = this.lowestStack;
    while (cpu.cycles < end) {
      const sleeps = cpu.progMem[cpu.pc] === SLEEP;
      avrInstruction(cpu);
      if (sleeps) this.sleep();
      else cpu.tick();
      // The pointer is moved a byte at a time, and may be far out in between.
      if (cpu.SP < lowest && cpu.interruptsEnabled && !setsLowStackByte(cpu.progMem[cpu.pc])) lowest = cpu.SP;
    }
    this.lowestStack = lowest;
  }

  /** Skips from one peripheral's event to the next, until an interrupt moves the program counter. */
  private sleep(): void {
    const { cpu } = this;
    const clock = cpu as unknown as { nextClockEvent: { cycles: number } };
    const { pc } = cpu;
    for (cpu.tick(); cpu.pc === pc; cpu.tick()) {
      if (clock.nextClockEvent.cycles > cpu.cycles) cpu.cycles = clock.nextClockEvent.cycles;
    }
  }

  private wireI2c(devices: ReadonlyMap<number, I2cDevice>): void {
    const twi = new avr.AVRTWI(this.cpu, avr.twiConfig, HERTZ);
    const afterByte = (done: () => void): unknown =>
      this.cpu.addClockEvent(done, (I2C_BITS_A_BYTE * HERTZ) / twi.sclFrequency);
    this.i2cPort.addListener(() => this.jamI2c(this.jammed && this.i2cPort.pinState(SCL_BIT) !== avr.PinState.Low));
    let device: I2cDevice | undefined;
    const bytes: number[] = [];
    twi.eventHandler = {
      start: () => twi.completeStart(),
      connectToSlave: (address) => {
        device = this.jammed ? undefined : devices.get(address);
        afterByte(() => twi.completeConnect(device !== undefined));
      },
      writeByte: (byte) => {
        bytes.push(byte);
        afterByte(() => twi.completeWrite(true));
      },
      readByte: () => twi.completeRead(0xff),
      stop: () => {
        device?.receive(bytes.splice(0));
        twi.completeStop();
      },
    };
  }
}
