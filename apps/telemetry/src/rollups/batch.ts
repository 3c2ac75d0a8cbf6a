import { randomUUID } from 'node:crypto';
import type { Database } from '@arcade/service';
import { sql } from 'kysely';
import type { TelemetryTables } from '../schema';

const ROWS_PER_STATEMENT = 200;

export type RollupRow = TelemetryTables['rollups'];
export type DailyRow = TelemetryTables['daily_totals'];

/** What has been counted in memory and is yet to be added to the database. */
export class Batch {
  readonly id = randomUUID();
  readonly sums = new Map<string, RollupRow>();
  readonly peaks = new Map<string, RollupRow>();
  readonly days = new Map<string, DailyRow>();

  get size(): number {
    return this.sums.size + this.peaks.size + this.days.size;
  }

  /** It may be called again after a failure, even one that only hid a commit's success: nothing counts twice. */
  async store(database: Database): Promise<void> {
    await database
      .writer<TelemetryTables>()
      .transaction()
      .execute(async (db) => {
        const { numInsertedOrUpdatedRows } = await db
          .insertInto('rollup_batches')
          .values({ id: this.id })
          .onConflict((conflict) => conflict.doNothing())
          .executeTakeFirstOrThrow();
        if (!numInsertedOrUpdatedRows) return;
        await db.deleteFrom('rollup_batches').where('id', '!=', this.id).execute();

        const merges = [
          [this.sums, sql<number>`rollups.value + excluded.value`],
          [
            this.peaks,
            sql<number>`case when rollups.value > excluded.value then rollups.value else excluded.value end`,
          ],
        ] as const;
        for (const [pending, value] of merges) {
          for (const rows of chunksOf(pending)) {
            await db
              .insertInto('rollups')
              .values(rows)
              .onConflict((conflict) => conflict.columns(['step', 'at', 'metric', 'label']).doUpdateSet({ value }))
              .execute();
          }
        }
        for (const rows of chunksOf(this.days)) {
          await db
            .insertInto('daily_totals')
            .values(rows)
            .onConflict((conflict) =>
              conflict.columns(['day', 'site', 'game', 'source']).doUpdateSet({
                plays: sql`daily_totals.plays + excluded.plays`,
                play_ms: sql`daily_totals.play_ms + excluded.play_ms`,
                presses: sql`daily_totals.presses + excluded.presses`,
              }),
            )
            .execute();
        }
      });
  }
}

function* chunksOf<Row>(rows: Map<string, Row>): Generator<Row[]> {
  for (const rest = [...rows.values()]; rest.length > 0;) yield rest.splice(0, ROWS_PER_STATEMENT);
}
