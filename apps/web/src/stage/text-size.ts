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

const RULER_PX = 100;
let ruler: CanvasRenderingContext2D | null | undefined;

/** In its own em, in the page's bold letters. */
export function widthOf(name: string): number {
  if (ruler === undefined) {
    ruler = document.createElement('canvas').getContext('2d');
    if (ruler) ruler.font = `bold ${RULER_PX}px ${getComputedStyle(document.body).fontFamily}`;
  }
  return (ruler?.measureText(name).width ?? 0) / RULER_PX;
}

/** The CSS size at which a name stays on a line so many em wide. One that would be too small is cut instead. */
export const shrunkToFit = (name: string, width: number): string =>
  `${Math.min(Math.max(width / (widthOf(name) + 0.2), 0.55), 1)}em`;
