import { OLED_BYTES, OLED_HEIGHT, OLED_WIDTH } from '@arcade/protocol';
import { letteringOf } from './lettering';

/** A monochrome picture of 128 by 64 pixels, with (0, 0) at the top left. What falls outside is cut off. */
export class Screen {
  readonly width = OLED_WIDTH;
  readonly height = OLED_HEIGHT;
  /** In SSD1306 layout: a byte is eight pixels down, the lowest bit on top. */
  readonly bytes = new Uint8Array(OLED_BYTES);

  clear(): this {
    this.bytes.fill(0);
    return this;
  }

  pixel(x: number, y: number): this {
    return this.fill(x, y, 1, 1);
  }

  /** Lights a rectangle, or with `lit` false darkens it. */
  fill(x: number, y: number, width: number, height: number, lit = true): this {
    const left = Math.max(x | 0, 0);
    const right = Math.min((x + width) | 0, OLED_WIDTH);
    const bottom = Math.min((y + height) | 0, OLED_HEIGHT);
    const { bytes } = this;
    for (let top = Math.max(y | 0, 0); top < bottom; top = (top | 7) + 1) {
      const rows = Math.min(bottom, (top | 7) + 1) - top;
      const mask = ((1 << rows) - 1) << (top & 7);
      const page = (top >> 3) * OLED_WIDTH;
      for (let at = page + left; at < page + right; at++) {
        bytes[at] = lit ? (bytes[at] ?? 0) | mask : (bytes[at] ?? 0) & ~mask;
      }
    }
    return this;
  }

  /** Draws a rectangle's edge, one pixel wide. */
  outline(x: number, y: number, width: number, height: number): this {
    this.fill(x, y, width, 1).fill(x, y + height - 1, width, 1);
    return this.fill(x, y, 1, height).fill(x + width - 1, y, 1, height);
  }

  /** Writes a line from its top left corner. At size 1 a character takes 6 by 8 pixels. */
  text(text: string, x: number, y: number, size = 1): this {
    for (const { left, top, width, height } of letteringOf(text).strokes)
      this.fill(x + left * size, y + top * size, width * size, height * size);
    return this;
  }

  /** Writes a line in the middle of the screen's width. */
  centred(text: string, y: number, size = 1): this {
    const width = letteringOf(text).width * size;
    return this.text(text, (OLED_WIDTH - width) >> 1, y, size);
  }
}
