import { fontA00 } from '@wokwi/elements/dist/esm/lcd1602-font-a00';

/** A character's cell, with the gap that follows it. */
export const CELL = { width: 6, height: 9 };

const COLUMNS = [0, 1, 2, 3, 4];
const ROWS = 8;

/**
 * An SVG path of lines of text in an HD44780's dots, one unit each.
 * @param glyphs Rows for characters that its ROM lacks, with the leftmost dot in the highest bit.
 */
export function dotsPath(lines: readonly string[], glyphs: Record<string, number[]> = {}): string {
  let path = '';
  for (const [line, text] of lines.entries()) {
    for (const [place, character] of [...text].entries()) {
      const glyph = glyphs[character];
      for (let y = 0; y < ROWS; y++) {
        const row = (glyph ? glyph[y] : fontA00[character.charCodeAt(0) * ROWS + y]) ?? 0;
        for (const x of COLUMNS.filter((column) => row & (glyph ? 16 >> column : 1 << column))) {
          path += `M${place * CELL.width + x} ${line * CELL.height + y}h.9v.9h-.9z`;
        }
      }
    }
  }
  return path;
}
