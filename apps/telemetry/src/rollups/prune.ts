// What is old goes once enough newer data has come, and never because the clock says so: it may be years out.
import type { Database } from '@arcade/service';
import { type Step, STEPS, type TelemetryTables } from '../schema';
import type { Periods } from './calendar';

/** How many minutes, hours and days with figures are kept. */
const KEPT: Record<Step, number> = { minute: 2 * 60, hour: 8 * 24, day: 32 };
/** Ten years of daily play. A year goes whole, so that no report shows a part of one. */
const REPORT_DAYS_KEPT = 3653;

/** Rows dated after the present are neither counted nor deleted: either they or the clock may be right. */
export async function pruneStored(database: Database, present: Periods): Promise<void> {
  const [reader, writer] = [database.reader<TelemetryTables>(), database.writer<TelemetryTables>()];
  for (const step of STEPS) {
    const oldest = await reader
      .selectFrom('rollups')
      .select('at')
      .distinct()
      .where('step', '=', step)
      .where('at', '<', present[step])
      .orderBy('at', 'desc')
      .limit(1)
      .offset(KEPT[step] - 1)
      .executeTakeFirst();
    if (oldest) await writer.deleteFrom('rollups').where('step', '=', step).where('at', '<', oldest.at).execute();
  }

  const oldest = await reader
    .selectFrom('daily_totals')
    .select('day')
    .distinct()
    .where('day', '<', present.date)
    .orderBy('day', 'desc')
    .limit(1)
    .offset(REPORT_DAYS_KEPT - 1)
    .executeTakeFirst();
  if (oldest)
    await writer
      .deleteFrom('daily_totals')
      .where('day', '<', `${oldest.day.slice(0, 4)}-01-01`)
      .execute();
}

/** The same for rows that wait in memory, so that while the database is away they leave room for those that last. */
export function pruneWaiting(rows: Map<string, TelemetryTables['rollups']>, present: Periods): void {
  for (const step of STEPS) {
    const past = [...rows].filter(([, row]) => row.step === step && row.at < present[step]);
    const oldest = [...new Set(past.map(([, { at }]) => at))].sort((a, b) => b - a)[KEPT[step] - 1] ?? -Infinity;
    for (const [key, { at }] of past) if (at < oldest) rows.delete(key);
  }
}
