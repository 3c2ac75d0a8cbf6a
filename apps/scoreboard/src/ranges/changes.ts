// How a copy of the scores learns what has happened to them, whichever scoreboard did it. New scores are known by their
// ids. One that is changed or deleted gets the next revision, in place of any that it had.
import { sql } from 'kysely';
import type { ScoreRow } from '../tables';
import type { ScoreTransaction } from '../transaction';

const RANKED_COLUMNS = ['id', 'game', 'variant', 'score', 'at', 'entrant', 'box', 'site', 'source'] as const;

/** All that ranking needs of a score. */
export type RankedScore = Pick<ScoreRow, (typeof RANKED_COLUMNS)[number]>;

/** The last score stored, and the last change made. */
export interface Progress {
  id: number;
  revision: number;
}

export async function noteChanges(transaction: ScoreTransaction, scores: Pick<ScoreRow, 'id'>[]): Promise<void> {
  if (scores.length === 0) return;
  const numbered = scores.map(({ id }, n) => ({ id, turn: n + 1 }));
  // Without a `where`, SQLite takes the `on` for that of a join.
  await transaction.rows(sql`
    insert into changed_scores (score_id, revision)
    select id, turn + (select coalesce(max(revision), 0) from changed_scores)
    from ${transaction.given(numbered, { id: 'bigint', turn: 'bigint' })} as given where true
    on conflict (score_id) do update set revision = excluded.revision`);
}

export async function progressOf(transaction: ScoreTransaction): Promise<Progress> {
  const [row] = await transaction.rows(sql<Record<keyof Progress | 'deleted', number | null>>`
    select (select max(id) from scores) as id, (select max(id) from last_deleted_score) as deleted,
      (select max(revision) from changed_scores) as revision`);
  return { id: Math.max(row?.id ?? 0, row?.deleted ?? 0), revision: row?.revision ?? 0 };
}

/** The scores that are not hidden, after one id and up to another. */
export function scoresStored(transaction: ScoreTransaction, after: number, upTo: number): Promise<RankedScore[]> {
  return transaction.manyRows(
    sql`select * from scores where id > ${after} and id <= ${upTo} and hidden = 0`,
    RANKED_COLUMNS,
  );
}

/** The ids that were changed after one revision and up to another, and those of their scores that are still shown. */
export async function scoresChanged(
  transaction: ScoreTransaction,
  after: number,
  upTo: number,
): Promise<{ ids: number[]; shown: RankedScore[] }> {
  const changed = sql<{ score_id: number }>`
    select score_id from changed_scores where revision > ${after} and revision <= ${upTo}`;
  const shown = sql`select scores.* from (${changed}) as changed cross join scores where id = score_id and hidden = 0`;
  return {
    ids: (await transaction.rows(changed)).map(({ score_id }) => score_id),
    shown: await transaction.manyRows(shown, RANKED_COLUMNS),
  };
}
