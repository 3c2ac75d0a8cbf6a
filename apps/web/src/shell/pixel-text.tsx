import { fontA00 } from '@wokwi/elements/dist/esm/lcd1602-font-a00';
import type { ReactNode } from 'react';

/** ASCII text in the LCD's own dots, as tall as the font size and in the text's colour. Other text is set as usual. */
export function PixelText({ children }: { children: string | number }): ReactNode {
  const text = String(children);
  if (!/^[ -[\]-}]+$/.test(text)) return text;

  let path = '';
  for (const [index, character] of [...text].entries()) {
    for (let y = 0; y < 8; y++) {
      const row = fontA00[character.charCodeAt(0) * 8 + y] ?? 0;
      for (let x = 0; x < 5; x++) if (row & (1 << x)) path += `M${index * 6 + x} ${y}h.9v.9h-.9z`;
    }
  }
  const width = text.length * 6 - 1;
  return (
    <>
      <svg className="pixel-text" aria-hidden viewBox={`0 0 ${width} 7`} style={{ width: `${width / 8}em` }}>
        <path d={path} />
      </svg>
      <span className="visually-hidden">{text}</span>
    </>
  );
}
