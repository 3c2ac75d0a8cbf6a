import { isLit, OLED_BYTES, OLED_HEIGHT, OLED_WIDTH } from '@arcade/protocol';
import type { I2cDevice } from './pins';

/** How many bytes follow each command that takes any. */
const ARGUMENTS: Record<number, number> = { 0x20: 1, 0x81: 1, 0x8d: 1, 0xa8: 1, 0xd3: 1, 0xd5: 1, 0xd9: 1, 0xda: 1 };

/** An SSD1306 module in page addressing mode. As on the real one, its memory holds noise at power-up. */
export class Ssd1306 implements I2cDevice {
  private readonly memory = new Uint8Array(OLED_BYTES).fill(0x5a);
  private page = 0;
  private column = 0;
  private mirrored = false;
  private flipped = false;
  private on = false;
  private pumping = false;

  constructor(private readonly upsideDown = false) {}

  /** What the player sees, in the layout of a frame. */
  get picture(): Uint8Array {
    const picture = new Uint8Array(OLED_BYTES);
    for (let y = 0; y < OLED_HEIGHT; y++) {
      for (let x = 0; x < OLED_WIDTH; x++) {
        const at = (y >> 3) * OLED_WIDTH + x;
        if (this.isLit(x, y)) picture[at] = (picture[at] ?? 0) | (1 << (y & 7));
      }
    }
    return picture;
  }

  /** The usual module is upright when both its axes are reversed. */
  isLit(x: number, y: number): boolean {
    const column = this.mirrored === this.upsideDown ? OLED_WIDTH - 1 - x : x;
    const row = this.flipped === this.upsideDown ? OLED_HEIGHT - 1 - y : y;
    return this.on && this.pumping && isLit(this.memory, column, row);
  }

  receive([control, ...bytes]: number[]): void {
    if (control === 0x40) {
      for (const byte of bytes) this.memory[this.page * OLED_WIDTH + (this.column++ % OLED_WIDTH)] = byte;
    } else {
      while (bytes.length > 0) this.command(bytes.splice(0, 1 + (ARGUMENTS[bytes[0] ?? 0] ?? 0)));
    }
  }

  private command([code = 0, argument]: number[]): void {
    if (code < 0x10) this.column = (this.column & 0xf0) | code;
    else if (code < 0x20) this.column = (this.column & 0x0f) | ((code & 0x07) << 4);
    else if (code >> 3 === 0xb0 >> 3) this.page = code & 7;
    else if (code === 0xa0 || code === 0xa1) this.mirrored = code === 0xa1;
    else if (code === 0xc0 || code === 0xc8) this.flipped = code === 0xc8;
    else if (code === 0xae || code === 0xaf) this.on = code === 0xaf;
    else if (code === 0x8d) this.pumping = argument === 0x14;
    else if (code === 0x20 && argument !== 2) throw new Error('This model has page addressing only.');
  }
}
