import { basename } from 'node:path';
import { type Dialect, Kysely, type LogEvent, sql } from 'kysely';
import { describeFault, type FaultKind, faultKindOf } from './faults';

export type FaultListener = (kind: FaultKind, message: string, cause: string) => void;

/**
 * SQLite or PostgreSQL behind the same queries. Keep to what both have: `text`, `integer`, `bigint` and
 * `double precision` columns, with JSON as text and truth as 0 or 1. Every number comes back as a number.
 */
export class Database {
  readonly dialect: 'sqlite' | 'postgres';
  /** What messages call it. Anyone may be shown one, so it does not say where the folder is. */
  readonly name: string;
  private readonly writes: Kysely<unknown>;
  private readonly reads: Kysely<unknown>;
  private readonly listeners = new Set<FaultListener>();
  private damage: string | undefined;

  /** @param file Where SQLite keeps it; none for PostgreSQL. */
  constructor(
    writes: Dialect,
    reads: Dialect,
    readonly file?: string,
  ) {
    const log = (event: LogEvent): void => {
      if (event.level === 'error') this.noteFailure(event.error as Error);
    };
    this.dialect = file === undefined ? 'postgres' : 'sqlite';
    this.name = file === undefined ? 'PostgreSQL' : basename(file);
    this.writes = new Kysely({ dialect: writes, log });
    this.reads = new Kysely({ dialect: reads, log });
  }

  /** SQLite has one writer, which results wait for: keep transactions short, and inside one use only that one. */
  writer<Tables>(): Kysely<Tables> {
    return this.writes as Kysely<Tables>;
  }

  /** Sees all that has been committed, and never holds up a write. */
  reader<Tables>(): Kysely<Tables> {
    return this.reads as Kysely<Tables>;
  }

  /** Calls back whenever a query fails for a fault of the storage, whoever made it. */
  onFault(listener: FaultListener): void {
    this.listeners.add(listener);
  }

  /** Says that the data is damaged. SQLite then takes no more writes, which could only make it worse. */
  condemn(cause: string): string {
    if (this.damage !== undefined) return this.damage;
    const damage = (this.damage = describeFault('damaged', this.name, cause));
    if (this.dialect === 'sqlite') sql`pragma query_only = on`.execute(this.writes).catch(() => undefined);
    for (const listener of this.listeners) listener('damaged', damage, cause);
    return damage;
  }

  async close(): Promise<void> {
    await this.reads.destroy();
    await this.writes.destroy();
  }

  /** Puts a fault of the storage in plain words, for whoever gets the error. */
  private noteFailure(error: Error): void {
    const kind = faultKindOf(error);
    if (!kind) return;
    if (kind === 'damaged' || this.damage !== undefined) return void (error.message = this.condemn(error.message));
    const cause = error.message;
    error.message = describeFault(kind, this.name, cause);
    for (const listener of this.listeners) listener(kind, error.message, cause);
  }
}
