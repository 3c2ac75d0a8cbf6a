import { type Kysely, sql } from 'kysely';

const DAY_MS = 86_400_000;
/** A clock with no battery may come up years ahead. No arcade is left unused for as long. */
const LEAP_MS = 5 * 365 * DAY_MS;
/** By then the present date has proved itself. */
const TRUSTED_AFTER_MS = 30 * DAY_MS;

/**
 * The moment before which a table's rows are over so many days old, by its column `at`.
 * None while the rows show that the clock has leapt, since all that is stored would then seem old.
 */
export async function ageLimit<Tables>(db: Kysely<Tables>, table: string, days: number): Promise<number | undefined> {
  const now = Date.now();
  const { rows } = await sql<{ at: number | null }>`
    select max(at) as at from ${sql.table(table)} where at < ${now - TRUSTED_AFTER_MS}`.execute(db);
  return now - (rows[0]?.at ?? now) > LEAP_MS ? undefined : now - days * DAY_MS;
}
