import { MAX_GLYPHS } from '@arcade/protocol';
import { glyphOf, unaccented } from '../drawing/font';

/** The common HD44780 ROM has ASCII, but for a yen sign at the backslash and an arrow at the tilde. */
const isInRom = (character: string): boolean => character >= ' ' && character <= '}' && character !== '\\';

const encoder = new TextEncoder();
export const byteLength = (text: string): number => encoder.encode(text).length;

/** A room's boxes are mostly given the same lines, one after another. */
let last = { key: '', payload: '' };

/** The `lcd` payload for some lines: cut to the display, with as many glyphs as the box and the payload can hold. */
export function lcdPayload(lines: readonly string[], size: [number, number], maxPayload: number): string {
  const key = JSON.stringify([lines, size, maxPayload]);
  if (key !== last.key) last = { key, payload: encodeLines(lines, size, maxPayload) };
  return last.payload;
}

function encodeLines(lines: readonly string[], [columns, rows]: [number, number], maxPayload: number): string {
  const cells = lines.slice(0, rows).map((line) => [...line.normalize()].slice(0, columns));
  const special = [...new Set(cells.flat())].filter((character) => !isInRom(character) && glyphOf(character));
  const drawn = special.slice(0, MAX_GLYPHS);

  for (;;) {
    const shown = (character: string): string =>
      isInRom(character) || drawn.includes(character) ? character : unaccented(character);
    const payload = JSON.stringify({
      lines: cells.map((line) => line.map(shown).join('')),
      glyphs:
        drawn.length > 0 ? Object.fromEntries(drawn.map((character) => [character, glyphOf(character)])) : undefined,
    });
    if (byteLength(payload) <= maxPayload) return payload;
    // Glyphs go first; then text, from the end.
    if (drawn.pop() === undefined && cells.at(-1)?.pop() === undefined) cells.pop();
  }
}
