// Gets deleted text out of SQLite's files. `secure_delete` would not do: it misses what was freed before it was on.
import { stat, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type RawBuilder, sql } from 'kysely';
import type { Database } from './database';

/** The copy goes through a temporary file and then through the log. */
const COPIES = 2.2;
/** Results wait for as long as the writer waits for a reader, such as a backup. */
const READER_WITHIN_MS = 200;

/** Runs a statement on the writer, with one of its pragmas set otherwise meanwhile. */
function withPragma<Row>(database: Database, name: string, value: number, statement: RawBuilder<Row>): Promise<Row[]> {
  const writer = database.writer().connection();
  return writer.execute(async (db) => {
    const set = (to: number): Promise<unknown> => sql`pragma ${sql.raw(name)} = ${sql.lit(to)}`.execute(db);
    const [before = {}] = (await sql<Record<string, number>>`pragma ${sql.raw(name)}`.execute(db)).rows;
    await set(value);
    return (await statement.execute(db).finally(() => set(Object.values(before)[0] ?? 0))).rows;
  });
}

/** Nothing else can be written meanwhile. The file changes only once the log has been emptied. */
export async function rewriteFile(database: Database, file: string): Promise<void> {
  const [{ size }, { blocks, bsize, bavail }] = await Promise.all([stat(file), statfs(dirname(file))]);
  // Some network and virtual file systems give no size.
  if (blocks > 0 && bsize * bavail < size * COPIES) {
    const megabytes = Math.ceil((size * COPIES) / 1e6);
    throw new Error(`${database.name} must be written anew, and its disk needs ${megabytes} MB free for that`);
  }
  // 1 is a file. This build of SQLite would otherwise make the copy in memory.
  await withPragma(database, 'temp_store', 1, sql`vacuum`);
}

export async function emptyLog(database: Database): Promise<void> {
  const checkpoint = sql<{ busy: number }>`pragma wal_checkpoint(truncate)`;
  const [outcome] = await withPragma(database, 'busy_timeout', READER_WITHIN_MS, checkpoint);
  if (outcome?.busy !== 0) throw new Error(`Something is still reading ${database.name}, perhaps a backup`);
}
