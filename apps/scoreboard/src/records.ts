import type { MatchEvent } from '@arcade/protocol';
import { ranksOf } from './boards/blocks';
import { type BoardFilter, findBoard } from './boards/boards';
import { bestOn } from './boards/pages';
import type { Session } from './session';
import type { ScoreRow } from './tables';

type Contest = Pick<ScoreRow, 'game' | 'variant' | 'source'>;

/** The all-time board that a score's rank and record are about. Bots have their own. */
export const mainBoardOf = ({ game, variant, source }: Contest): BoardFilter => ({
  game,
  variant,
  since: 0,
  source: source === 'bot' ? source : undefined,
});

/** The best score on each board as it was before a batch, and then as each of the batch's scores beats it. */
export class Records {
  private readonly boards = new Map<string, { best: number; id?: number }>();

  constructor(private readonly session: Session) {}

  /** Call this for each score before the batch is stored. */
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
