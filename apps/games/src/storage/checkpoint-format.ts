// A cabinet as it is stored. Every format that was ever released must stay readable.
import type { MatchSetup, MatchSnapshot, Progress, Standing } from '@arcade/engine';
import type { Outcome, SeatResult } from '@arcade/service';
import type { PromptData } from '../prompts/prompt-queue';

export const CHECKPOINT_FORMAT = 2;

export interface CabinetCheckpoint {
  format: typeof CHECKPOINT_FORMAT;
  seats: SavedSeat[];
  /** None while nobody has played it. */
  match?: SavedMatch;
  /** The last match whose result was handed over. */
  lastMatchId?: string;
  outcome?: Outcome;
}

export interface SavedSeat {
  boot?: string;
  /** The buttons that the match takes to be down. */
  held: string[];
  /** By variant, since that boot. */
  bests: Record<string, number>;
  leftovers?: number;
  prompts?: PromptData[];
}

export type Entrant = Pick<SeatResult, 'seat' | 'box' | 'site' | 'source' | 'player' | 'namedIn'>;

/** How many of a seat's inputs got each credit, in milliseconds. */
export type CreditCounts = Record<number, number>;

/** Enough to go on with a match, and to make a result of it without its rules. */
export interface SavedMatch {
  id: string;
  /** The `keyOf` its cabinet's setup. */
  key: string;
  game: string;
  version: number;
  variant: string;
  setup: MatchSetup<unknown, number>;
  entrants: Entrant[];
  snapshot: MatchSnapshot<Progress, number>;
  standing: Standing;
  /** Its inputs are stored apart, in runs. */
  inputCount: number;
  credits: CreditCounts[];
  /** As its seating had it. */
  comeAndGo?: boolean;
}

/** What 0.1.0 stored, with no format number. */
interface FirstFormat {
  format?: undefined;
  places: SavedSeat[];
  bout?: Omit<SavedMatch, 'key' | 'snapshot' | 'standing' | 'credits'> & {
    lineup: string;
    match: SavedMatch['snapshot'];
    standing: number[];
  };
}

export function readCheckpoint(json: string): CabinetCheckpoint {
  const stored = JSON.parse(json) as CabinetCheckpoint | FirstFormat;
  if (stored.format) return stored;
  if (!stored.bout) return { format: CHECKPOINT_FORMAT, seats: stored.places };
  const { lineup: key, match: snapshot, standing: scores, ...rest } = stored.bout;
  return {
    format: CHECKPOINT_FORMAT,
    seats: stored.places,
    match: { ...rest, key, snapshot, standing: { scores }, credits: [] },
    lastMatchId: snapshot.end && rest.id,
  };
}
