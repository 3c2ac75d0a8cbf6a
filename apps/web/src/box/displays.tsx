import './displays.css';
import { isLit, OLED_HEIGHT, OLED_WIDTH } from '@arcade/protocol/oled';
import { memo, type ReactNode, useLayoutEffect, useRef } from 'react';
import { CELL, dotsPath } from '../design/dots';
import { useTexts } from '../shell/texts';

const EVERY_DOT = { '#': Array<number>(8).fill(31) };
const LIT_PIXEL = [200, 240, 255, 255];

interface LcdProps {
  size: [columns: number, rows: number];
  lines: string[];
  glyphs: Record<string, number[]>;
}

export const Lcd = memo(function Lcd({ size: [columns, rows], lines, glyphs }: LcdProps): ReactNode {
  const t = useTexts();
  return (
    <div className="lcd">
      <svg aria-hidden viewBox={`-3 -3 ${columns * CELL.width + 5} ${rows * CELL.height + 5}`}>
        <path className="lcd-unlit" d={dotsPath(Array<string>(rows).fill('#'.repeat(columns)), EVERY_DOT)} />
        <path className="lcd-lit" d={dotsPath(lines, glyphs)} />
      </svg>
      <p className="visually-hidden" role="status" aria-label={t('box.display')}>
        {lines.join('\n')}
      </p>
    </div>
  );
});

export function Oled({ frame }: { frame: Uint8Array }): ReactNode {
  const t = useTexts();
  const canvas = useRef<HTMLCanvasElement>(null);

  useLayoutEffect(() => {
    const image = new ImageData(OLED_WIDTH, OLED_HEIGHT);
    for (let y = 0; y < OLED_HEIGHT; y++) {
      for (let x = 0; x < OLED_WIDTH; x++) if (isLit(frame, x, y)) image.data.set(LIT_PIXEL, (y * OLED_WIDTH + x) * 4);
    }
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  }, [frame]);

  return (
    <div className="oled">
      <canvas ref={canvas} width={OLED_WIDTH} height={OLED_HEIGHT} role="img" aria-label={t('box.screen')} />
    </div>
  );
}
