import type { TimedInput } from '@arcade/engine';
import { type Database, type MatchInitials, type OutboxEntry, putInOutbox } from '@arcade/service';
import { type Kysely, type RawBuilder, sql } from 'kysely';
import type { BoutResult } from '../cabinet/bout';
import type { CabinetSnapshot } from '../cabinet/cabinet';
import type { GamesTables } from './schema';

const IDS_PER_STATEMENT = 500;

export interface Checkpoint extends CabinetSnapshot {
  host: string;
  game: string;
}

export type Entry = BoutResult | MatchInitials;

/** What one cabinet has to store. */
export interface Save {
  host: string;
  game: string;
  /** None deletes the checkpoint. */
  snapshot?: CabinetSnapshot;
  newInputs?: { matchId: string; start: number; inputs: TimedInput[] };
  /** A match whose stored inputs are no longer needed. */
  spentMatchId?: string;
  entries: Entry[];
}

/** Saves, turned into text as they are added, so that cabinets may play on while the batch is being written. */
export class Batch {
  readonly snapshots: string[] = [];
  readonly inputs: string[] = [];
  readonly deleted: { host: string; game: string }[] = [];
  readonly spent: string[] = [];
  readonly entries: Entry[] = [];

  add({ host, game, snapshot, newInputs, spentMatchId, entries }: Save): this {
    if (snapshot) this.snapshots.push(JSON.stringify([host, game, snapshot]));
    else this.deleted.push({ host, game });
    if (newInputs) this.inputs.push(JSON.stringify([newInputs.matchId, newInputs.start, newInputs.inputs]));
    if (spentMatchId) this.spent.push(spentMatchId);
    this.entries.push(...entries);
    return this;
  }
}

/** Puts a result's stored inputs back in front of its last ones. */
async function completed(db: Kysely<GamesTables>, entry: Entry): Promise<OutboxEntry> {
  if (entry.type !== 'result') return entry;
  const { storedInputs, recording, ...result } = entry;
  const runs = db
    .selectFrom('checkpoint_inputs')
    .select('inputs')
    .where('match_id', '=', result.matchId)
    .orderBy('start');
  const stored =
    storedInputs > 0 ? (await runs.execute()).flatMap((run) => JSON.parse(run.inputs) as TimedInput[]) : [];
  return { ...result, recording: { ...recording, inputs: stored.slice(0, storedInputs).concat(recording.inputs) } };
}

export class Checkpoints {
  constructor(private readonly database: Database) {}

  async load(isWanted: (host: string, game: string) => boolean): Promise<Checkpoint[]> {
    const rows = await this.database.reader<GamesTables>().selectFrom('checkpoints').selectAll().execute();
    return rows
      .filter(({ host, game }) => isWanted(host, game))
      .map(({ host, game, snapshot }) => ({ ...(JSON.parse(snapshot) as CabinetSnapshot), host, game }));
  }

  /** Stores all of a batch or none. Writing one twice does no harm. @param guard Throws to forbid the write. */
  async write(batch: Batch, guard: (transaction: Kysely<GamesTables>) => Promise<void>): Promise<void> {
    await this.database
      .writer<GamesTables>()
      .transaction()
      .execute(async (db) => {
        await guard(db);
        for (const entry of batch.entries) await putInOutbox<GamesTables>(db, await completed(db, entry));
        for (const { host, game } of batch.deleted) {
          await db.deleteFrom('checkpoints').where('host', '=', host).where('game', '=', game).execute();
        }
        for (const ids = [...batch.spent]; ids.length > 0;) {
          await db.deleteFrom('checkpoint_inputs').where('match_id', 'in', ids.splice(0, IDS_PER_STATEMENT)).execute();
        }
        if (batch.snapshots.length > 0) {
          await sql`
            insert into checkpoints select value ->> 0, value ->> 1, value ->> 2 from ${this.rows(batch.snapshots)} where true
            on conflict (host, game) do update set snapshot = excluded.snapshot`.execute(db);
        }
        if (batch.inputs.length > 0) {
          await sql`
            insert into checkpoint_inputs
            select value ->> 0, cast(value ->> 1 as integer), value ->> 2 from ${this.rows(batch.inputs)} where true
            on conflict (match_id, start) do update set inputs = excluded.inputs`.execute(db);
        }
      });
  }

  /** The database takes the list apart, which spares the event loop thousands of parameters a second. */
  private rows(jsonRows: string[]): RawBuilder<unknown> {
    const list = `[${jsonRows.join()}]`;
    return this.database.dialect === 'sqlite'
      ? sql`json_each(${list})`
      : sql`json_array_elements(cast(${list} as json))`;
  }
}
