import type { Score } from '@arcade/protocol/http/scores';
import { type ReactNode, useEffect, useState } from 'react';
import { ReplayView } from '../../replay/replay-view';
import { useTexts } from '../../shell/texts';
import { whoOf } from '../words';
import { Boundary } from '../../shell/unattended-boundary';

const AGAIN_AFTER_MS = 3000;

/** The end of a match, over and over. */
export function Screening({ score, lastMs }: { score: Score; lastMs: number }): ReactNode {
  const t = useTexts();
  const [showing, setShowing] = useState(0);
  const [ended, setEnded] = useState<number>();
  useEffect(() => {
    if (ended === undefined) return;
    const timer = setTimeout(() => setShowing(ended + 1), AGAIN_AFTER_MS);
    return () => clearTimeout(timer);
  }, [ended]);

  return (
    <figure className="tv-screening" aria-label={t('tv.replay')}>
      <figcaption className="truncate">
        <span className="dot" /> {t.rich('tv.replay-of', { who: <bdi key="who">{whoOf(t, score)}</bdi> })}
      </figcaption>
      <Boundary>
        <ReplayView
          key={showing}
          matchId={score.matchId}
          seat={score.seat}
          lastMs={lastMs}
          onEnd={() => setEnded(showing)}
        />
      </Boundary>
    </figure>
  );
}
