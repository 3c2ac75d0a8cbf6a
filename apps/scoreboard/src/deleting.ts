// Deleting scores for good. An opponent keeps their own, and with it the match's recording.
import { ERASED } from '@arcade/protocol/http/audit';
import { ERASURE_PREFIX, type OutboxTables, type PlayerErasure, type SeatResult, type Secrets } from '@arcade/service';
import { askForFileCleaning, readErasures } from '@arcade/service/names/erasures';
import { Person } from '@arcade/service/names/person';
import { sql } from 'kysely';
import { resize } from './boards/blocks';
import { openPeriods } from './boards/periods';
import { reenter } from './boards/standings';
import type { Result } from './entry';
import { noteChanges } from './ranges/changes';
import type { ScoreRow, Standing } from './tables';
import type { ScoreTransaction } from './transaction';

type Deleted = Pick<ScoreRow, 'id' | 'match_id' | 'game'>;

async function deleteWhere(
  transaction: ScoreTransaction,
  column: 'id' | 'entrant',
  value: number | string,
): Promise<Deleted[]> {
  const { db } = transaction;
  const id = (await transaction.nextScoreId()) - 1;
  await db.deleteFrom('last_deleted_score').execute();
  await db.insertInto('last_deleted_score').values({ id }).execute();

  const deleted = await db
    .deleteFrom('scores')
    .where(column, '=', value)
    .returning(['id', 'match_id', 'game'])
    .execute();
  await noteChanges(transaction, deleted);
  const given = transaction.given(deleted, { id: 'bigint', match_id: 'text' });
  await transaction.rows(sql`delete from claims where score_id in (select id from ${given} as given)`);
  await transaction.rows(sql`
    update recordings set recording = '' where match_id in (
      select match_id from ${given} as given where not exists (select 1 from scores where scores.match_id = given.match_id))`);
  return deleted;
}

export async function deleteScore(transaction: ScoreTransaction, score: ScoreRow): Promise<void> {
  await deleteWhere(transaction, 'id', score.id);
  await reenter(transaction, [score], [], await openPeriods(transaction));
}

/** Deletes every score of a player, and returns them. */
export async function erasePlayer(transaction: ScoreTransaction, name: string): Promise<Deleted[]> {
  const { db } = transaction;
  const person = new Person(name);
  // Those of past periods too, which would otherwise keep the name until they were swept away.
  const standings: Standing[] = await db
    .deleteFrom('standings')
    .where('entrant', '=', person.entrant)
    .returningAll()
    .execute();
  await resize(transaction, [], standings);
  await eraseFromRefused(transaction, person);
  await askForFileCleaning(db);
  return deleteWhere(transaction, 'entrant', person.entrant);
}

/** A match that was in play when its player was erased, or whose result had not reached the outbox, loses the name. */
export async function withoutErasedNames(
  { db }: ScoreTransaction,
  results: Result[],
  secrets: Secrets,
): Promise<Result[]> {
  const hasNames = results.some(({ seats }) => seats.some(({ player }) => player !== null));
  const isErased = hasNames ? await readErasures(db, secrets) : undefined;
  if (!isErased || !results.some(({ seats }) => seats.some(isErased))) return results;

  // An erasure that is still in the outbox will delete these scores, and finds them by the name.
  const outbox = db.withTables<{ outbox: OutboxTables['outbox'] }>().selectFrom('outbox');
  const waiting = await outbox.select('entry').where('id', 'like', `${ERASURE_PREFIX}%`).execute();
  const people = waiting.map(({ entry }) => new Person((JSON.parse(entry) as PlayerErasure).player));
  const losesName = (seat: SeatResult): boolean => isErased(seat) && !people.some((person) => person.is(seat.player));
  await askForFileCleaning(db);
  return results.map((result) => ({
    ...result,
    seats: result.seats.map((seat) => (losesName(seat) ? { ...seat, player: null } : seat)),
  }));
}

/** They need not even be JSON. */
async function eraseFromRefused({ db }: ScoreTransaction, person: Person): Promise<void> {
  for (const { id, entry } of await db.selectFrom('refused_entries').select(['id', 'entry']).execute()) {
    const erased = entry.replace(/"player":"((?:[^"\\]|\\.)*)/g, (whole, player: string) =>
      person.is(player.replace(/\\(["\\])/g, '$1')) ? `"player":"${ERASED}` : whole,
    );
    if (erased !== entry) await db.updateTable('refused_entries').set({ entry: erased }).where('id', '=', id).execute();
  }
}
