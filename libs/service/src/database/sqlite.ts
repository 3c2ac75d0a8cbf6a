import { once } from 'node:events';
import { resolve } from 'node:path';
import { Worker } from 'node:worker_threads';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  type Driver,
  type QueryResult,
  sql,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import { workerFile } from '../package';
import { Database } from './database';
import { loadLibsql } from './libsql';
import type { SqliteAnswer, SqliteRequest, SqliteSetup } from './sqlite.worker';

/** What a connection allocates dies young, so a larger nursery would only cost memory. */
const SMALL_NURSERY = { maxYoungGenerationSizeMb: 4 };

/** Kysely's driver for the one connection in a worker thread, which callers take in turn. */
class WorkerDriver implements Driver, DatabaseConnection {
  private worker!: Worker;
  private turn: Promise<void> = Promise.resolve();
  private endTurn = (): void => undefined;
  private failure: Error | undefined;

  constructor(private readonly setup: SqliteSetup) {}

  /** Kysely calls this before the first query, so a connection that is never used costs no thread. */
  init(): Promise<void> {
    this.worker = new Worker(workerFile('sqlite'), { workerData: this.setup, resourceLimits: SMALL_NURSERY });
    this.worker.on('error', (error: Error) => (this.failure = error));
    return Promise.resolve();
  }

  async acquireConnection(): Promise<DatabaseConnection> {
    const previous = this.turn;
    let end = (): void => undefined;
    this.turn = new Promise((release) => (end = release));
    await previous;
    this.endTurn = end;
    return this;
  }

  releaseConnection(): Promise<void> {
    return Promise.resolve(this.endTurn());
  }

  async beginTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(this.setup.role === 'writer' ? 'begin immediate' : 'begin'));
  }

  async commitTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw('commit'));
  }

  async rollbackTransaction(): Promise<void> {
    // After some errors, a full disk among them, SQLite has rolled back already; that error is the one to report.
    await this.executeQuery(CompiledQuery.raw('rollback')).catch(() => undefined);
  }

  async executeQuery<Row>({ sql, parameters }: CompiledQuery): Promise<QueryResult<Row>> {
    if (this.failure) throw this.failure;
    this.worker.postMessage({ sql, parameters } satisfies SqliteRequest);
    const [answer] = (await once(this.worker, 'message')) as [SqliteAnswer];
    if ('error' in answer) throw Object.assign(new Error(answer.error), { code: answer.code });
    return {
      rows: answer.rows as Row[],
      numAffectedRows: answer.changes === undefined ? undefined : BigInt(answer.changes),
    };
  }

  streamQuery(): never {
    throw new Error('SQLite results are not streamed; read them a page at a time');
  }

  async destroy(): Promise<void> {
    await this.acquireConnection();
    if (!this.failure) {
      this.failure = new Error('The database is closed');
      this.worker.postMessage('close' satisfies SqliteRequest);
      await once(this.worker, 'exit');
    }
    this.endTurn();
  }
}

const dialectOf = (setup: SqliteSetup): Dialect => ({
  createAdapter: () => new SqliteAdapter(),
  createDriver: () => new WorkerDriver(setup),
  createIntrospector: (kysely) => new SqliteIntrospector(kysely),
  createQueryCompiler: () => new SqliteQueryCompiler(),
});

export const cannotOpen = (file: string, error: unknown): Error =>
  new Error(`Cannot open the database ${resolve(file)}: ${(error as Error).message}`, { cause: error });

async function open(file: string, roles: Record<'writes' | 'reads', SqliteSetup['role']>): Promise<Database> {
  // A thread's failure to load it would say less.
  loadLibsql();
  const database = new Database(dialectOf({ file, role: roles.writes }), dialectOf({ file, role: roles.reads }), file);
  const connections = roles.writes === 'writer' ? [database.writer(), database.reader()] : [database.reader()];
  try {
    await Promise.all(connections.map((db) => sql`select count(*) from sqlite_schema`.execute(db)));
    return database;
  } catch (error) {
    await database.close();
    throw cannotOpen(file, error);
  }
}

export const openSqlite = (file: string): Promise<Database> => open(file, { writes: 'writer', reads: 'reader' });

/** Only to read, which also works on a disk that is full or read-only. */
export const inspectSqlite = (file: string): Promise<Database> =>
  open(file, { writes: 'inspector', reads: 'inspector' });
