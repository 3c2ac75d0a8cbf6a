// Who stands on each board: every unnamed score, and each named player's best.
import { sql } from 'kysely';
import type { Position, ScoreRow, Standing } from '../tables';
import type { ScoreTransaction } from '../transaction';
import { IN_ORDER, POSITION_TYPES, resize } from './blocks';
import { boardsOf, type OpenPeriod } from './boards';

const isAhead = (a: Position, b: Position): boolean =>
  (a.minus_score - b.minus_score || a.at - b.at || a.score_id - b.score_id) < 0;
const playerOn = ({ board, entrant }: Standing): string => `${board} ${entrant}`;

async function standingsOf(
  transaction: ScoreTransaction,
  scores: ScoreRow[],
  periods: OpenPeriod[],
): Promise<Standing[]> {
  const shown = scores.filter(({ hidden }) => !hidden);
  if (shown.length === 0) return [];
  return (await boardsOf(transaction, shown, periods)).map(({ board, score: { id, score, at, entrant } }) => ({
    board,
    minus_score: -score,
    at,
    score_id: id,
    entrant,
  }));
}

/** Returns those that were there. */
async function remove(transaction: ScoreTransaction, standings: Standing[]): Promise<Standing[]> {
  if (standings.length === 0) return [];
  return transaction.rows(sql<Standing>`
    delete from standings
    where (board, ${IN_ORDER}) in (select * from ${transaction.given(standings, POSITION_TYPES)} as given) returning *`);
}

/** Puts scores on their boards. A named one takes the place of its player's entry, if it is better. */
export async function enter(transaction: ScoreTransaction, scores: ScoreRow[], periods: OpenPeriod[]): Promise<void> {
  const unnamed: Standing[] = [];
  const bests = new Map<string, Standing>();
  for (const standing of await standingsOf(transaction, scores, periods)) {
    const rival = standing.entrant === null ? undefined : bests.get(playerOn(standing));
    if (standing.entrant === null) unnamed.push(standing);
    else if (!rival || isAhead(standing, rival)) bests.set(playerOn(standing), standing);
  }

  const beaten: Standing[] = [];
  for (const holder of await holdersOf(transaction, [...bests.values()])) {
    const challenger = bests.get(playerOn(holder));
    if (challenger && isAhead(challenger, holder)) beaten.push(holder);
    else bests.delete(playerOn(holder));
  }

  const added = [...unnamed, ...bests.values()];
  await remove(transaction, beaten);
  await transaction.insert('standings', added, { ...POSITION_TYPES, entrant: 'text' });
  await resize(transaction, added, beaten);
}

async function holdersOf(transaction: ScoreTransaction, named: Standing[]): Promise<Standing[]> {
  if (named.length === 0) return [];
  return transaction.rows(sql<Standing>`
    select standings.* from ${transaction.given(named, { board: 'bigint', entrant: 'text' })} as given cross join standings
    where standings.entrant = given.entrant and standings.board = given.board`);
}

/** Brings the boards into line with scores that have just been changed in the table. */
export async function reenter(
  transaction: ScoreTransaction,
  before: ScoreRow[],
  after: ScoreRow[],
  periods: OpenPeriod[],
): Promise<void> {
  const removed = await remove(transaction, await standingsOf(transaction, before, periods));
  await resize(transaction, [], removed);
  const stood = new Set(removed.map(({ score_id }) => score_id));
  const vacated = before.filter(({ id, entrant }) => entrant !== null && stood.has(id));
  await enter(transaction, [...after, ...(await runnersUp(transaction, vacated, periods))], periods);
}

/**
 * These players' scores that could now be their best on some board. Other boxes' own boards have lost nothing, so those
 * boxes count as one: a visitor has a new box at each visit.
 */
async function runnersUp(
  transaction: ScoreTransaction,
  players: ScoreRow[],
  periods: OpenPeriod[],
): Promise<ScoreRow[]> {
  if (players.length === 0) return [];
  const given = transaction.given(players, { entrant: 'text', game: 'text', variant: 'text' });
  const inPeriods = periods.map(({ since, until }) => sql`, (at >= ${since} and at < ${until})`);
  const boxes = sql.join([...new Set(players.map(({ box }) => box))]);
  return transaction.rows(sql<ScoreRow>`
    select * from (
      select *, row_number() over (
        partition by entrant, game, variant, site, source, case when box in (${boxes}) then box end
          ${sql.join(inPeriods, sql``)}
        order by score desc, at, id
      ) as nth
      from scores
      where entrant is not null and (entrant, game, variant) in (select * from ${given} as given) and hidden = 0
    ) as numbered where nth = 1`);
}
