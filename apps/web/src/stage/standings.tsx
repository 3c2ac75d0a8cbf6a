import type { RoomSeat } from '@arcade/protocol/http/rooms';
import type { CSSProperties, ReactNode } from 'react';
import { useTexts } from '../shell/texts';

const MOST_ROWS = 8;

export const inOrderOfPlace = (seats: RoomSeat[]): RoomSeat[] =>
  [...seats].sort((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity));

/** The leaders only: nobody is shown to be last of a class. Each box tells its own player more. */
export function Standings({ seats, most = MOST_ROWS }: { seats: RoomSeat[]; most?: number }): ReactNode {
  const t = useTexts();
  const best = Math.max(...seats.map(({ score }) => score ?? 0), 1);
  return (
    <ol className="arena-standings" aria-label={t('stage.standings')}>
      {inOrderOfPlace(seats)
        .slice(0, most)
        .map(({ box, name, place, score, note, mark }, row) => (
          <li
            key={box}
            data-place={place}
            data-mark={mark}
            style={{ '--share': `${(Math.max(score ?? 0, 0) / best) * 100}%`, '--row': row } as CSSProperties}
          >
            <b>{place}</b>
            <bdi className="truncate">{name}</bdi>
            {note && <small>{note}</small>}
            <b className="number">{t.intl.formatNumber(score ?? 0)}</b>
          </li>
        ))}
    </ol>
  );
}
