import type { Area } from './seat-grid';

const RULER_PX = 100;
const LINE_HEIGHT = 1.15;
/** A browser rounds each letter's width, so a line is never filled quite to its end. */
const SHARE_FILLED = 0.96;
const SMALLEST = 1.5;
/** Below this size, a long word is broken sooner than made smaller. */
const SMALLEST_FOR_WHOLE_WORDS = 2.5;

let ruler: CanvasRenderingContext2D | null | undefined;

/** In its own em, in the page's bold letters. */
export function widthOf(text: string): number {
  if (ruler === undefined) {
    ruler = document.createElement('canvas').getContext('2d');
    if (ruler) ruler.font = `bold ${RULER_PX}px ${getComputedStyle(document.body).fontFamily}`;
  }
  return (ruler?.measureText(text).width ?? 0) / RULER_PX / SHARE_FILLED;
}

export const longestOf = (texts: string[]): string =>
  texts.reduce((longest, text) => (widthOf(text) > widthOf(longest) ? text : longest), '');

function linesFor(words: number[], space: number, line: number): number {
  let [lines, used] = [1, -space];
  for (const word of words) {
    if (used >= 0 && used + space + word > line) [lines, used] = [lines + 1, -space];
    used += space + word;
    while (used > line) [lines, used] = [lines + 1, used - line];
  }
  return lines;
}

/** The largest letters in which a text stays within an area, as a CSS size. */
export function sizeFor(text: string, [width, height]: Area, largest: number): string {
  const [words, space] = [text.split(' ').map(widthOf), widthOf(' ')];
  const fits = (size: number): boolean => {
    const isWhole = Math.max(...words) <= width / size || size < SMALLEST_FOR_WHOLE_WORDS;
    return isWhole && linesFor(words, space, width / size) * size * LINE_HEIGHT <= height;
  };
  let size = largest;
  while (size > SMALLEST && !fits(size)) size -= 0.1;
  return `${size.toFixed(1)}em`;
}

/** The CSS size at which a name stays on a line so many em wide. One that would be too small is cut instead. */
export const shrunkToFit = (name: string, width: number, smallest = 0.55): string =>
  `${Math.min(Math.max(width / widthOf(name), smallest), 1)}em`;
