// What other services need of contests. These tables are there even where the contests service does not run,
// so an erasure or a site's new name never has to wait for it.
import type { Ending } from '@arcade/engine';
import { type Kysely, sql } from 'kysely';
import type { NameTest } from './access/audit';
import type { Schema } from './database/migrate';
import { randomToken } from './secrets';

/** How a contest's match has ended. It has no names, and outlasts the scores' deletion. */
export interface ContestResult {
  scores: number[];
  places: number[];
  reason?: Ending['reason'];
  /** The seat that left, if the other was there to see it. */
  leaver?: number;
}

export interface ContestTables {
  contests: {
    id: string;
    site: string | null;
    /** Null once it has been erased. */
    name: string | null;
    /** As JSON, for the contests service alone. */
    settings: string;
    /** The contest from whose top it is seeded. */
    follows: string | null;
    state: 'planned' | 'running' | 'finished';
    /** Its recordings would give away a seed that somebody has yet to play. */
    hides_replays: 0 | 1;
    created_at: number;
    changed_at: number;
  };
  /** The one place where a contest has names. `player` is null once it has been erased or forgotten. */
  contest_entrants: { contest: string; number: number; player: string | null };
  /** The scoreboard puts each here as it stores the scores, and the contests service takes it. */
  contest_results: { match_id: string; result: string };
}

export const sharedContestSchema: Schema = {
  owner: 'contests-shared',
  tables: ['contests', 'contest_entrants', 'contest_results'],
  migrations: [
    async (db: Kysely<unknown>): Promise<void> => {
      await sql`
        create table contests (
          id text primary key, site text, name text, settings text not null, follows text,
          state text not null, hides_replays integer not null, created_at bigint not null, changed_at bigint not null)`.execute(
        db,
      );
      await sql`
        create table contest_entrants (contest text, number integer, player text, primary key (contest, number))`.execute(
        db,
      );
      await sql`create table contest_results (match_id text primary key, result text not null)`.execute(db);
    },
  ],
};

const tablesOf = <Tables>(db: Kysely<Tables>): Kysely<ContestTables> => db as unknown as Kysely<ContestTables>;

/** An id for a contest's seating, and for the match that is played there. */
export const newContestSeatingId = (contest: string): string => `contest_${contest}_${randomToken(6)}`;

/** The contest that a seating or a match belongs to, if any. */
export const contestOf = (id: string | undefined): string | undefined => /^contest_([a-z]+)_/.exec(id ?? '')?.[1];

export async function putContestResult<Tables>(
  transaction: Kysely<Tables>,
  matchId: string,
  result: ContestResult,
): Promise<void> {
  await tablesOf(transaction)
    .insertInto('contest_results')
    .values({ match_id: matchId, result: JSON.stringify(result) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function contestsHidingReplays<Tables>(db: Kysely<Tables>): Promise<Set<string>> {
  const rows = await tablesOf(db).selectFrom('contests').select('id').where('hides_replays', '=', 1).execute();
  return new Set(rows.map(({ id }) => id));
}

export interface NamedEntrant {
  contest: string;
  contestName: string | null;
  number: number;
  player: string;
}

export function namedEntrants<Tables>(db: Kysely<Tables>): Promise<NamedEntrant[]> {
  return tablesOf(db)
    .selectFrom('contest_entrants')
    .innerJoin('contests', 'id', 'contest')
    .select(['contest', 'name as contestName', 'number', 'player'])
    .where('player', 'is not', null)
    .$narrowType<{ player: string }>()
    .execute();
}

/** The entrant keeps their place without a name, so that the others' results still make sense. */
export async function eraseFromContests<Tables>(transaction: Kysely<Tables>, isName: NameTest): Promise<void> {
  const db = tablesOf(transaction);
  for (const { contest, number, player } of await namedEntrants(db)) {
    if (!isName('player', player)) continue;
    const entrant = db.updateTable('contest_entrants').where('contest', '=', contest).where('number', '=', number);
    await entrant.set({ player: null }).execute();
  }
  for (const { id, name } of await db.selectFrom('contests').select(['id', 'name']).execute())
    if (name && isName('name', name))
      await db.updateTable('contests').set({ name: null }).where('id', '=', id).execute();
}
