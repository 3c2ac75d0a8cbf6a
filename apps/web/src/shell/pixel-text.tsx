import type { ReactNode } from 'react';
import { CELL, dotsPath } from '../design/dots';

/** ASCII text in the LCD's own dots, as tall as the font size and in the text's colour. Other text is set as usual. */
export function PixelText({ children }: { children: string | number }): ReactNode {
  const text = String(children);
  if (!/^[ -[\]-}]+$/.test(text)) return text;

  const width = text.length * CELL.width - 1;
  return (
    <>
      <svg className="pixel-text" aria-hidden viewBox={`0 0 ${width} 7`} style={{ width: `${width / 8}em` }}>
        <path d={dotsPath([text])} vectorEffect="non-scaling-stroke" />
      </svg>
      <span className="visually-hidden">{text}</span>
    </>
  );
}
