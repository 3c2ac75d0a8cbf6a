import type { MatchEvent } from '@arcade/protocol';
import { ranksOf } from './boards/blocks';
import { ALL_TIME, type BoardFilter, findBoards } from './boards/boards';
import { bestOn } from './boards/pages';
import type { Result } from './entry';
import { shownPlayer } from './scores';
import type { Session } from './session';
import type { ScoreRow } from './tables';

type Contest = Pick<ScoreRow, 'game' | 'variant' | 'source'>;

/** The all-time board that a score's rank and record are about. Bots have their own. */
export const mainBoardOf = ({ game, variant, source }: Contest): BoardFilter => ({
  game,
  variant,
  ...ALL_TIME,
  source: source === 'bot' ? source : undefined,
});

const nameOf = (contest: Contest): string => JSON.stringify(mainBoardOf(contest));

/** The best score on each board, or null. */
type Records = Map<string, number | null>;

/** What these results have to beat. Ask before they are stored. */
export async function recordsBefore(session: Session, results: Result[]): Promise<Records> {
  const records: Records = new Map();
  for (const contest of results.flatMap((result) => result.seats.map(({ source }) => ({ ...result, source })))) {
    if (!records.has(nameOf(contest))) records.set(nameOf(contest), await bestOn(session, mainBoardOf(contest)));
  }
  return records;
}

/** The events for scores that have just been stored. */
export async function eventsOf(session: Session, scores: ScoreRow[], before: Records): Promise<MatchEvent[]> {
  if (scores.length === 0) return [];
  const boards = await findBoards(session, scores.map(mainBoardOf));
  const placed = scores.map(({ score }, n) => ({ score, board: boards[n] ?? 0 }));
  const ranks = await ranksOf(session, placed);

  const records = new Map(before);
  return scores.map((row, n) => {
    const { match_id: matchId, seat, game, variant, score, player, box, site, source, duration_ms: durationMs } = row;
    const record = score > (records.get(nameOf(row)) ?? -Infinity);
    if (record) records.set(nameOf(row), score);
    const at = new Date(row.at).toISOString();
    return {
      matchId,
      seat,
      game,
      variant,
      score,
      player: shownPlayer(player),
      box,
      site,
      source,
      at,
      durationMs,
      rank: ranks[n] ?? 1,
      record,
    };
  });
}
