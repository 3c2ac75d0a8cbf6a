import type { Database } from '@arcade/service';
import { sql } from 'kysely';
import { metricAt, SITE_METRICS } from '../schema';

/** Moves what is stored of a site to its new name, and adds it to what that has gathered meanwhile. */
export async function renameSite(database: Database, from: string, to: string): Promise<void> {
  const transaction = database.writer().transaction();
  await transaction.execute(async (db) => {
    await sql`
      insert into daily_totals (day, site, game, source, plays, play_ms, presses)
      select day, ${to}, game, source, plays, play_ms, presses from daily_totals where site = ${from}
      on conflict (day, site, game, source) do update set plays = daily_totals.plays + excluded.plays,
        play_ms = daily_totals.play_ms + excluded.play_ms, presses = daily_totals.presses + excluded.presses`.execute(
      db,
    );
    await sql`delete from daily_totals where site = ${from}`.execute(db);
    for (const metric of SITE_METRICS) {
      const merged = metric === 'online' ? sql`excluded.value` : sql`rollups.value + excluded.value`;
      await sql`
        insert into rollups (step, at, metric, label, value)
        select step, at, ${metricAt(metric, to)}, label, value from rollups where metric = ${metricAt(metric, from)}
        on conflict (step, at, metric, label) do update set value = ${merged}`.execute(db);
      await sql`delete from rollups where metric = ${metricAt(metric, from)}`.execute(db);
    }
  });
}
