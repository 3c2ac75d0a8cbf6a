// A contest's log. It is stored, so every event must go on meaning what it does today. It has no names in it.
import type { Amendment, Result } from './format';

/** One match of a call, and its seating. Both go by `matchId`. */
export interface Leg {
  matchId: string;
  seats: { entrant: number; box: string }[];
}

export type Rules =
  { format: 'best-score'; tries: number; sameSeed: boolean } | { format: 'knockout'; isVersus: boolean };

export type ContestEvent =
  /** Also brings back one who has been withdrawn. */
  | { type: 'entered'; entrant: number }
  | { type: 'withdrawn'; entrant: number; isByHost: boolean }
  /** `first` are the best seeds, in order. The others follow as they entered. */
  | { type: 'started'; rules: Rules; first: number[] }
  /** The time is up: matches in play go on, and no other begins. */
  | { type: 'closed' }
  /** The host has finished it: matches in play stop too. */
  | { type: 'stopped' }
  | { type: 'reopened' }
  | { type: 'called'; match: number; seed: number; legs: Leg[] }
  | { type: 'arrived'; match: number; entrant: number }
  /** The call's time has run out on those who have not arrived. */
  | { type: 'missed'; match: number }
  /** The call has lost a box, and its match goes back to its place in the queue. */
  | { type: 'cancelled'; match: number }
  /** With a result for each seat. */
  | { type: 'ended'; matchId: string; results: Result[]; isCutShort: boolean }
  | ({ type: 'amended' } & Amendment);

export type LoggedEvent = ContestEvent & { at: number };
