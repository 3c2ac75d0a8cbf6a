// Every combination of filters is a board of its own, kept up to date as scores come, so that reading one never sorts.
import type { Source } from '@arcade/protocol';
import { sql } from 'kysely';
import type { BoardKey, ScoreRow, Span } from '../tables';
import type { ScoreTransaction } from '../transaction';
import { addFirstBlocks, IN_ORDER } from './blocks';

export type OpenPeriod = Span & { id: number };

export const ALL_TIME: Span = { since: 0, until: Number.MAX_SAFE_INTEGER };

export interface BoardFilter extends Span {
  game: string;
  variant: string;
  site?: string;
  box?: string;
  /** By default all but bots. */
  source?: Source;
}

const SCOPE_TYPES = { game: 'text', variant: 'text', sources: 'text', site: 'text', box: 'text' } as const;
const KEY_TYPES = { period: 'bigint', ...SCOPE_TYPES } as const;
const SAME_SCOPE = sql.raw(
  Object.keys(SCOPE_TYPES)
    .map((column) => `${column} = given.${column}`)
    .join(' and '),
);

const nameOf = ({ period, game, variant, sources, site, box }: BoardKey): string =>
  `${period}\n${game}\n${variant}\n${sources}\n${site}\n${box}`;

/** Six boards a period at most. One box is never both real and a browser, so it needs no board for the two together. */
function keysOf({ game, variant, at, site, box, source }: ScoreRow, periods: OpenPeriod[]): BoardKey[] {
  const scopes = (site ? ['', site] : ['']).flatMap((site) => [
    { sources: source, site, box },
    { sources: source, site, box: '' },
    ...(source === 'bot' ? [] : [{ sources: 'people' as const, site, box: '' }]),
  ]);
  return periods
    .filter(({ since, until }) => since <= at && at < until)
    .flatMap(({ id }) => scopes.map((scope) => ({ period: id, game, variant, ...scope })));
}

/** Pairs each score with each board that it belongs on, making the boards that are new. */
export async function boardsOf(
  transaction: ScoreTransaction,
  scores: ScoreRow[],
  periods: OpenPeriod[],
): Promise<{ board: number; score: ScoreRow }[]> {
  const boards = new Map<string, BoardKey & { id: number }>();
  const pairs = scores.flatMap((score) =>
    keysOf(score, periods).map((key) => {
      const name = nameOf(key);
      const board = boards.get(name) ?? { ...key, id: 0 };
      boards.set(name, board);
      return { board, score };
    }),
  );

  const wanted = [...boards.values()];
  const found = await transaction.rows(sql<BoardKey & { id: number | null }>`
    select *, (select id from boards where period = given.period and ${SAME_SCOPE}) as id
    from ${transaction.given(wanted, KEY_TYPES)} as given`);
  const ids = new Map(found.map((board) => [nameOf(board), board.id]));
  for (const [name, board] of boards) board.id = ids.get(name) ?? 0;

  const missing = wanted.filter(({ id }) => id === 0);
  if (missing.length > 0) {
    const first = await transaction.nextId('boards');
    const made = missing.map((board, n) => (board.id = first + n));
    await transaction.insert('boards', missing, { id: 'bigint', ...KEY_TYPES });
    await addFirstBlocks(transaction, made);
  }
  return pairs.map(({ board, score }) => ({ board: board.id, score }));
}

/** The id of each filter's board, unless that is empty. */
export async function findBoards(
  transaction: ScoreTransaction,
  filters: BoardFilter[],
): Promise<(number | undefined)[]> {
  const keys = filters.flatMap(({ game, variant, since, until, site = '', box = '', source }, turn) => {
    const choices = source ? [source] : box ? ['box', 'browser'] : ['people'];
    return choices.map((sources) => ({ turn, since, until, game, variant, sources, site, box }));
  });
  const found = await transaction.rows(sql<{ turn: number; id: number | null }>`
    select turn, (
      select id from boards
      where period = (select id from periods where since = given.since and until = given.until and closed = 0)
        and ${SAME_SCOPE}
        and (select score_id from standings where board = boards.id order by ${IN_ORDER} limit 1) is not null
    ) as id
    from ${transaction.given(keys, { turn: 'bigint', since: 'bigint', until: 'bigint', ...SCOPE_TYPES })} as given`);
  return filters.map((_, n) => found.find(({ turn, id }) => turn === n && id !== null)?.id ?? undefined);
}

export const findBoard = async (transaction: ScoreTransaction, filter: BoardFilter): Promise<number | undefined> =>
  (await findBoards(transaction, [filter]))[0];

/** The variants of these games that have had a score. Each is found by one seek, however many boards it has. */
export function storedVariants(
  transaction: ScoreTransaction,
  games: readonly { id: string }[],
): Promise<Pick<BoardKey, 'game' | 'variant'>[]> {
  return transaction.rows(sql<Pick<BoardKey, 'game' | 'variant'>>`
    with recursive found (game, variant) as (
      select id, cast('' as text) from ${transaction.given([...games], { id: 'text' })} as given
      union all
      select game, (
        select min(variant) from boards
        where period = (select id from periods where since = ${ALL_TIME.since} and until = ${ALL_TIME.until} and closed = 0)
          and game = found.game and variant > found.variant
      ) from found where variant is not null
    )
    select game, variant from found where variant > '' order by variant`);
}
