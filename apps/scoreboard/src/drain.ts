import type { ClaimOffer, MatchEvent } from '@arcade/protocol';
import { type BoxReplacement, type MatchInitials, type MatchResult, putInOutbox } from '@arcade/service/outbox';
import { offerClaims } from './claims';
import { type Taken, takeEntries } from './entries';
import { eventsOf, recordsBefore } from './records';
import { changeScores, isUnnamed, scoresOfMatch, storeResults } from './scores';
import type { Session } from './session';
import type { ScoreRow } from './tables';
import type { WordFilter } from '@arcade/service/names/word-filter';

/** Few enough that a match which ends meanwhile hardly waits for SQLite's one writer. */
const ENTRIES_PER_DRAIN = 25;
const SCORES_PER_HAND_DOWN = 50;

/** What to tell the others once the transaction has committed. */
export interface Drained extends Pick<Taken, 'refused'> {
  matches: MatchEvent[];
  offers: ClaimOffer[];
  changedGames: Set<string>;
  hasMore: boolean;
}

/** Moves the oldest entries from the outbox onto the leaderboards. */
export async function drain(session: Session, words: WordFilter, now: number): Promise<Drained> {
  const { entries, refused } = await takeEntries(session, ENTRIES_PER_DRAIN);
  const results = entries.filter((entry) => entry.type === 'result').map((result) => filtered(result, words));

  const records = await recordsBefore(session, results);
  const scores = await storeResults(session, results);
  const matches = await eventsOf(session, scores, records);
  const offers = await offerClaims(session, scores, now);

  const changed: ScoreRow[] = [];
  for (const initials of entries.filter((entry) => entry.type === 'initials')) {
    changed.push(...(await takeInitials(session, initials, words)));
  }
  const replacements = entries.filter((entry) => entry.type === 'replacement');
  changed.push(...(await handDown(session, replacements)));

  const hasMore = entries.length + refused.length === ENTRIES_PER_DRAIN || replacements.length > 0;
  return { matches, offers, changedGames: new Set(changed.map(({ game }) => game)), refused, hasMore };
}

/**
 * Gives some of the first dead box's scores to its spare. Until all have moved, the entry goes back in the outbox,
 * and so do later ones, since the spare may have been replaced in its turn.
 */
async function handDown(session: Session, replacements: BoxReplacement[]): Promise<ScoreRow[]> {
  const [first, ...later] = replacements;
  if (!first) return [];
  const scores = await session.db
    .selectFrom('scores')
    .selectAll()
    .where('box', '=', first.from)
    .where('at', '<=', first.at)
    .limit(SCORES_PER_HAND_DOWN)
    .execute();
  await changeScores(session, scores, { box: first.to });
  for (const entry of scores.length < SCORES_PER_HAND_DOWN ? later : replacements) await putInOutbox(session.db, entry);
  return scores;
}

/** A guest chose its own name. Any other box's was set by the operator. */
function filtered(result: MatchResult, words: WordFilter): MatchResult {
  const seats = result.seats.map((seat) =>
    seat.source === 'browser' && seat.player && !words.allows(seat.player) ? { ...seat, player: null } : seat,
  );
  return { ...result, seats };
}

async function takeInitials(session: Session, initials: MatchInitials, words: WordFilter): Promise<ScoreRow[]> {
  const { matchId, seat, player } = initials;
  if (!words.allows(player)) return [];
  const scores = (await scoresOfMatch(session, matchId)).filter((score) => score.seat === seat && isUnnamed(score));
  await changeScores(session, scores, { player });
  return scores;
}
