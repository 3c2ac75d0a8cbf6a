import { EEPROMMemoryBackend } from 'avr8js';
import { FrameReader } from '../../bridge/src/frames';
import { Atmega, CYCLES_PER_MS } from './atmega';
import { Cable } from './cable';
import { type I2cDevice, type Pins, WiredBoard } from './pins';
import { SeegaGrid } from './seega-grid';
import { type Build, compile, type Sketch } from './sketch';
import { Ssd1306 } from './ssd1306';

/** The pin tables of docs/uno.md. */
const WIRING: Record<Build, { buttons?: Pins; leds?: Pins }> = {
  senso: { buttons: { red: 3, yellow: 4, green: 5, blue: 6 }, leds: { red: 8, yellow: 9, green: 10, blue: 11 } },
  pong: { buttons: { up: 6, down: 5 } },
  snake: { buttons: { up: 6, down: 5, left: 4, right: 3, restart: 7, pause: 8 } },
  seega: { leds: { green: 8, red: 9 } },
};
const BUZZER_PIN = 12;
const OLED_ADDRESS = 0x3c;
const RAM_START = 0x100;
const EEPROM_BYTES = 1024;
const BOOTLOADER_MS = 1000;
const SLICE_MS = 4;
/** On a busy machine the board's clock falls behind, instead of starving the test. */
const LONGEST_SLICE_MS = 500;
/** Half a wave of the lowest note. */
const SILENT_AFTER_MS = 20;

/** The compiled sketch on an emulated UNO, wired as one of the builds and running in step with real time. */
export class EmulatedUno extends WiredBoard {
  readonly cable = new Cable((bytes) => {
    this.framesReceived.push(...this.frames.read(Uint8Array.from(bytes)));
    this.receive(bytes);
  });
  readonly framesReceived: Buffer[] = [];
  readonly i2c = new Map<number, I2cDevice>();
  readonly oled: Ssd1306;
  readonly grid = new SeegaGrid();
  private readonly frames = new FrameReader();
  private readonly sketch: Sketch;
  private readonly eeprom = new EEPROMMemoryBackend(EEPROM_BYTES);
  private chip: Atmega | undefined;
  private timer: NodeJS.Timeout | undefined;
  private earlierMs = 0;
  private incoming: number[] = [];
  private buzzes: number[] = [];

  /** @param source The sketch's folder, for another than today's. */
  constructor(
    readonly build: Build,
    source?: string,
  ) {
    super(WIRING[build]);
    this.sketch = compile(build, source);
    this.oled = new Ssd1306(build === 'snake');
    this.i2c.set(OLED_ADDRESS, this.oled);
  }

  get now(): number {
    return this.earlierMs + (this.chip?.cpu.cycles ?? 0) / CYCLES_PER_MS;
  }

  get hertz(): number {
    const [first = 0] = this.buzzes;
    const last = this.buzzes.at(-1) ?? 0;
    if (last === first || this.now - last > SILENT_AFTER_MS) return 0;
    return ((this.buzzes.length - 1) * 500) / (last - first);
  }

  /** The RAM that neither variables nor the stack have touched since power-up. */
  get freeBytes(): number {
    return (this.chip?.lowestStack ?? 0) - RAM_START - this.sketch.staticBytes;
  }

  async plug(): Promise<this> {
    this.start();
    await this.cable.plug();
    return this;
  }

  async unplug(): Promise<void> {
    this.halt();
    await this.cable.unplug();
  }

  /** What opening a real UNO's port does: the bootloader swallows a second's bytes, and the sketch starts over. */
  reset(): void {
    this.halt();
    this.timer = setTimeout(() => this.start(), BOOTLOADER_MS);
  }

  /** Runs the board on by itself, faster than real time. */
  skip(ms: number): void {
    this.chip?.run(ms * CYCLES_PER_MS);
  }

  /** Lets this much of the board's own time pass. */
  wait(ms: number): Promise<void> {
    return new Promise((resolve) => this.chip?.cpu.addClockEvent(resolve, ms * CYCLES_PER_MS));
  }

  protected drive(pin: number, changes: [ms: number, closed: boolean][]): Promise<void> {
    const { chip } = this;
    this.touchedAt = this.now;
    for (const [ms, closed] of changes) chip?.cpu.addClockEvent(() => chip.ground(pin, closed), ms * CYCLES_PER_MS);
    return this.wait(changes.at(-1)?.[0] ?? 0);
  }

  private start(): void {
    const chip = new Atmega(this.sketch.program, this.eeprom, this.i2c, (pin, high) => this.onOutput(pin, high));
    const outgoing: number[] = [];
    this.chip = chip;
    for (const pin of this.closedPins) chip.ground(pin, true);
    // The worst that a reset can do to a display.
    chip.jamI2c(true);
    chip.usart.onByteTransmit = (byte) => outgoing.push(byte);
    chip.usart.onRxComplete = () => this.receive([]);

    let ranAt = performance.now();
    this.timer = setInterval(() => {
      const now = performance.now();
      this.skip(Math.min(now - ranAt, LONGEST_SLICE_MS));
      ranAt = now;
      this.cable.toHost(outgoing.splice(0));
    }, SLICE_MS);
  }

  private halt(): void {
    clearInterval(this.timer);
    for (const pin of Object.values(this.wiring.leds ?? {})) this.onOutput(pin, false);
    this.earlierMs = this.now;
    this.chip = undefined;
  }

  /** Bytes arrive at the line's speed, whether or not the sketch keeps up. */
  private receive(bytes: number[]): void {
    const usart = this.chip?.usart;
    this.incoming = usart?.rxEnable ? this.incoming.concat(bytes) : [];
    if (this.incoming[0] !== undefined && usart?.writeByte(this.incoming[0])) this.incoming.shift();
  }

  private onOutput(pin: number, high: boolean): void {
    const at = this.now;
    if (Object.values(this.wiring.leds ?? {}).includes(pin)) this.edges.push({ pin, high, at });
    else if (this.build === 'seega' && this.chip) this.grid.onOutput(this.chip, pin, high);
    else if (pin === BUZZER_PIN) this.buzzes = [...this.buzzes.filter((time) => at - time < SILENT_AFTER_MS), at];
  }
}
