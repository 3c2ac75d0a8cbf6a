// Takes entries from the outbox, a few at a time.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { ERASURE_PREFIX, type OutboxTables } from '@arcade/service';
import { workerFile } from '@arcade/service/package';
import { sql } from 'kysely';
import { type Entry, readEntry } from './entry';
import type { ScoreTransaction } from './transaction';

/** Few enough that a match which ends meanwhile hardly waits for SQLite's one writer. */
const MAX_ENTRIES = 25;
/** So much JSON takes some 5 ms to read. The longest recording is twenty times as much, and is read in a thread. */
const MAX_CHARACTERS = 250_000;

export interface Taken {
  entries: Entry[];
  refused: { id: string; reason: string }[];
  hasMore: boolean;
}

async function read(text: string): Promise<Entry | string> {
  if (text.length <= MAX_CHARACTERS) return readEntry(text);
  const [entry] = (await once(new Worker(workerFile('entry'), { workerData: text }), 'message')) as [Entry | string];
  return entry;
}

/** Removes the oldest entries, and returns them in order. Those that cannot be read move to `refused_entries`. */
export async function takeEntries({ db }: ScoreTransaction): Promise<Taken> {
  const outbox = db.withTables<{ outbox: OutboxTables['outbox'] }>();
  const oldest = await outbox
    .selectFrom('outbox')
    .select(['id', sql<number>`length(entry)`.as('length')])
    .orderBy('at')
    .orderBy('id')
    .limit(MAX_ENTRIES + 1)
    .execute();
  let characters = 0;
  // An erasure goes alone, so that it deletes the scores before it and none after.
  const erasure = oldest.findIndex(({ id }) => id.startsWith(ERASURE_PREFIX));
  const ids = oldest
    .slice(0, erasure < 0 ? undefined : Math.max(erasure, 1))
    .filter(({ length }, n) => ((characters += length) <= MAX_CHARACTERS && n < MAX_ENTRIES) || n === 0)
    .map(({ id }) => id);

  const taken: Taken = { entries: [], refused: [], hasMore: ids.length < oldest.length };
  if (ids.length === 0) return taken;
  const rows = await outbox.deleteFrom('outbox').where('id', 'in', ids).returningAll().execute();
  for (const row of rows.sort((a, b) => ids.indexOf(a.id) - ids.indexOf(b.id))) {
    const entry = await read(row.entry);
    if (typeof entry !== 'string') {
      taken.entries.push(entry);
      continue;
    }
    taken.refused.push({ id: row.id, reason: entry });
    await db
      .insertInto('refused_entries')
      .values({ ...row, reason: entry })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return taken;
}
