import { stat, statfs } from 'node:fs/promises';
import { dirname } from 'node:path';
import { Database, Log, Repeating } from '@arcade/service';
import { ageLimit } from '@arcade/service/database/ageing';
import type { ErasureTables } from '@arcade/service/names/erasures';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { sql } from 'kysely';

const ROUND_MS = 2000;
/** Erasures that follow each other share one cleaning, but none waits for more rounds than this. */
const MAX_WAITING_ROUNDS = 10;
/** So that a cleaning which cannot succeed does not hold up results all the time. */
const ROUNDS_AFTER_FAILURE = 30;
/** The copy goes through a temporary file and then through the log. */
const COPIES = 2.2;
/** No match that began before an erasure is still in play by then. */
const ERASURE_KEPT_DAYS = 30;

/** SQLite leaves what is deleted in its file and in its log. After an erasure this writes both anew. */
@Injectable()
export class FileCleaner implements OnApplicationBootstrap, OnModuleDestroy {
  private rounds: Repeating | undefined;
  private seenCount = 0;
  private waitedRounds = 0;
  /** The requests for which the file has been rewritten, while the log has yet to be emptied. */
  private rewrittenFor: string[] = [];

  constructor(
    private readonly database: Database,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.rounds = new Repeating('Clearing erased names out of the files', ROUND_MS, this.log, () => this.round());
  }

  async onModuleDestroy(): Promise<void> {
    await this.rounds?.stop();
  }

  private async round(): Promise<void> {
    const { file } = this.database;
    const [reader, writer] = [this.database.reader<ErasureTables>(), this.database.writer<ErasureTables>()];
    const expired = (await ageLimit(reader, 'erasures', ERASURE_KEPT_DAYS)) ?? 0;
    if (await reader.selectFrom('erasures').select('at').where('at', '<', expired).executeTakeFirst())
      await writer.deleteFrom('erasures').where('at', '<', expired).execute();

    const ids = (await reader.selectFrom('file_cleanings').select('id').execute()).map(({ id }) => id);
    if (ids.length === 0) return;
    if (file !== undefined) {
      if (this.rewrittenFor.length === 0 && !this.isDue(ids.length)) return;
      if (this.rewrittenFor.length === 0) await this.rewrite(file, ids);
      await this.emptyLog();
    }
    await writer
      .deleteFrom('file_cleanings')
      .where('id', 'in', file ? this.rewrittenFor : ids)
      .execute();
    [this.seenCount, this.waitedRounds, this.rewrittenFor] = [0, 0, []];
  }

  private isDue(count: number): boolean {
    const isQuiet = count === this.seenCount;
    this.seenCount = count;
    return ++this.waitedRounds > 0 && (isQuiet || this.waitedRounds >= MAX_WAITING_ROUNDS);
  }

  private async rewrite(file: string, ids: string[]): Promise<void> {
    const [{ size }, { bsize, bavail }] = await Promise.all([stat(file), statfs(dirname(file))]);
    this.waitedRounds = -ROUNDS_AFTER_FAILURE;
    if (bsize * bavail < size * COPIES)
      throw new Error(
        `${this.database.name} must be written anew, and its disk needs ${Math.ceil((size * COPIES) / 1e6)} MB free for that`,
      );
    const startedAt = performance.now();
    await this.database
      .writer()
      .connection()
      .execute(async (db) => {
        // This build of SQLite would otherwise make the copy in memory.
        await sql`pragma temp_store = file`.execute(db);
        await sql`vacuum`.execute(db).finally(() => sql`pragma temp_store = default`.execute(db));
      });
    this.rewrittenFor = ids;
    this.log.info(
      { ms: Math.round(performance.now() - startedAt) },
      `${this.database.name} has been written anew after an erasure`,
    );
  }

  /** It does not wait for a reader, such as a backup, since results would wait too. */
  private async emptyLog(): Promise<void> {
    const isBusy = await this.database
      .writer()
      .connection()
      .execute(async (db) => {
        const {
          rows: [patience],
        } = await sql<{ timeout: number }>`pragma busy_timeout`.execute(db);
        await sql`pragma busy_timeout = 200`.execute(db);
        const { rows } = await sql<{ busy: number }>`pragma wal_checkpoint(truncate)`
          .execute(db)
          .finally(() => sql`pragma busy_timeout = ${sql.lit(patience?.timeout ?? 0)}`.execute(db));
        return rows[0]?.busy !== 0;
      });
    if (isBusy) throw new Error(`Something is still reading ${this.database.name}, perhaps a backup`);
  }
}
