// Which scores a TV celebrates. A match's own `record` will not do: that is of all time and the whole fleet.
import type { MatchEvent } from '@arcade/protocol';
import type { BoardName, Leaderboard } from '@arcade/protocol/http/scores';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { type ApiQuery, queryClient } from '../../shell/queries';
import { keyOf } from '../words';
import type { Channel } from './channel';
import { topQuery } from './slide';

const MAX_RECORDS = 3;
/** A busy fleet must not set the pace of requests. */
const CHECK_EVERY_MS = 1000;

/** A score that has gone to the top of this board. */
export interface NewRecord {
  board: BoardName;
  key: string;
}

interface Records {
  /** The one whose turn it is. */
  record: NewRecord | undefined;
  consider: (match: MatchEvent) => void;
  next: () => void;
}

/** The record's board, under a key of its own: no answer from before the score may stand in for it. */
export function recordQuery(channel: Channel, { board, key }: NewRecord): ApiQuery<Leaderboard> {
  const query = topQuery(channel, board);
  return { ...query, queryKey: [...query.queryKey, key] };
}

/** For the longest of the TV's periods whose board this score leads. */
async function recordOf(channel: Channel, match: MatchEvent): Promise<NewRecord | undefined> {
  let record: NewRecord | undefined;
  for (const period of channel.periods) {
    const candidate = { board: { game: match.game, variant: match.variant, period }, key: keyOf(match) };
    const [top] = (await queryClient.fetchQuery({ ...recordQuery(channel, candidate), retry: false })).entries;
    if (!top || keyOf(top) !== candidate.key) break;
    record = candidate;
  }
  return record;
}

export function useRecords(channel: Channel): Records {
  const [records, setRecords] = useState<NewRecord[]>([]);
  /** For each variant, the best score not yet looked into. */
  const contenders = useRef(new Map<string, MatchEvent>());

  const checkNext = useEffectEvent(() => {
    const [next] = contenders.current;
    if (!next) return;
    const [variant, match] = next;
    contenders.current.delete(variant);
    recordOf(channel, match).then(
      (record) => record && setRecords((all) => [...all, record].slice(0, MAX_RECORDS)),
      // The board will show it, without the fanfare.
      () => undefined,
    );
  });
  useEffect(() => {
    const timer = setInterval(checkNext, CHECK_EVERY_MS);
    return () => clearInterval(timer);
  }, []);

  return {
    record: records[0],
    consider: (match) => {
      const variant = `${match.game}/${match.variant}`;
      if (match.score > (contenders.current.get(variant)?.score ?? 0)) contenders.current.set(variant, match);
    },
    next: () => setRecords((all) => all.slice(1)),
  };
}
