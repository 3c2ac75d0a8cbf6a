import type { BoardIndex, BoardName, Leaderboard } from '@arcade/protocol/http/scores';
import { useQuery } from '@tanstack/react-query';
import type { CSSProperties, ReactNode } from 'react';
import { PixelText } from '../../shell/pixel-text';
import type { ApiQuery } from '../../shell/queries';
import { useTexts } from '../../shell/texts';
import { boardQuery } from '../queries';
import { rangeName } from '../range';
import { gameName, keyOf, periodName, scoreMeaning, shownVariant, whereOf, whoOf } from '../words';
import type { Channel } from './channel';
import { Screening } from './screening';

const ROWS = 7;

export interface SceneProps {
  channel: Channel;
  index: BoardIndex;
}

interface Props extends SceneProps {
  board: BoardName;
  /** The keys of the scores that have just come in. */
  fresh: string[];
}

export const topQuery = ({ scope, range }: Channel, { game, ...board }: BoardName): ApiQuery<Leaderboard> =>
  boardQuery(game, { ...scope, ...range, ...board, limit: ROWS });

/** The top of one board, beside its leader's replay. */
export function Slide({ board, channel, index, fresh }: Props): ReactNode {
  const t = useTexts();
  const { data } = useQuery(topQuery(channel, board));
  const entries = data?.entries ?? [];
  const [leader] = entries;
  const about = [shownVariant(t, index, board), scoreMeaning(t, board) && t('tv.difference')];

  return (
    <section className="tv-scene" aria-label={t('boards.board')}>
      <header className="tv-heading">
        <h1>
          <PixelText>{gameName(index, board.game).toUpperCase()}</PixelText>
        </h1>
        <div className="tv-about">
          {channel.range ? (
            <h2 className="tv-range">{rangeName(t, { ...channel.range, timeZone: index.timeZone })}</h2>
          ) : (
            <h2>{periodName(t, board.period)}</h2>
          )}
          <p>{about.filter(Boolean).join(' · ')}</p>
        </div>
      </header>
      <ol className="tv-ranks">
        {entries.map((entry, row) => (
          <li
            key={keyOf(entry)}
            data-medal={entry.rank}
            className={fresh.includes(keyOf(entry)) ? 'fresh' : undefined}
            style={
              { '--row': row, '--share': Math.max(entry.score, 0) / Math.max(leader?.score ?? 1, 1) } as CSSProperties
            }
          >
            <span className="tv-rank">{entry.rank}</span>
            <bdi className={entry.player ? 'tv-name truncate' : 'tv-name truncate muted'}>{whoOf(t, entry)}</bdi>
            <bdi className="tv-place truncate">{entry.player && whereOf(t, entry)}</bdi>
            <span className="tv-score">
              <PixelText>{entry.score}</PixelText>
            </span>
          </li>
        ))}
        {data &&
          Array.from({ length: ROWS - entries.length }, (_, n) => (
            <li key={n} className="vacant" aria-hidden>
              <span className="tv-rank">{entries.length + n + 1}</span>
              {n === 0 && <span className="tv-name muted">{t('tv.vacant')}</span>}
            </li>
          ))}
      </ol>
      {leader?.replayable && <Screening key={keyOf(leader)} score={leader} lastMs={channel.slideMs} />}
    </section>
  );
}
