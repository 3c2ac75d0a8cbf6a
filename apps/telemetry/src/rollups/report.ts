import type { Report, Totals } from '@arcade/protocol/http/ops';
import type { Database } from '@arcade/service';
import { CSV_BOM, csvRows } from '@arcade/service/csv';
import { type SelectQueryBuilder, sql } from 'kysely';
import type { TelemetryTables } from '../schema';

export interface ReportScope {
  year: number;
  bots: boolean;
  /** By default all. */
  sites?: string[] | null;
}

const MS_PER_SECOND = 1000;

type Days = SelectQueryBuilder<TelemetryTables, 'daily_totals', object>;

function allDaysOf(database: Database, { sites }: ReportScope): Days {
  const days = database.reader<TelemetryTables>().selectFrom('daily_totals');
  return sites ? days.where('site', 'in', sites) : days;
}

function daysOf(database: Database, scope: ReportScope): Days {
  const { year, bots } = scope;
  return allDaysOf(database, scope)
    .where('day', '>=', `${year}-01-01`)
    .where('day', '<=', `${year}-12-31`)
    .$if(!bots, (query) => query.where('source', '!=', 'bot'));
}

/** A year's totals by day, by game and by site. */
export async function readReport(database: Database, scope: ReportScope, thisYear: number): Promise<Report> {
  const totalsBy = (column: 'day' | 'game' | 'site'): Promise<(Totals & { key: string })[]> =>
    daysOf(database, scope)
      .select(({ fn }) => [
        sql.ref<string>(column).as('key'),
        fn.sum<number>('plays').as('plays'),
        fn.sum<number>('play_ms').as('playMs'),
        fn.sum<number>('presses').as('presses'),
      ])
      .groupBy(column)
      .$if(column !== 'day', (query) => query.orderBy(({ fn }) => fn.sum('plays'), 'desc'))
      .orderBy(column)
      .execute();

  const days = await totalsBy('day');
  const sumOf = (field: keyof Totals): number => days.reduce((sum, day) => sum + day[field], 0);
  const years = await allDaysOf(database, scope)
    .select(sql<string>`substr(day, 1, 4)`.as('year'))
    .distinct()
    .execute();
  return {
    year: scope.year,
    years: [...new Set([thisYear, ...years.map(({ year }) => Number(year))])].sort((a, b) => b - a),
    total: { plays: sumOf('plays'), playMs: sumOf('playMs'), presses: sumOf('presses') },
    days: days.map(({ key, ...totals }) => ({ day: key, ...totals })),
    games: (await totalsBy('game')).map(({ key, ...totals }) => ({ game: key || null, ...totals })),
    sites: (await totalsBy('site')).map(({ key, ...totals }) => ({ site: key || null, ...totals })),
  };
}

/** A year's daily totals for a spreadsheet, a month at a time so that a large fleet's report never holds up play. */
export async function* readReportCsv(database: Database, scope: ReportScope): AsyncGenerator<string> {
  yield CSV_BOM + csvRows([['day', 'site', 'game', 'source', 'plays', 'play_seconds', 'presses']]);
  for (let month = 1; month <= 12; month++) {
    const rows = await daysOf(database, scope)
      .selectAll()
      .where('day', 'like', `${scope.year}-${String(month).padStart(2, '0')}-%`)
      .orderBy(sql`day, site, game, source`)
      .execute();
    const cells = rows.map(({ day, site, game, source, plays, play_ms, presses }) => {
      return [day, site, game, source, plays, Math.round(play_ms / MS_PER_SECOND), presses];
    });
    yield csvRows(cells);
  }
}
