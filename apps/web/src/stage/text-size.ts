import type { Area } from './seat-grid';

/** Of a bold letter in a wide font, as a share of its size. */
const [LETTER_WIDTH, LINE_HEIGHT] = [0.64, 1.15];
const SMALLEST = 1.5;
/** Below this size, a long word is broken sooner than made smaller. */
const SMALLEST_FOR_WHOLE_WORDS = 2.5;

export const longestOf = (texts: string[]): string =>
  texts.reduce((longest, text) => (text.length > longest.length ? text : longest), '');

function linesFor(words: string[], lettersInLine: number): number {
  let [lines, used] = [1, -1];
  for (const { length } of words) {
    if (used >= 0 && used + 1 + length > lettersInLine) [lines, used] = [lines + 1, -1];
    used += 1 + length;
    while (used > lettersInLine) [lines, used] = [lines + 1, used - lettersInLine];
  }
  return lines;
}

/** The largest letters in which a text stays within an area, as a CSS size. */
export function sizeFor(text: string, [width, height]: Area, largest: number): string {
  const words = text.split(' ');
  const fits = (size: number): boolean => {
    const lettersInLine = Math.max(Math.floor(width / size / LETTER_WIDTH), 1);
    const isWhole = longestOf(words).length <= lettersInLine || size < SMALLEST_FOR_WHOLE_WORDS;
    return isWhole && linesFor(words, lettersInLine) * size * LINE_HEIGHT <= height;
  };
  let size = largest;
  while (size > SMALLEST && !fits(size)) size -= 0.1;
  return `${size.toFixed(1)}em`;
}
