// The scores themselves. Whatever changes one goes through here, so that the boards follow in the same transaction.
import type { ScoreFilter } from '@arcade/protocol/http/scores';
import type { MatchResult } from '@arcade/service';
import { type Kysely, type SelectQueryBuilder, sql } from 'kysely';
import { openPeriods } from './boards/periods';
import { enter, reenter } from './boards/standings';
import type { ColumnTypes, Session } from './session';
import type { ScoreRow, ScoreTables } from './tables';

export type ScoreChange = Partial<Pick<ScoreRow, 'player' | 'box' | 'hidden' | 'moderated'>>;

const SCORE_TYPES: Required<ColumnTypes<ScoreRow>> = {
  id: 'bigint',
  match_id: 'text',
  seat: 'bigint',
  game: 'text',
  version: 'bigint',
  variant: 'text',
  score: 'bigint',
  at: 'bigint',
  duration_ms: 'bigint',
  player: 'text',
  entrant: 'text',
  box: 'text',
  site: 'text',
  source: 'text',
  hidden: 'bigint',
  moderated: 'bigint',
};

const entrantOf = (player: string | null): string | null => player?.toLowerCase() ?? null;

/** Stores the results that are not stored already, and returns their scores. */
export async function storeResults(session: Session, results: MatchResult[]): Promise<ScoreRow[]> {
  if (results.length === 0) return [];
  const recordings = results.map(({ matchId, recording }) => ({ id: matchId, recording: JSON.stringify(recording) }));
  // SQLite needs the `where` to tell `on conflict` from a join's `on`.
  const stored = await session.rows(sql<{ match_id: string }>`
    insert into recordings (match_id, recording)
    select * from ${session.given(recordings, { id: 'text', recording: 'text' })} as given where true
    on conflict do nothing returning match_id`);
  const fresh = new Set(stored.map(({ match_id }) => match_id));

  let id = await session.nextId('scores');
  const scores = results
    .filter(({ matchId }) => fresh.delete(matchId))
    .flatMap(({ matchId, game, variant, at, durationMs, seats, recording: { version } }) =>
      seats.map((seat): ScoreRow => {
        const match = { match_id: matchId, game, version, variant, at, duration_ms: durationMs };
        return { ...match, ...seat, id: id++, entrant: entrantOf(seat.player), hidden: 0, moderated: 0 };
      }),
    );
  await session.insert('scores', scores, SCORE_TYPES);
  await enter(session, scores, await openPeriods(session));
  return scores;
}

export function scoresOfMatch({ db }: Session, matchId: string): Promise<ScoreRow[]> {
  return db.selectFrom('scores').selectAll().where('match_id', '=', matchId).orderBy('seat').execute();
}

export function selectScores(
  db: Kysely<ScoreTables>,
  filter: ScoreFilter,
): SelectQueryBuilder<ScoreTables, 'scores', ScoreRow> {
  return db
    .selectFrom('scores')
    .selectAll()
    .where((row) => row.and(filter));
}

export async function changeScores(session: Session, scores: ScoreRow[], change: ScoreChange): Promise<void> {
  if (scores.length === 0 || Object.keys(change).length === 0) return;
  const ids = scores.map(({ id }) => id);
  const changed = await session.db
    .updateTable('scores')
    .set({ ...change, ...(change.player !== undefined && { entrant: entrantOf(change.player) }) })
    .where('id', 'in', ids)
    .returningAll()
    .execute();
  await reenter(session, scores, changed, await openPeriods(session));
}

/** Whether a visitor may still put the first name to it. */
export const isUnnamed = ({ player, hidden, moderated }: ScoreRow): boolean => player === null && !hidden && !moderated;
