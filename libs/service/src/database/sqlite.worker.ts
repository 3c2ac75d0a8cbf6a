// One SQLite connection, in a thread of its own so that no query or fsync holds up play.
import { parentPort, workerData } from 'node:worker_threads';
import Sqlite from 'libsql';
import { giveWayToPlay } from '../background';

export interface SqliteSetup {
  file: string;
  readonly: boolean;
}
export type SqliteRequest = { sql: string; parameters: readonly unknown[] } | 'close';
export type SqliteAnswer = { rows: unknown[]; changes?: number } | { error: string };

const MAX_STATEMENTS = 200;

giveWayToPlay();
const { file, readonly } = workerData as SqliteSetup;
const db = new Sqlite(file);
db.exec('PRAGMA busy_timeout = 5000; PRAGMA foreign_keys = ON');
db.exec(readonly ? 'PRAGMA query_only = ON' : 'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');

const statements = new Map<string, { statement: Sqlite.Statement; givesRows: boolean }>();

/** libsql aborts the process on a value that it cannot bind, such as a boolean, and binds any number as a float. */
function bindable(value: unknown): unknown {
  if (typeof value === 'boolean' || Number.isSafeInteger(value)) return BigInt(value as number);
  if (value === null || value === undefined) return null;
  if (['string', 'number', 'bigint'].includes(typeof value)) return value;
  throw new TypeError(`SQLite cannot store this ${typeof value}; pass text, a number or null`);
}

function execute(sql: string, parameters: readonly unknown[]): SqliteAnswer {
  let prepared = statements.get(sql);
  if (!prepared) {
    if (statements.size >= MAX_STATEMENTS) statements.clear();
    const statement = db.prepare(sql);
    statements.set(sql, (prepared = { statement, givesRows: statement.columns().length > 0 }));
  }
  const values = parameters.map(bindable);
  return prepared.givesRows
    ? { rows: prepared.statement.all(values) }
    : { rows: [], changes: prepared.statement.run(values).changes };
}

parentPort?.on('message', (request: SqliteRequest) => {
  if (request === 'close') {
    if (!readonly) db.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
    db.close();
    parentPort?.close();
    return;
  }
  try {
    parentPort?.postMessage(execute(request.sql, request.parameters));
  } catch (error) {
    // A statement that has failed may be left half run.
    statements.delete(request.sql);
    parentPort?.postMessage({ error: (error as Error).message });
  }
});
