import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import {
  CompiledQuery,
  type DatabaseConnection,
  type Driver,
  Kysely,
  type QueryResult,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
} from 'kysely';
import { workerFile } from '../package';
import { Database } from './database';
import type { SqliteAnswer, SqliteRequest, SqliteSetup } from './sqlite.worker';

/** What a connection allocates dies young, so a larger nursery would only cost memory. */
const SMALL_NURSERY = { maxYoungGenerationSizeMb: 4 };

/** Kysely's driver for the one connection in a worker thread, which callers take in turn. */
class WorkerDriver implements Driver, DatabaseConnection {
  private readonly worker: Worker;
  private turn: Promise<void> = Promise.resolve();
  private endTurn = (): void => undefined;
  private failure: Error | undefined;

  constructor(private readonly setup: SqliteSetup) {
    this.worker = new Worker(workerFile('sqlite'), { workerData: setup, resourceLimits: SMALL_NURSERY });
    this.worker.on('error', (error: Error) => (this.failure = error));
  }

  init(): Promise<void> {
    return Promise.resolve();
  }

  async acquireConnection(): Promise<DatabaseConnection> {
    const previous = this.turn;
    let end = (): void => undefined;
    this.turn = new Promise((resolve) => (end = resolve));
    await previous;
    this.endTurn = end;
    return this;
  }

  releaseConnection(): Promise<void> {
    return Promise.resolve(this.endTurn());
  }

  async beginTransaction(): Promise<void> {
    await this.executeQuery(CompiledQuery.raw(this.setup.readonly ? 'begin' : 'begin immediate'));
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
    if ('error' in answer) throw new Error(answer.error);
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

async function connect(setup: SqliteSetup): Promise<Kysely<unknown>> {
  const db = new Kysely<unknown>({
    dialect: {
      createAdapter: () => new SqliteAdapter(),
      createDriver: () => new WorkerDriver(setup),
      createIntrospector: (kysely) => new SqliteIntrospector(kysely),
      createQueryCompiler: () => new SqliteQueryCompiler(),
    },
  });
  await db.executeQuery(CompiledQuery.raw('select count(*) from sqlite_schema'));
  return db;
}

export async function openSqlite(file: string): Promise<Database> {
  try {
    const [writes, reads] = await Promise.all([connect({ file, readonly: false }), connect({ file, readonly: true })]);
    return new Database('sqlite', writes, reads);
  } catch (error) {
    throw new Error(`Cannot open the database ${file}: ${(error as Error).message}.`, { cause: error });
  }
}
