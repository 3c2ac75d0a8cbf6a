import { mkdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Sqlite from 'libsql';

/**
 * Makes the data folder if need be, and keeps other arcades out of it until the returned function is called.
 * The lock is SQLite's own on an empty file, so the system lifts it however this process ends.
 */
export function claimDataFolder(folder: string): () => void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    const lock = new Sqlite(join(folder, 'lock'));
    lock.exec('PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE');
    return () => void lock.close();
  } catch (error) {
    const { message } = error as Error;
    const cause = /locked|busy/i.test(message)
      ? 'is in use by another arcade. Stop that one'
      : `cannot be used (${message}). Mend that`;
    throw new Error(`The data folder ${resolve(folder)} ${cause}, or choose another with --data.`, { cause: error });
  }
}
