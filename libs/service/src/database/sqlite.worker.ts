// One SQLite connection, in a thread of its own so that no query or fsync holds up play.
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parentPort, workerData } from 'node:worker_threads';
import Sqlite from 'libsql';
import { giveWayToPlay } from '../background';
import { faultKindOf } from './faults';

export interface SqliteSetup {
  file: string;
  /** A `reader` works beside this process's writer. An `inspector` needs none, and changes nothing, not even at its close. */
  role: 'writer' | 'reader' | 'inspector';
}
export type SqliteRequest = { sql: string; parameters: readonly unknown[] } | 'close';
export type SqliteAnswer = { rows: unknown[]; changes?: number } | { error: string; code?: string };

const MAX_STATEMENTS = 200;
const COMMON = 'PRAGMA busy_timeout = 5000; PRAGMA foreign_keys = ON';

giveWayToPlay();
const { file, role } = workerData as SqliteSetup;
const statements = new Map<string, { statement: Sqlite.Statement; givesRows: boolean }>();
/** Opened by the first query, which then also gets the reason why it cannot be. */
let connection: Sqlite.Database | undefined;

function open(): Sqlite.Database {
  if (role === 'inspector') return inspect();
  const pragmas = role === 'reader' ? 'PRAGMA query_only = ON' : 'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL';
  return connect(file, pragmas);
}

/** A reader shares a file of locks with any writer. Where that cannot be made, no writer can be at work either. */
function inspect(): Sqlite.Database {
  const readOnly = `${pathToFileURL(file).href}?mode=ro`;
  try {
    return connect(readOnly, 'PRAGMA schema_version');
  } catch (error) {
    if (faultKindOf(error) === 'damaged') throw error;
    const withoutLocks = `vfs=${process.platform === 'win32' ? 'win32' : 'unix'}-none`;
    // An immutable file is read without its log, which may hold the last commits.
    const way = existsSync(`${file}-wal`) ? withoutLocks : 'immutable=1';
    return connect(`${readOnly}&${way}`, 'PRAGMA locking_mode = EXCLUSIVE');
  }
}

function connect(address: string, pragmas: string): Sqlite.Database {
  const db = new Sqlite(address);
  try {
    db.exec(`${COMMON}; ${pragmas}`);
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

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
    const statement = (connection ??= open()).prepare(sql);
    statements.set(sql, (prepared = { statement, givesRows: statement.columns().length > 0 }));
  }
  const values = parameters.map(bindable);
  return prepared.givesRows
    ? { rows: prepared.statement.all(values) }
    : { rows: [], changes: prepared.statement.run(values).changes };
}

function close(): void {
  try {
    if (role === 'writer') connection?.exec('PRAGMA busy_timeout = 0; PRAGMA wal_checkpoint(TRUNCATE)');
  } catch {
    // On a full disk the log stays as it is, with every commit in it.
  }
  connection?.close();
  parentPort?.close();
}

parentPort?.on('message', (request: SqliteRequest) => {
  if (request === 'close') return close();
  try {
    parentPort?.postMessage(execute(request.sql, request.parameters));
  } catch (error) {
    // A statement that has failed may be left half run.
    statements.delete(request.sql);
    const { message, code } = error as Error & { code?: string };
    parentPort?.postMessage({ error: message, code } satisfies SqliteAnswer);
  }
});
