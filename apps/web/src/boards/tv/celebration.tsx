import './celebration.css';
import type { Leaderboard, Period } from '@arcade/protocol/http/scores';
import { type CSSProperties, type ReactNode, useEffect, useEffectEvent } from 'react';
import { PixelText } from '../../shell/pixel-text';
import { useTexts } from '../../shell/texts';
import { gameName, keyOf, whereOf, whoOf } from '../words';
import { pathOf } from './channel';
import { Screening } from './screening';
import type { SceneProps } from './slide';
import { useEdition } from './use-edition';
import type { NewRecord } from './use-news';

const CELEBRATE_MS = 15_000;
const CONFETTI = 48;
const HEADLINES: Record<Period, string> = {
  day: 'BEST TODAY!',
  week: 'BEST THIS WEEK!',
  month: 'BEST THIS MONTH!',
  all: 'NEW RECORD!',
};

/** It follows the board, so a name shows as it is claimed, and it ends early if the score is hidden or beaten. */
export function Celebration({ record, channel, index, news }: SceneProps & { record: NewRecord }): ReactNode {
  const t = useTexts();
  const { data } = useEdition<Leaderboard>(pathOf(channel, record.board, 2), news.edition);
  const [top, second] = data?.entries ?? [];
  const isOver = data !== undefined && (!top || keyOf(top) !== record.key);
  const end = useEffectEvent(() => news.dropRecord(record.key));
  useEffect(() => {
    const timer = setTimeout(end, isOver ? 0 : CELEBRATE_MS);
    return () => clearTimeout(timer);
  }, [isOver]);
  if (!top || isOver) return null;

  return (
    <section className="tv-scene tv-celebration" aria-label="New record">
      <div className="tv-confetti" aria-hidden>
        {Array.from({ length: CONFETTI }, (_, n) => (
          <i key={n} style={confetto(n)} />
        ))}
      </div>
      <div className="tv-triumph">
        <h1>
          <PixelText>{HEADLINES[record.board.period]}</PixelText>
        </h1>
        <p className="tv-triumph-score">
          <PixelText>{top.score}</PixelText>
        </p>
        <bdi className="tv-triumph-name truncate">{whoOf(t, top)}</bdi>
        <p className="truncate">
          {gameName(index, top.game)}
          {top.player && ` · ${whereOf(t, top)}`}
          {second && second.score < top.score && ` · ${top.score - second.score} ahead of ${whoOf(t, second)}`}
        </p>
      </div>
      {top.replayable && <Screening score={top} lastMs={CELEBRATE_MS} />}
    </section>
  );
}

/** Multiples of irrational numbers spread evenly, and look random. */
const confetto = (n: number): CSSProperties => ({
  left: `${(n * 61.803) % 100}%`,
  background: `var(--series-${1 + (n % 6)})`,
  animationDelay: `${(n * 1.732) % 4}s`,
  animationDuration: `${3 + ((n * 1.414) % 2)}s`,
});
