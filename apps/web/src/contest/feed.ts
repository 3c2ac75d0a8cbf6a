import type { Contest, ContestFeed } from '@arcade/protocol/http/contests';
import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { statusOf } from '../shell/api';
import { useLive } from '../shell/live';
import { type ApiQuery, apiQuery, refresh } from '../shell/queries';
import { contestRoute } from './paths';

/** Thirty-two boxes must not set the pace of a page's requests. */
const AT_MOST_EVERY_MS = 400;
/** A message can be lost. */
const AT_LEAST_EVERY_MS = 10_000;

export const contestQuery = (id: string): ApiQuery<Contest> => apiQuery<Contest>(contestRoute(id));

/** The cache still has the last answer of a contest that has been deleted. */
export const isGone = ({ error }: Pick<UseQueryResult, 'error'>): boolean => statusOf(error) === 404;

/** Keeps a whole contest up to date. With no id it follows nothing. */
export function useLiveContest(id: string | null): { query: UseQueryResult<Contest>; isLive: boolean } {
  const query = useQuery({ ...contestQuery(id ?? ''), enabled: id !== null, refetchInterval: AT_LEAST_EVERY_MS });
  const isStale = useRef(false);
  const status = useLive<ContestFeed>(id && `/live/contests/${encodeURIComponent(id)}`, () => (isStale.current = true));

  useEffect(() => {
    if (id === null) return;
    // A refresh drops the answer that is on its way, so on a slow network none would ever arrive.
    let isBusy = false;
    const timer = setInterval(() => {
      if (!isStale.current || isBusy) return;
      [isStale.current, isBusy] = [false, true];
      void refresh(contestRoute(id)).then(() => (isBusy = false));
    }, AT_MOST_EVERY_MS);
    return () => clearInterval(timer);
  }, [id]);

  return { query, isLive: status === 'live' };
}

/** The knockout that is seeded from a finished contest. It is followed only until it starts. */
export function useFollowingKnockout(contest: Contest | undefined): Contest | undefined {
  const id = contest?.state === 'finished' ? contest.followedBy : null;
  const known = useQuery({ ...contestQuery(id ?? ''), enabled: false });
  useLiveContest((known.data?.state ?? 'planned') === 'planned' ? id : null);
  return isGone(known) ? undefined : known.data;
}
