import { Socket } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import type { Log } from '../log';
import { Database } from './database';

const RETRY_MS = 500;
const CONNECT_WITHIN_MS = 3000;
/** A process that freezes inside a transaction must not keep its locks past a lease. */
const IDLE_IN_TRANSACTION_MS = 5000;
const ANSWER_WITHIN_MS = 60_000;
/** A wrong login or database name: waiting will not mend it. */
const HOPELESS_CODES = ['28000', '28P01', '3D000'];

/** pg gives counts and sums as text, lest they overflow. Ours never do. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);
types.setTypeParser(pg.types.builtins.NUMERIC, Number);

/** pg's own `query_timeout` would put a dead connection back in the pool, where it is the first to be used again. */
function impatientSocket(ms: number, log: Log): Socket {
  const socket = new Socket();
  return socket.setTimeout(ms, () => {
    const problem = `PostgreSQL gave no answer within ${ms / 1000} s`;
    // In a transaction, the error that comes out is that of the rollback.
    log.warn(`${problem}. The connection is replaced.`);
    socket.destroy(new Error(problem));
  });
}

function connect(connectionString: string, log: Log, answerWithinMs: number): PostgresDialect {
  const pool = new pg.Pool({
    connectionString,
    types,
    max: 4,
    keepAlive: true,
    connectionTimeoutMillis: CONNECT_WITHIN_MS,
    stream: () => impatientSocket(answerWithinMs, log),
    idle_in_transaction_session_timeout: IDLE_IN_TRANSACTION_MS,
  });
  // Unheard, a connection's error would end the process. Whoever was using it gets the error too.
  const lost = (err: Error): void => log.debug({ err }, 'A database connection was lost');
  pool.on('error', lost).on('connect', (client) => client.on('error', lost));
  return new PostgresDialect({ pool });
}

/** With `wait`, keeps trying until the server answers, so that services may start in any order. */
export async function openPostgres(
  url: string,
  log: Log,
  { wait = false, answerWithinMs = ANSWER_WITHIN_MS } = {},
): Promise<Database> {
  const database = new Database(connect(url, log, answerWithinMs), connect(url, log, answerWithinMs));
  for (let attempt = 0; ; attempt++) {
    try {
      await sql`select 1`.execute(database.writer());
      return database;
    } catch (error) {
      const { code = '', message } = error as Error & { code?: string };
      const problem = `Cannot use PostgreSQL at ${new URL(url).host}: ${message || code}.`;
      if (!wait || HOPELESS_CODES.includes(code)) {
        await database.close();
        throw new Error(`${problem} Check ARCADE_DATABASE_URL.`, { cause: error });
      }
      if (attempt === 0) log.warn(`${problem} Waiting for it.`);
      await sleep(RETRY_MS);
    }
  }
}
