import type { ClaimOffer, MatchEvent } from '@arcade/protocol';
import type { MatchInitials, MatchResult } from '@arcade/service';
import { ranksOf } from './boards/blocks';
import { type BoardFilter, findBoard } from './boards/boards';
import { bestOn } from './boards/pages';
import { offerClaims } from './claims';
import { type Taken, takeEntries } from './entries';
import { changeScores, isUnnamed, scoresOfMatch, storeResults } from './scores';
import type { Session } from './session';
import type { ScoreRow } from './tables';
import type { WordFilter } from './word-filter';

/** Few enough that a match which ends meanwhile hardly waits for SQLite's one writer. */
export const ENTRIES_PER_DRAIN = 25;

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

  const records = new Records(session);
  for (const result of results) for (const { source } of result.seats) await records.note({ ...result, source });
  const scores = await storeResults(session, results);
  const matches = await records.eventsOf(scores);
  const offers = await offerClaims(session, scores, now);

  const changedGames = new Set<string>();
  for (const entry of entries) {
    if (entry.type === 'result') continue;
    const changed = await takeInitials(session, entry, words);
    for (const { game } of changed) changedGames.add(game);
  }
  return { matches, offers, changedGames, refused, hasMore: entries.length + refused.length === ENTRIES_PER_DRAIN };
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

type Contest = Pick<ScoreRow, 'game' | 'variant' | 'source'>;

/** The all-time board that a score's rank and record are about. Bots have their own. */
export const mainBoardOf = ({ game, variant, source }: Contest): BoardFilter => ({
  game,
  variant,
  since: 0,
  source: source === 'bot' ? source : undefined,
});

/** The best score on each board as it was before a batch, and then as each of the batch's scores beats it. */
class Records {
  private readonly boards = new Map<string, { best: number; id?: number }>();

  constructor(private readonly session: Session) {}

  async note(contest: Contest): Promise<{ best: number; id?: number }> {
    const filter = mainBoardOf(contest);
    const name = JSON.stringify(filter);
    const board = this.boards.get(name) ?? { best: (await bestOn(this.session, filter)) ?? -Infinity };
    this.boards.set(name, board);
    return board;
  }

  async eventsOf(scores: ScoreRow[]): Promise<MatchEvent[]> {
    const placed = [];
    for (const row of scores) {
      const board = await this.note(row);
      board.id ??= await findBoard(this.session, mainBoardOf(row));
      placed.push({ row, board: board.id ?? 0, score: row.score, record: row.score > board.best });
      board.best = Math.max(board.best, row.score);
    }
    const ranks = placed.length > 0 ? await ranksOf(this.session, placed) : [];
    return placed.map(({ row, record }, n) => {
      const { match_id: matchId, seat, game, variant, score, player, box, site, source, duration_ms: durationMs } = row;
      const at = new Date(row.at).toISOString();
      const rank = ranks[n] ?? 1;
      return { matchId, seat, game, variant, score, player, box, site, source, at, durationMs, rank, record };
    });
  }
}
