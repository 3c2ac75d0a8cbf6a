import type { Schema } from '@arcade/service';
import type { ContestTables } from '@arcade/service/contests';
import { type Kysely, sql } from 'kysely';

export interface Tables extends ContestTables {
  /** Each contest's log. `number` counts from 1, and `event` is a `LoggedEvent` as JSON. */
  contest_events: { contest: string; number: number; event: string };
}

export const contestsSchema: Schema = {
  owner: 'contests',
  tables: ['contest_events'],
  migrations: [
    async (db: Kysely<unknown>): Promise<void> => {
      await sql`
        create table contest_events (contest text, number integer, event text not null, primary key (contest, number))`.execute(
        db,
      );
    },
  ],
};
