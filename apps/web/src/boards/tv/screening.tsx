import type { Score } from '@arcade/protocol/http/scores';
import { type ReactNode, useEffect, useState } from 'react';
import { ReplayView } from '../../replay/replay-view';
import { useTexts } from '../../shell/texts';
import { whoOf } from '../words';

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
    <figure className="tv-screening" aria-label="Replay">
      <figcaption className="truncate">
        <span className="dot" /> Replay: <bdi>{whoOf(t, score)}</bdi>
      </figcaption>
      <ReplayView
        key={showing}
        matchId={score.matchId}
        seat={score.seat}
        lastMs={lastMs}
        onEnd={() => setEnded(showing)}
      />
    </figure>
  );
}
