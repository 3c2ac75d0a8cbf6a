import type { Kysely } from 'kysely';

/**
 * SQLite or PostgreSQL behind the same queries. Keep to what both have: `text`, `integer`, `bigint` and
 * `double precision` columns, with JSON as text and truth as 0 or 1. Every number comes back as a number.
 */
export class Database {
  constructor(
    readonly dialect: 'sqlite' | 'postgres',
    private readonly writes: Kysely<unknown>,
    private readonly reads: Kysely<unknown>,
  ) {}

  /** SQLite has one writer, which results wait for: keep transactions short, and inside one use only that one. */
  writer<Tables>(): Kysely<Tables> {
    return this.writes as Kysely<Tables>;
  }

  /** Sees all that has been committed, and never holds up a write. */
  reader<Tables>(): Kysely<Tables> {
    return this.reads as Kysely<Tables>;
  }

  async close(): Promise<void> {
    await this.reads.destroy();
    await this.writes.destroy();
  }
}
