import type { NameTest } from '@arcade/service';
import type { Kysely } from 'kysely';
import type { FleetTables } from '../tables';

type Db = Kysely<FleetTables>;

export interface StoredRoom {
  id: string;
  /** Where its phones stand. That of its first box, or else of the key that made it. */
  site: string | null;
  code: string;
  name: string | null;
  open: boolean;
  game: string;
  /** As they were given, with a quiz's questions. */
  options: Record<string, unknown>;
  /** The kept quiz that the questions came from. */
  quiz: { id: string; name: string } | null;
}

export async function readRooms(db: Db): Promise<StoredRoom[]> {
  const rows = await db.selectFrom('rooms').selectAll().execute();
  return rows.map(({ id, site, room }) => ({ ...(JSON.parse(room) as StoredRoom), id, site }));
}

export async function writeRoom(db: Db, { id, site, ...rest }: StoredRoom): Promise<void> {
  const row = { id, site, room: JSON.stringify(rest) };
  await db
    .insertInto('rooms')
    .values(row)
    .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
    .execute();
}

/** A room may be named after a player, as "Zoé's party" is. */
export async function eraseRoomNames(db: Db, isName: NameTest): Promise<void> {
  for (const room of await readRooms(db))
    if (room.name && isName('name', room.name)) await writeRoom(db, { ...room, name: null });
}

/** Takes a match that has left no result off the list of those that were played. */
export async function forgetMatch(db: Db, matchId: string): Promise<void> {
  await db.deleteFrom('room_matches').where('match_id', '=', matchId).execute();
}
