// What keeps an erased name from coming back with a match that was in play, and has it cleared out of SQLite's files.
import { type Kysely, sql } from 'kysely';
import type { Schema } from '../database/migrate';
import { randomToken, type Secrets } from '../secrets';
import { entrantOf } from './entrant';

export interface ErasureTables {
  /** A name that a match took from the registry before this generation is erased. One given since is a new player's. */
  erasures: { fingerprint: string; generation: number; at: number };
  /** Each row says that a name has been deleted, and may linger in the file. */
  file_cleanings: { id: string };
}

export const erasureSchema: Schema = {
  owner: 'erasures',
  tables: ['erasures'],
  migrations: [
    async (db: Kysely<unknown>): Promise<void> => {
      await sql`
        create table erasures (fingerprint text primary key, generation bigint not null, at bigint not null)`.execute(
        db,
      );
      await sql`create table file_cleanings (id text primary key)`.execute(db);
    },
  ],
};

/** A seat's player, with the generation of the registry that named them. Results of 0.1.0 have none. */
export interface NamedSeat {
  player: string | null;
  namedIn?: number;
}

const tablesOf = <Tables>(db: Kysely<Tables>): Kysely<ErasureTables> => db as unknown as Kysely<ErasureTables>;

const fingerprintOf = (secrets: Secrets, name: string): string => secrets.sign('erased', entrantOf(name) ?? name);

export async function noteErasure<Tables>(
  transaction: Kysely<Tables>,
  secrets: Secrets,
  name: string,
  generation: number,
): Promise<void> {
  const row = { fingerprint: fingerprintOf(secrets, name), generation, at: Date.now() };
  await tablesOf(transaction)
    .insertInto('erasures')
    .values(row)
    .onConflict((conflict) => conflict.column('fingerprint').doUpdateSet(row))
    .execute();
}

/** Tells whether a seat's player has been erased. None if nobody lately has. */
export async function readErasures<Tables>(
  db: Kysely<Tables>,
  secrets: Secrets,
): Promise<((seat: NamedSeat) => boolean) | undefined> {
  const rows = await tablesOf(db).selectFrom('erasures').selectAll().execute();
  if (rows.length === 0) return undefined;
  const generations = new Map(rows.map(({ fingerprint, generation }) => [fingerprint, generation]));
  return ({ player, namedIn = 0 }) =>
    player !== null && namedIn < (generations.get(fingerprintOf(secrets, player)) ?? 0);
}

/** Call it with or after the write that deletes a name. */
export async function askForFileCleaning<Tables>(db: Kysely<Tables>): Promise<void> {
  await tablesOf(db)
    .insertInto('file_cleanings')
    .values({ id: randomToken(8) })
    .execute();
}
