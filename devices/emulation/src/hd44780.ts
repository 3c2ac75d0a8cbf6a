import type { I2cDevice } from './pins';

const DATA = 0x01;
const ENABLE = 0x04;
const BACKLIGHT = 0x08;
const COLUMNS = 16;
const SECOND_LINE = 0x40;
const GLYPH_SLOTS = 8;

/** A 16x2 HD44780 behind a PCF8574, which wakes up expecting eight wires. */
export class Hd44780 implements I2cDevice {
  private readonly text = new Uint8Array(0x80).fill(0x20);
  private readonly glyphs = new Uint8Array(GLYPH_SLOTS * 8);
  private memory = this.text;
  private address = 0;
  private pins = 0xff;
  private fourWires = false;
  private highNibble: number | undefined;
  private on = false;

  /** A custom character reads as the one of `font` that has the same dots, and anything unknown as "�". */
  constructor(private readonly font: Record<string, number[]> = {}) {}

  get lines(): string[] {
    if (!this.on || !(this.pins & BACKLIGHT)) return [];
    return [0, SECOND_LINE].map((start) =>
      Array.from(this.text.subarray(start, start + COLUMNS), (code) => this.characterOf(code))
        .join('')
        .trimEnd(),
    );
  }

  receive(bytes: number[]): void {
    for (const pins of bytes) {
      if (this.pins & ENABLE && !(pins & ENABLE)) this.latch(this.pins);
      this.pins = pins;
    }
  }

  private characterOf(code: number): string {
    if (code >= GLYPH_SLOTS) return code >= 0x20 && code <= 0x7d ? String.fromCharCode(code) : '�';
    const dots = this.glyphs.subarray(code * 8, code * 8 + 8).join();
    return Object.keys(this.font).find((character) => this.font[character]?.join() === dots) ?? '�';
  }

  private latch(pins: number): void {
    if (this.fourWires && this.highNibble === undefined) {
      this.highNibble = pins & 0xf0;
      return;
    }
    const byte = this.highNibble === undefined ? pins & 0xf0 : this.highNibble | (pins >> 4);
    this.highNibble = undefined;
    if (pins & DATA) this.memory[this.address++] = byte;
    else if (byte & 0x80) [this.memory, this.address] = [this.text, byte & 0x7f];
    else if (byte & 0x40) [this.memory, this.address] = [this.glyphs, byte & 0x3f];
    else if (byte & 0x20) this.fourWires = !(byte & 0x10);
    else if (byte >> 3 === 1) this.on = Boolean(byte & 0x04);
  }
}
