import type { RoomSeat } from '@arcade/protocol/http/rooms';
import type { CSSProperties, ReactNode } from 'react';
import { shrunkToFit, widthOf } from './text-size';

/** In the arena's em, of which the screen is 54 high. Smaller letters cannot be read from the back of a room. */
const [SMALLEST_TEXT, LARGEST_TEXT] = [1.9, 4];
/** With its gap, in its own letters' em. */
const TILE_HEIGHT = 1.9;
/** A few longer names are made smaller, sooner than all the others too. */
const SHARE_SHOWN_WHOLE = 0.85;
const LARGEST_DOT = 4;

/** The room that there is, in the arena's em. */
export type Area = [width: number, height: number];

export type NamedSeat = Pick<RoomSeat, 'box' | 'name' | 'mark' | 'online'>;

function tileWidthFor(seats: NamedSeat[]): number {
  const widths = seats.map(({ name }) => widthOf(name)).sort((a, b) => a - b);
  return 0.95 + Math.min(Math.max(widths[Math.floor(widths.length * SHARE_SHOWN_WHOLE)] ?? 0, 3.6), 14);
}

export const namesThatFit = (seats: NamedSeat[], [width, height]: Area): number =>
  Math.floor(width / tileWidthFor(seats) / SMALLEST_TEXT) * Math.floor(height / TILE_HEIGHT / SMALLEST_TEXT);

/** The columns in which so many cells of this shape come out largest, and their scale then. */
function bestFit(
  count: number,
  [width, height]: Area,
  [cellWidth, cellHeight]: Area,
  largest: number,
): { columns: number; scale: number } {
  const fits = Array.from({ length: Math.max(count, 1) }, (_, index) => {
    const columns = index + 1;
    return {
      columns,
      scale: Math.min(width / columns / cellWidth, height / Math.ceil(count / columns) / cellHeight, largest),
    };
  });
  return fits.reduce((best, fit) => (fit.scale > best.scale ? fit : best));
}

/** Every seat, as large as the area lets it be: by name if that can be read, and otherwise as a light. */
export function SeatGrid({ seats, area }: { seats: NamedSeat[]; area: Area }): ReactNode {
  const [hasNames, tileWidth] = [seats.length <= namesThatFit(seats, area), tileWidthFor(seats)];
  const { columns, scale } = hasNames
    ? bestFit(seats.length, area, [tileWidth, TILE_HEIGHT], LARGEST_TEXT)
    : bestFit(seats.length, area, [1, 1], LARGEST_DOT);
  const tile = hasNames ? Math.min(area[0] / columns / scale, 1.3 * tileWidth) : 1;
  return (
    <ul
      className={hasNames ? 'arena-seats' : 'arena-dots'}
      style={{ fontSize: `${scale}em`, '--tile': `${tile - 0.01}em` } as CSSProperties}
    >
      {seats.map(({ box, name, mark, online }) => (
        <li key={box} data-mark={mark} data-online={online}>
          <bdi
            className={hasNames ? 'truncate' : 'visually-hidden'}
            style={{ fontSize: shrunkToFit(name, tile - 0.9) }}
          >
            {name}
          </bdi>
        </li>
      ))}
    </ul>
  );
}
