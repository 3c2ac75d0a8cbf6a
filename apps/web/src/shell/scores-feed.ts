import type { ScoresFeed } from '@arcade/protocol';
import { useEffect, useRef } from 'react';
import { type LiveStatus, useLive } from './live';
import { refresh } from './queries';

/** A busy fleet must not set the pace of a page's requests. */
const AT_MOST_EVERY_MS = 1000;
/** Midnight sends no message, and a message can be lost. */
const AT_LEAST_EVERY_MS = 30_000;

/** Every route whose answer a new, renamed or hidden score can change. */
export const refreshScores = (): Promise<void> => refresh('/api/leaderboards', '/api/scores', '/api/claims');

/** Keeps the scores in the cache up to date, and passes each message on. One for a page is enough. */
export function useScoresFeed(onMessage?: (message: ScoresFeed) => void): LiveStatus {
  const isStale = useRef(false);

  useEffect(() => {
    let isRefreshing = false;
    const seldom = setInterval(() => void refreshScores(), AT_LEAST_EVERY_MS);
    const often = setInterval(() => {
      if (!isStale.current || isRefreshing) return;
      isStale.current = false;
      isRefreshing = true;
      void refreshScores().then(() => (isRefreshing = false));
    }, AT_MOST_EVERY_MS);
    return () => [seldom, often].forEach(clearInterval);
  }, []);

  return useLive<ScoresFeed>('/live/scores', (message) => {
    isStale.current = true;
    onMessage?.(message);
  });
}
