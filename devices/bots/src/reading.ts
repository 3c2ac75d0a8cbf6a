// Reading text off an OLED, by comparing it with the same text drawn in the arcade's font.
import { Screen } from '@arcade/engine';
import { isLit } from '@arcade/protocol';

const expected = new Screen();

/** Whether a rectangle of the picture is just what `draw` makes of it. */
function matches(oled: Uint8Array, draw: (screen: Screen) => void, [left, top, width, height]: Box): boolean {
  draw(expected.clear());
  for (let y = top; y < top + height; y++) {
    for (let x = left; x < left + width; x++) if (isLit(oled, x, y) !== isLit(expected.bytes, x, y)) return false;
  }
  return true;
}
type Box = [left: number, top: number, width: number, height: number];

/** Whether the middle of the screen has this line. */
export function showsCentred(oled: Uint8Array, text: string, y: number, size = 1): boolean {
  const width = text.length * 6 * size;
  return matches(oled, (screen) => screen.centred(text, y, size), [(128 - width) >> 1, y, width + 1, 8 * size]);
}

export function digitAt(oled: Uint8Array, x: number, y: number, size: number): number | undefined {
  const box: Box = [x, y, 5 * size, 8 * size];
  return [...Array(10).keys()].find((digit) => matches(oled, (screen) => screen.text(`${digit}`, x, y, size), box));
}
