import type { ClaimOffer, MatchEvent, ScoresFeed } from '@arcade/protocol';
import type { BoardName, Leaderboard } from '@arcade/protocol/http/scores';
import { useRef, useState } from 'react';
import { api } from '../../shell/api';
import { type LiveStatus, useLive } from '../../shell/live';
import { useRefresh } from '../use-refresh';
import { keyOf } from '../words';
import { carries, type Channel, pathOf } from './channel';

const MAX_OFFERS = 3;
const MAX_RECORDS = 3;
const MAX_RECENT = 50;

/** A score that has gone to the top of this board. */
export interface NewRecord {
  board: BoardName;
  key: string;
}

export interface News {
  status: LiveStatus;
  /** Counts up whenever a board may have changed. */
  edition: number;
  /** The newest first. */
  offers: ClaimOffer[];
  /** In the order in which to celebrate them. */
  records: NewRecord[];
  /** Scores that came in while the TV was on. */
  recent: string[];
  dropOffer: (code: string) => void;
  dropRecord: (key: string) => void;
}

/** The longest of the TV's periods whose board this score leads. An event's own `record` is of the whole fleet. */
async function recordOf(channel: Channel, match: MatchEvent): Promise<NewRecord | undefined> {
  let record: NewRecord | undefined;
  for (const period of channel.periods) {
    const board = { game: match.game, variant: match.variant, period };
    const [top] = (await api<Leaderboard>(pathOf(channel, board, 1))).entries;
    if (!top || keyOf(top) !== keyOf(match)) break;
    record = { board, key: keyOf(match) };
  }
  return record;
}

/** Follows the live feed for what concerns this TV. */
export function useNews(channel: Channel): News {
  const [edition, setEdition] = useState(0);
  const [offers, setOffers] = useState<ClaimOffer[]>([]);
  const [records, setRecords] = useState<NewRecord[]>([]);
  const [recent, setRecent] = useState<string[]>([]);
  const seen = useRef<MatchEvent[]>([]);
  /** For each variant, the best score not yet looked into. One is checked at each refresh. */
  const contenders = useRef(new Map<string, MatchEvent>());

  const dropOffer = (code: string): void => setOffers((all) => all.filter((offer) => offer.code !== code));
  const dropRecord = (key: string): void => setRecords((all) => all.filter((record) => record.key !== key));

  const refresh = useRefresh(checkNext);
  function checkNext(): void {
    setEdition((count) => count + 1);
    const [next] = contenders.current;
    if (!next) return;
    contenders.current.delete(next[0]);
    refresh();
    recordOf(channel, next[1]).then(
      (record) => record && setRecords((all) => [...all, record].slice(0, MAX_RECORDS)),
      // The board will show it, without the fanfare.
      () => undefined,
    );
  }

  const onMatch = (match: MatchEvent): void => {
    seen.current = [match, ...seen.current].slice(0, MAX_RECENT);
    setRecent(seen.current.map(keyOf));
    const variant = `${match.game}/${match.variant}`;
    if (match.score > (contenders.current.get(variant)?.score ?? 0)) contenders.current.set(variant, match);
    refresh();
  };
  const onOffer = (offer: ClaimOffer): void => {
    const match = seen.current.find((event) => keyOf(event) === keyOf(offer));
    if (!match) return;
    setOffers((all) => [offer, ...all.filter(({ box }) => box !== offer.box)].slice(0, MAX_OFFERS));
    // Both times are the server's, since a TV's own clock may be anything.
    setTimeout(() => dropOffer(offer.code), Date.parse(offer.expiresAt) - Date.parse(match.at));
  };
  const status = useLive<ScoresFeed>('/live/scores', (message) => {
    if (message.type === 'claim') onOffer(message.offer);
    else if (message.type !== 'match') refresh();
    else if (carries(channel, message.match)) onMatch(message.match);
  });

  return { status, edition, offers, records, recent, dropOffer, dropRecord };
}
