import type { ReactNode } from 'react';
import { CELL, dotsPath } from '../design/dots';

/** The dots of an accent, as column and row. A capital has rows 0 to 6. */
const ACCENTS = new Map<string, number[][]>(
  Object.entries({
    '\u0300': [
      [1, -3],
      [2, -2],
    ],
    '\u0301': [
      [3, -3],
      [2, -2],
    ],
    '\u0302': [
      [1, -2],
      [2, -3],
      [3, -2],
    ],
    '\u0308': [
      [1, -2],
      [3, -2],
    ],
    '\u0327': [
      [2, 7],
      [1, 8],
    ],
  }),
);
/** What the LCD's font has in common with ASCII, with an accent only on a capital. */
const DRAWN = /^([A-Z][\u0300-\u0302\u0308\u0327]|[ -[\]-}])+$/;

/** Text in the LCD's own dots, as tall as the font size and in the text's colour. What they cannot draw is set as usual. */
export function PixelText({ children }: { children: string | number }): ReactNode {
  const text = String(children);
  const plain = text.normalize('NFD').replace(/\s/g, ' ').replace(/’/g, "'");
  if (!DRAWN.test(plain)) return text;

  const letters = plain.match(/.\p{M}?/gu) ?? [];
  const accents = letters.flatMap((letter, place) =>
    (ACCENTS.get(letter.charAt(1)) ?? []).map(([x = 0, y]) => `M${place * CELL.width + x} ${y}h.9v.9h-.9z`),
  );
  const path = dotsPath([letters.map((letter) => letter.charAt(0)).join('')]) + accents.join('');
  const width = letters.length * CELL.width - 1;
  return (
    <>
      <svg className="pixel-text" aria-hidden viewBox={`0 0 ${width} 7`} style={{ width: `${width / 8}em` }}>
        <path d={path} vectorEffect="non-scaling-stroke" />
      </svg>
      <span className="visually-hidden">{text}</span>
    </>
  );
}
