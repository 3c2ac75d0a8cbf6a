// What tells a chart's series apart besides their colour: a hatching for bars, and dashes and a dot for lines.
import type { ReactNode } from 'react';

/** Bars are counts, and stack. Lines are levels. */
export type Shape = 'bars' | 'lines';

const TILE = 8;
const RISING = 'M-1 9L9-1M-1 1L1-1M7 9L9 7';
const FALLING = 'M-1-1L9 9M7-1L9 1M-1 7L1 9';
/** SVG paths over one tile. There are as many as there are kinds of error. */
const HATCHINGS = [
  '',
  RISING,
  'M0 2H8M0 6H8',
  FALLING,
  'M1 2H3M5 6H7',
  'M2 0V8M6 0V8',
  RISING + FALLING,
  'M0 4H8M4 0V8',
  'M0 6L4 2L8 6',
  'M2 2H6V6H2Z',
  'M4 1V7',
];
const HATCH_WIDTH = 1.5;
const DOT = { dashes: [], size: 6, isRing: false };
/** A value between two gaps makes no line, so it is drawn as a dot or a ring of this size. */
const LINES = [DOT, { dashes: [8, 5], size: 9, isRing: true }, { dashes: [2, 4], size: 15, isRing: true }];

const hatchingOf = (index: number): string => HATCHINGS[index % HATCHINGS.length] ?? '';
export const lineOf = (index: number): (typeof LINES)[number] => LINES[index % LINES.length] ?? DOT;

/** The fill of a chart's `index`th bars. @param scale Device pixels to a CSS pixel. */
export function patternOf(index: number, colour: string, ink: string, scale: number): CanvasPattern | string {
  const tile = document.createElement('canvas');
  tile.width = tile.height = Math.round(TILE * scale);
  const pen = tile.getContext('2d');
  if (!pen) return colour;
  pen.scale(tile.width / TILE, tile.height / TILE);
  Object.assign(pen, { fillStyle: colour, strokeStyle: ink, lineWidth: HATCH_WIDTH });
  pen.fillRect(0, 0, TILE, TILE);
  pen.stroke(new Path2D(hatchingOf(index)));
  return pen.createPattern(tile, 'repeat') ?? colour;
}

/** The same in a legend. */
export function Swatch({ shape, index, colour }: { shape: Shape; index: number; colour: string }): ReactNode {
  const paint = `var(--${colour})`;
  if (shape === 'lines') {
    const { dashes, size, isRing } = lineOf(index);
    return (
      <svg className="ops-swatch" width={5 * TILE} height={2 * TILE} stroke={paint} strokeWidth={2} aria-hidden>
        <path d={`M0 ${TILE}H${3 * TILE}`} strokeDasharray={dashes.join(' ')} />
        <circle cx={4 * TILE} cy={TILE} r={size / 2 - 1} fill={isRing ? 'none' : paint} />
      </svg>
    );
  }
  return (
    <svg className="ops-swatch" width={2 * TILE} height={2 * TILE} style={{ background: paint }} aria-hidden>
      <g fill="none" stroke="var(--surface)" strokeWidth={HATCH_WIDTH}>
        {[0, TILE].flatMap((x) =>
          [0, TILE].map((y) => <path key={`${x} ${y}`} d={hatchingOf(index)} transform={`translate(${x} ${y})`} />),
        )}
      </g>
    </svg>
  );
}
