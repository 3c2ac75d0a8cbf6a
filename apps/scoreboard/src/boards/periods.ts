// Boards are kept for all time and for the present day, week and month. Each is known by its span.
// A period has an end so that a score from a clock that ran ahead stays off it.
import type { Period } from '@arcade/protocol/http/scores';
import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { ScoreRow, Span } from '../tables';
import type { ScoreTransaction } from '../transaction';
import { IN_ORDER } from './blocks';
import { ALL_TIME, type OpenPeriod } from './boards';
import { enter } from './standings';

const SCORES_PER_STEP = 500;
const BOARDS_PER_SWEEP = 200;
const STANDINGS_PER_SWEEP = 2000;

export type Periods = Record<Period, Span>;

/** The periods that hold this moment. Luxon's weeks begin on Monday. */
export function periodsAt(now: number, zone: string): Periods {
  const moment = DateTime.fromMillis(now, { zone });
  const spanOf = (unit: Exclude<Period, 'all'>): Span => ({
    since: firstMomentOf(moment.startOf(unit)),
    until: firstMomentOf(moment.plus({ [unit]: 1 }).startOf(unit)),
  });
  return { all: ALL_TIME, day: spanOf('day'), week: spanOf('week'), month: spanOf('month') };
}

/** A time comes twice when the clocks go back: even midnight, where they do so from 01:00. */
export const firstMomentOf = (time: DateTime): number =>
  Math.min(...time.getPossibleOffsets().map((moment) => moment.toMillis()));

export function openPeriods({ db }: ScoreTransaction): Promise<OpenPeriod[]> {
  return db.selectFrom('periods').select(['id', 'since', 'until']).where('closed', '=', 0).execute();
}

/** Opens these periods and closes all others. A new one starts empty, unless the time zone or the clock was changed. */
export async function keepPeriods(transaction: ScoreTransaction, periods: Periods): Promise<void> {
  const wanted = Object.values(periods);
  const open = await openPeriods(transaction);
  for (const { id } of without(open, wanted)) {
    await transaction.db.updateTable('periods').set({ closed: 1 }).where('id', '=', id).execute();
  }
  for (const span of without(wanted, open)) {
    const period = { id: await transaction.nextId('periods'), ...span, closed: 0 as const };
    await transaction.db.insertInto('periods').values(period).execute();
    await fill(transaction, period);
  }
}

const without = <Item extends Span>(spans: Item[], others: Span[]): Item[] =>
  spans.filter(({ since, until }) => !others.some((other) => other.since === since && other.until === until));

async function fill(transaction: ScoreTransaction, period: OpenPeriod): Promise<void> {
  let last: Pick<ScoreRow, 'at' | 'id'> | undefined = { at: period.since, id: 0 };
  while (last) {
    const scores: ScoreRow[] = await transaction.rows(sql<ScoreRow>`
      select * from scores where (at, id) > (${last.at}, ${last.id}) and at < ${period.until}
      order by at, id limit ${SCORES_PER_STEP}`);
    await enter(transaction, scores, [period]);
    last = scores.at(-1);
  }
}

/** Deletes a little of what closed periods have left, so that no result waits for it. Returns whether there may be more. */
export async function sweep({ db }: ScoreTransaction): Promise<boolean> {
  const period = await db.selectFrom('periods').select('id').where('closed', '=', 1).executeTakeFirst();
  if (!period) return false;
  const boards = await db
    .selectFrom('boards')
    .select('id')
    .where('period', '=', period.id)
    .limit(BOARDS_PER_SWEEP)
    .execute();
  const ids = boards.map(({ id }) => id);
  if (ids.length === 0) {
    await db.deleteFrom('periods').where('id', '=', period.id).execute();
    return true;
  }
  const { numAffectedRows = 0n } = await sql`
    delete from standings where (board, ${IN_ORDER}) in (
      select board, ${IN_ORDER} from standings where board in (${sql.join(ids)}) limit ${STANDINGS_PER_SWEEP}
    )`.execute(db);
  if (numAffectedRows < STANDINGS_PER_SWEEP) {
    await db.deleteFrom('blocks').where('board', 'in', ids).execute();
    await db.deleteFrom('boards').where('id', 'in', ids).execute();
  }
  return true;
}
