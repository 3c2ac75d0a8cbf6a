import type { Area } from './seat-grid';

/** Of a bold letter, as a share of its size, with room for the gaps at the ends of lines. */
const [LETTER_WIDTH, LINE_HEIGHT] = [0.68, 1.15];
const SMALLEST = 1.5;
/** Below this size, a long word is broken sooner than made smaller. */
const SMALLEST_FOR_WHOLE_WORDS = 2.5;

export const longestOf = (texts: string[]): string =>
  texts.reduce((longest, text) => (text.length > longest.length ? text : longest), '');

/** The largest letters in which a text stays within an area, as a CSS size. */
export function sizeFor(text: string, [width, height]: Area, largest: number): string {
  const wordLength = longestOf(text.split(' ')).length;
  const fits = (size: number): boolean =>
    Math.ceil((text.length * size * LETTER_WIDTH) / width) * size * LINE_HEIGHT <= height &&
    (wordLength * size * LETTER_WIDTH <= width || size < SMALLEST_FOR_WHOLE_WORDS);
  let size = largest;
  while (size > SMALLEST && !fits(size)) size -= 0.1;
  return `${size.toFixed(1)}em`;
}
