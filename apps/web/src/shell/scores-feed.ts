import type { ScoresFeed } from '@arcade/protocol';
import { useEffect, useRef } from 'react';
import { type LiveStatus, useLive } from './live';
import { queryClient, refresh } from './queries';
import { Shared } from './shared';

/** A busy fleet must not set the pace of a page's requests. */
const AT_MOST_EVERY_MS = 1000;
/** Midnight sends no message, and a message can be lost. */
const AT_LEAST_EVERY_MS = 30_000;
/** A refresh drops the answers that are on their way, so it waits for the last one, unless that seems to hang. */
const LONGEST_REFRESH_MS = 30_000;

/** Every route whose answer a new, renamed or hidden score can change. */
export const refreshScores = (): Promise<void> => refresh('/api/leaderboards', '/api/scores', '/api/claims');

const erasure = new Shared<never>();

/** Calls back when a player has been erased, for whatever keeps a name. The page is not told which. */
export const onErasure = erasure.subscribe;

export function forgetErased(): void {
  // What is not on the page would be shown as it was for a moment, the next time.
  queryClient.removeQueries({ type: 'inactive', predicate: ({ queryKey }) => queryKey[1] === 'api' });
  void refresh('/api/matches');
  erasure.set(undefined);
}

/** Keeps the scores in the cache up to date, and passes each message on. One for a page is enough. */
export function useScoresFeed(onMessage?: (message: ScoresFeed) => void): LiveStatus {
  const isStale = useRef(false);

  useEffect(() => {
    let busyUntil = 0;
    const seldom = setInterval(() => (isStale.current = true), AT_LEAST_EVERY_MS);
    const often = setInterval(() => {
      if (!isStale.current || performance.now() < busyUntil) return;
      isStale.current = false;
      busyUntil = performance.now() + LONGEST_REFRESH_MS;
      void refreshScores().then(() => (busyUntil = 0));
    }, AT_MOST_EVERY_MS);
    return () => [seldom, often].forEach(clearInterval);
  }, []);

  return useLive<ScoresFeed>('/live/scores', (message) => {
    isStale.current = true;
    if (message.type === 'erased') forgetErased();
    onMessage?.(message);
  });
}
