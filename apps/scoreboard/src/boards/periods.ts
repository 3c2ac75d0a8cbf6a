// Boards are kept for all time and for the present day, week and month. Each is known by the moment it began.
import { type Period, periodSchema } from '@arcade/protocol/http/scores';
import { sql } from 'kysely';
import { DateTime } from 'luxon';
import type { Session } from '../session';
import type { ScoreRow } from '../tables';
import { IN_ORDER } from './blocks';
import type { OpenPeriod } from './boards';
import { enter } from './standings';

const SCORES_PER_STEP = 500;
const BOARDS_PER_SWEEP = 200;
const STANDINGS_PER_SWEEP = 2000;

export type Beginnings = Record<Period, number>;

/** When the periods that hold this moment began, and when the first of them ends. Luxon's weeks begin on Monday. */
export function periodsAt(now: number, zone: string): { since: Beginnings; until: number } {
  const moment = DateTime.fromMillis(now, { zone });
  const begin = (period: Period): number => (period === 'all' ? 0 : firstMomentOf(moment.startOf(period)));
  return {
    since: Object.fromEntries(periodSchema.options.map((period) => [period, begin(period)])) as Beginnings,
    until: firstMomentOf(moment.plus({ days: 1 }).startOf('day')),
  };
}

/** Where clocks go back from 01:00, midnight comes twice. */
const firstMomentOf = (midnight: DateTime): number =>
  Math.min(...midnight.getPossibleOffsets().map((moment) => moment.toMillis()));

export function openPeriods({ db }: Session): Promise<OpenPeriod[]> {
  return db.selectFrom('periods').select(['id', 'since']).where('closed', '=', 0).execute();
}

/** Opens these periods and closes all others. A new one starts empty, unless the time zone or the clock was changed. */
export async function keepPeriods(session: Session, beginnings: Beginnings): Promise<void> {
  const wanted = [...new Set(Object.values(beginnings))];
  await session.db.updateTable('periods').set({ closed: 1 }).where('since', 'not in', wanted).execute();
  const open = await openPeriods(session);
  for (const since of wanted.filter((since) => !open.some((period) => period.since === since))) {
    const period = { id: await session.nextId('periods'), since, closed: 0 as const };
    await session.db.insertInto('periods').values(period).execute();
    await fill(session, period);
  }
}

async function fill(session: Session, period: OpenPeriod): Promise<void> {
  let last: Pick<ScoreRow, 'at' | 'id'> | undefined = { at: period.since, id: 0 };
  while (last) {
    const scores: ScoreRow[] = await session.rows(sql<ScoreRow>`
      select * from scores where (at, id) > (${last.at}, ${last.id}) order by at, id limit ${SCORES_PER_STEP}`);
    await enter(session, scores, [period]);
    last = scores.at(-1);
  }
}

/** Deletes a little of what closed periods have left, so that no result waits for it. Returns whether there may be more. */
export async function sweep({ db }: Session): Promise<boolean> {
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
