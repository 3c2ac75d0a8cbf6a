import './celebration.css';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useEffectEvent } from 'react';
import { Confetti } from '../../shell/confetti';
import { PixelText } from '../../shell/pixel-text';
import { useTexts } from '../../shell/texts';
import { gameName, keyOf, shownVariant, whereOf, whoOf } from '../words';
import { Screening } from './screening';
import type { SceneProps } from './slide';
import { type NewRecord, recordQuery } from './use-records';

const CELEBRATE_MS = 15_000;

interface Props extends SceneProps {
  record: NewRecord;
  onEnd: () => void;
}

/** It follows the board, so a name shows as it is claimed, and it ends early if the score is hidden or beaten. */
export function Celebration({ record, channel, index, onEnd }: Props): ReactNode {
  const t = useTexts();
  const { data } = useQuery(recordQuery(channel, record));
  const [top, ...others] = data?.entries ?? [];
  const isOver = data !== undefined && (!top || keyOf(top) !== record.key);
  const end = useEffectEvent(onEnd);
  useEffect(() => {
    const timer = setTimeout(end, isOver ? 0 : CELEBRATE_MS);
    return () => clearTimeout(timer);
  }, [isOver]);
  if (!top || isOver) return null;

  // Whoever lost a duel never held the top, and has only the mirror image of its winner's score.
  const beaten = others.find(({ matchId, place, score }) => matchId !== top.matchId && place === 1 && score > 0);
  const details = [
    gameName(index, top.game),
    shownVariant(t, index, record.board),
    top.player && whereOf(t, top),
    beaten && beaten.score < top.score && t('tv.ahead', { lead: top.score - beaten.score, who: whoOf(t, beaten) }),
  ];
  return (
    <section className="tv-scene tv-celebration" aria-label={t('tv.celebration')}>
      <Confetti />
      <div className="tv-triumph">
        <h1>
          <PixelText>{t(`tv.record.${channel.range ? 'range' : record.board.period}`).replace(/\s/g, ' ')}</PixelText>
        </h1>
        <p className="tv-triumph-score">
          <PixelText>{top.score}</PixelText>
        </p>
        <bdi className="tv-triumph-name truncate">{whoOf(t, top)}</bdi>
        <p>{details.filter(Boolean).join(' · ')}</p>
      </div>
      {top.replayable && <Screening score={top} lastMs={CELEBRATE_MS} />}
    </section>
  );
}
