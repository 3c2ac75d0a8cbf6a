import type { BoardIndex, BoardName, Leaderboard } from '@arcade/protocol/http/scores';
import type { CSSProperties, ReactNode } from 'react';
import { PixelText } from '../../shell/pixel-text';
import { useTexts } from '../../shell/texts';
import { gameName, keyOf, periodName, variantName, whereOf, whoOf } from '../words';
import { type Channel, pathOf } from './channel';
import { Screening } from './screening';
import { useEdition } from './use-edition';
import type { News } from './use-news';

const ROWS = 7;

export interface SceneProps {
  channel: Channel;
  index: BoardIndex;
  news: News;
}

/** The top of one board, beside its leader's replay. */
export function Slide({ board, channel, index, news }: SceneProps & { board: BoardName }): ReactNode {
  const t = useTexts();
  const { data } = useEdition<Leaderboard>(pathOf(channel, board, ROWS), news.edition);
  const entries = data?.entries ?? [];
  const [leader] = entries;
  const hasVariants = index.games.some(({ id, variants }) => id === board.game && variants.length > 1);

  return (
    <section className="tv-scene" aria-label="Leaderboard">
      <header className="tv-heading">
        <h1>
          <PixelText>{gameName(index, board.game).toUpperCase()}</PixelText>
        </h1>
        <h2>{periodName(t, board.period)}</h2>
        {hasVariants && <p className="truncate">{variantName(t, board.game, board.variant)}</p>}
      </header>
      <ol className="tv-ranks">
        {entries.map((entry, row) => (
          <li
            key={keyOf(entry)}
            data-medal={entry.rank}
            className={news.recent.slice(0, 3).includes(keyOf(entry)) ? 'fresh' : undefined}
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
              {n === 0 && <span className="tv-name muted">Your name here</span>}
            </li>
          ))}
      </ol>
      {leader?.replayable && <Screening key={keyOf(leader)} score={leader} lastMs={channel.slideMs} />}
    </section>
  );
}
