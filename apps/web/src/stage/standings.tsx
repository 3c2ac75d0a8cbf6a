import type { RoomSeat } from '@arcade/protocol/http/rooms';
import type { CSSProperties, ReactNode } from 'react';
import { useTexts } from '../shell/texts';
import { shrunkToFit } from './text-size';

export const MOST_ROWS = 8;
/** Of a row's letters in the arena's em, and then in their own: its padding and gaps, a digit, and a letter of a note. */
const [ROW_SIZE, MARGINS, DIGIT, NOTE_LETTER] = [2.4, 2.4, 0.68, 0.45];

export type PlacedSeat = Pick<RoomSeat, 'box' | 'name' | 'place' | 'score' | 'note' | 'mark'>;

export const inOrderOfPlace = (seats: PlacedSeat[]): PlacedSeat[] =>
  [...seats].sort((a, b) => (a.place ?? Infinity) - (b.place ?? Infinity));

interface Props {
  seats: PlacedSeat[];
  /** In the arena's em. */
  width: number;
  most?: number;
  /** How many of the first to leave out, for a later page. */
  skip?: number;
  hasScores?: boolean;
}

/** The leaders only: nobody is shown to be last of a class. Each box tells its own player more. */
export function Standings({ seats, width, most = MOST_ROWS, skip = 0, hasScores = true }: Props): ReactNode {
  const t = useTexts();
  const best = Math.max(...seats.map(({ score }) => score ?? 0), 1);
  return (
    <ol className="arena-standings" style={{ width: `${width}em` }} aria-label={t('stage.standings')}>
      {inOrderOfPlace(seats)
        .slice(skip, skip + most)
        .map(({ box, name, place, score, note = '', mark }, row) => {
          const points = hasScores ? t.intl.formatNumber(score ?? 0) : '';
          const forName = width / ROW_SIZE - MARGINS - DIGIT * `${place}${points}`.length - NOTE_LETTER * note.length;
          return (
            <li
              key={box}
              data-place={place}
              data-mark={mark}
              style={{ '--share': `${(Math.max(score ?? 0, 0) / best) * 100}%`, '--row': row } as CSSProperties}
            >
              <b>{place}</b>
              <bdi className="truncate" style={{ fontSize: shrunkToFit(name, forName) }}>
                {name}
              </bdi>
              {note && <small>{note}</small>}
              <b className="number">{points}</b>
            </li>
          );
        })}
    </ol>
  );
}
