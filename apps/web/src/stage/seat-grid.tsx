import type { RoomSeat } from '@arcade/protocol/http/rooms';
import type { CSSProperties, ReactNode } from 'react';

/** In the arena's em, of which the screen is 54 high. Smaller letters cannot be read from the back of a room. */
const [SMALLEST_TEXT, LARGEST_TEXT] = [1.9, 4];
/** A tile's least width and its height, with the gaps, in its own letters' em. */
const [TILE_WIDTH, TILE_HEIGHT] = [7.2, 1.9];
const LARGEST_DOT = 4;

/** The room that there is, in the arena's em. */
export type Area = [width: number, height: number];

export const namesThatFit = ([width, height]: Area): number =>
  Math.floor(width / TILE_WIDTH / SMALLEST_TEXT) * Math.floor(height / TILE_HEIGHT / SMALLEST_TEXT);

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
export function SeatGrid({ seats, area }: { seats: RoomSeat[]; area: Area }): ReactNode {
  const hasNames = seats.length <= namesThatFit(area);
  const { columns, scale } = hasNames
    ? bestFit(seats.length, area, [TILE_WIDTH, TILE_HEIGHT], LARGEST_TEXT)
    : bestFit(seats.length, area, [1, 1], LARGEST_DOT);
  const tile = hasNames ? Math.min(area[0] / columns / scale, 1.6 * TILE_WIDTH) : 1;
  return (
    <ul
      className={hasNames ? 'arena-seats' : 'arena-dots'}
      style={{ fontSize: `${scale}em`, '--tile': `${tile - 0.01}em` } as CSSProperties}
    >
      {seats.map(({ box, name, mark, online }) => (
        <li key={box} data-mark={mark} data-online={online}>
          <bdi className={hasNames ? 'truncate' : 'visually-hidden'}>{name}</bdi>
        </li>
      ))}
    </ul>
  );
}
