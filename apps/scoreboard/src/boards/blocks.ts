// No index can tell which entry is the 500,000th, or how many lie above a score. So each board is cut into blocks
// whose sizes are kept, and either question adds up some hundred sizes and then counts inside one block.
import { type RawBuilder, sql } from 'kysely';
import type { Block, Position, Standing } from '../tables';
import type { ScoreTransaction } from '../transaction';

/** A block is split when it has grown to twice this. */
export const BLOCK_SIZE = 1024;

export const POSITION_TYPES = { board: 'bigint', minus_score: 'bigint', at: 'bigint', score_id: 'bigint' } as const;
const BLOCK_TYPES = { ...POSITION_TYPES, number: 'bigint', size: 'bigint' } as const;
const TOP: Position = { minus_score: Number.MIN_SAFE_INTEGER, at: 0, score_id: 0 };

export const IN_ORDER = sql`minus_score, at, score_id`;
const BACKWARDS = sql`minus_score desc, at desc, score_id desc`;

/** Without the plus signs, SQLite would seek by the first column alone and scan all equal scores. */
const positionIn = (table: string): RawBuilder<unknown> =>
  sql.raw(`(+${table}.minus_score, +${table}.at, +${table}.score_id)`);

export function addFirstBlocks(transaction: ScoreTransaction, boards: number[]): Promise<void> {
  const blocks = boards.map((board) => ({ board, number: 0, size: 0, ...TOP }));
  return transaction.insert('blocks', blocks, BLOCK_TYPES);
}

/** Keeps the sizes true once these standings have been added and removed. */
export async function resize(transaction: ScoreTransaction, added: Standing[], removed: Standing[]): Promise<void> {
  const changes = [...added.map((row) => ({ ...row, change: 1 })), ...removed.map((row) => ({ ...row, change: -1 }))];
  if (changes.length === 0) return;
  const resized = await transaction.rows(sql<Block>`
    update blocks set size = size + changed.change
    from (
      select given.board as of_board, sum(change) as change, (
        select number from blocks where board = given.board and (${IN_ORDER}) <= ${positionIn('given')}
        order by ${BACKWARDS} limit 1
      ) as of_number
      from ${transaction.given(changes, { ...POSITION_TYPES, change: 'bigint' })} as given group by 1, 3
    ) as changed
    where board = of_board and number = of_number
    returning board, number, size, ${IN_ORDER}`);
  for (const block of resized) await split(transaction, block);
}

async function split(transaction: ScoreTransaction, block: Block): Promise<void> {
  if (block.size < 2 * BLOCK_SIZE) return;
  const { board } = block;
  const [start] = await transaction.rows(standingsFrom(block, BLOCK_SIZE, 1));
  if (!start) throw new Error(`Leaderboard ${board} has fewer standings than its blocks count`);
  const blocks = transaction.db.selectFrom('blocks').where('board', '=', board);
  const { number } = await blocks.select(({ fn }) => fn.countAll<number>().as('number')).executeTakeFirstOrThrow();
  const rest = { ...start, board, number, size: block.size - BLOCK_SIZE };
  await transaction.rows(
    sql`update blocks set size = ${BLOCK_SIZE} where board = ${board} and number = ${block.number}`,
  );
  await transaction.insert('blocks', [rest], BLOCK_TYPES);
  await split(transaction, rest);
}

export function standingsFrom(start: Block, offset: number, limit: number): RawBuilder<Position> {
  return sql`
    select ${IN_ORDER} from standings
    where board = ${start.board} and (${IN_ORDER}) >= (${start.minus_score}, ${start.at}, ${start.score_id})
    order by ${IN_ORDER} limit ${limit} offset ${offset}`;
}

/** The block that holds the entry at this offset, or else the last; with how many lie above it, and the board's total. */
export async function blockAt(
  transaction: ScoreTransaction,
  board: number,
  offset: number,
): Promise<(Block & { above: number; total: number }) | undefined> {
  const [block] = await transaction.rows(sql<Block & { above: number; total: number }>`
    select * from (
      select *, sum(size) over (order by ${IN_ORDER} rows unbounded preceding) - size as above,
        (select sum(size) from blocks where board = ${board}) as total
      from blocks where board = ${board}
    ) as counted
    where above <= ${offset} order by ${BACKWARDS} limit 1`);
  return block;
}

/** For each score, one more than the number of higher entries on its board. */
export async function ranksOf(
  transaction: ScoreTransaction,
  scores: { board: number; score: number }[],
): Promise<number[]> {
  const asked = scores.map((score, turn) => ({ ...score, turn }));
  // Unless it is materialized, PostgreSQL looks for the edge again for each block of the board.
  const ranks = await transaction.rows(sql<{ rank: number }>`
    with given as materialized (
      select *, (
        select number from blocks where board = asked.board and minus_score < -asked.score order by ${BACKWARDS} limit 1
      ) as number
      from ${transaction.given(asked, { turn: 'bigint', board: 'bigint', score: 'bigint' })} as asked
    )
    select 1
      + (select coalesce(sum(size), 0) from blocks where board = edge.board and (${IN_ORDER}) < ${positionIn('edge')})
      + (select count(*) from standings
         where board = edge.board and (${IN_ORDER}) >= ${positionIn('edge')} and minus_score < -given.score) as rank
    from given cross join blocks as edge
    where edge.board = given.board and edge.number = given.number order by turn`);
  return ranks.map(({ rank }) => rank);
}
