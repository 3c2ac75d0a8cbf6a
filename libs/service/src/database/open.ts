import { join } from 'node:path';
import type { Log } from '../log';
import type { Database } from './database';
import { inspectSqlite, openSqlite } from './sqlite';

export const sqliteFileIn = (folder: string): string => join(folder, 'arcade.db');

/** PostgreSQL if the settings name it, and otherwise SQLite in the data folder. */
export async function openDatabase(
  { data, databaseUrl }: { data: string; databaseUrl?: string },
  log: Log,
  { wait = false, onlyToRead = false } = {},
): Promise<Database> {
  if (!databaseUrl) return (onlyToRead ? inspectSqlite : openSqlite)(sqliteFileIn(data));
  const { openPostgres } = await import('./postgres');
  return openPostgres(databaseUrl, log, { wait });
}
