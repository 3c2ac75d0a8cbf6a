import { sql } from 'kysely';
import type { ScoreRow } from '../tables';
import type { ScoreTransaction } from '../transaction';
import { blockAt, IN_ORDER, ranksOf, standingsFrom } from './blocks';
import { type BoardFilter, findBoard } from './boards';

export interface Page {
  total: number;
  entries: (ScoreRow & { rank: number })[];
}

export interface Range {
  limit: number;
  offset: number;
}

const EMPTY: Page = { total: 0, entries: [] };

export async function pageOf(
  transaction: ScoreTransaction,
  filter: BoardFilter,
  { limit, offset }: Range,
): Promise<Page> {
  const board = await findBoard(transaction, filter);
  const block = board === undefined ? undefined : await blockAt(transaction, board, offset);
  if (!block) return EMPTY;
  const scores = await transaction.rows(sql<ScoreRow>`
    select scores.* from (${standingsFrom(block, offset - block.above, limit)}) as page cross join scores
    where scores.id = page.score_id order by page.minus_score, page.at, page.score_id`);

  // Only the first entry can share its rank with an earlier page's.
  const [first] = scores;
  let [rank = 1] = first && offset > 0 ? await ranksOf(transaction, [{ board: block.board, score: first.score }]) : [];
  const entries = scores.map((score, n) => {
    if (n > 0 && score.score !== scores[n - 1]?.score) rank = offset + n + 1;
    return { ...score, rank };
  });
  return { total: block.total, entries };
}

export async function bestOn(transaction: ScoreTransaction, filter: BoardFilter): Promise<number | null> {
  const board = await findBoard(transaction, filter);
  if (board === undefined) return null;
  const [top] = await transaction.rows(sql<{ score: number }>`
    select -minus_score as score from standings where board = ${board} order by ${IN_ORDER} limit 1`);
  return top?.score ?? null;
}

/** The top entry of each box's own board, ranked. */
export async function boxBestsOf(
  transaction: ScoreTransaction,
  filter: BoardFilter,
  { limit, offset }: Range,
): Promise<Page> {
  const { game, variant, since, until, site = '', source = 'box' } = filter;
  const rows = await transaction.rows(sql<ScoreRow & { rank: number; total: number }>`
    with tops as materialized (
      select (select score_id from standings where board = boards.id order by ${IN_ORDER} limit 1) as id from boards
      where period = (select id from periods where since = ${since} and until = ${until} and closed = 0)
        and game = ${game} and variant = ${variant} and sources = ${source} and site = ${site} and box > ''
    ), page as (
      select scores.id, rank() over (order by score desc) as rank from tops cross join scores where scores.id = tops.id
      order by score desc, at, scores.id limit ${limit} offset ${offset}
    )
    select total, rank, scores.* from (select count(id) as total from tops) as counted
    left join page on true left join scores on scores.id = page.id order by rank, at, scores.id`);
  // A page past the end is one row that holds only the total.
  return { total: rows[0]?.total ?? 0, entries: rows.filter(({ rank }) => rank) };
}
