import type { Kysely } from 'kysely';
import type { Bus } from '../bus/bus';
import type { Database } from '../database/database';
import type { Log } from '../log';
import { Repeating } from '../repeat';
import { isSameSecret, type Secrets } from '../secrets';
import { type Box, newBox, type RegistryTables } from './box';

const POLL_MS = 2000;
const ROWS_PER_STATEMENT = 500;

/** What a change to the registry may do. */
export interface RegistryEdit {
  put(this: void, box: Box): void;
  remove(this: void, id: string): void;
  /** The change's transaction, for what must commit with it. */
  transaction<Tables>(this: void): Kysely<Tables>;
}

/** Every box, in memory. Only fleet changes it; the others hear of a change on the bus, and also poll. */
export class Registry {
  private readonly boxes = new Map<string, Box>();
  private readonly hostByOpponent = new Map<string, string>();
  private readonly listeners = new Set<(ids: string[]) => void>();
  private generation = -1;
  private readonly polling: Repeating;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly secrets: Secrets,
    private readonly log: Log,
  ) {
    this.polling = new Repeating('Reading the registry', POLL_MS, log, () => this.load(database.reader()));
  }

  async start(): Promise<void> {
    this.bus.on('arcade/internal/registry', () => void this.refresh());
    await this.load(this.database.reader());
  }

  stop(): Promise<void> {
    return this.polling.stop();
  }

  get(id: string): Box | undefined {
    return this.boxes.get(id);
  }

  all(): Box[] {
    return [...this.boxes.values()];
  }

  /** The box whose game this one plays: the one that names it as opponent, or else itself. */
  hostOf(id: string): Box | undefined {
    return this.boxes.get(this.hostByOpponent.get(id) ?? id);
  }

  /** Calls back with the ids of boxes that were added, changed or deleted. Returns how to stop. */
  onChange(listener: (ids: string[]) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** Catches up with the database, if it answers. */
  refresh(): Promise<void> {
    return this.polling.run();
  }

  /** Whether this is the box's token, and the box is not suspended. */
  accepts(id: string, token: string | undefined): boolean {
    const box = this.boxes.get(id);
    return box !== undefined && box.suspendedUntil === null && isSameSecret(token, this.secrets.tokenOf(box));
  }

  /** Like `accepts`, but looks again before it refuses: the box may have been made a moment ago by another process. */
  async logIn(id: string, token: string | undefined): Promise<boolean> {
    if (!this.accepts(id, token)) await this.refresh();
    return this.accepts(id, token);
  }

  /**
   * Changes boxes, all or none. Changes run one at a time across processes, and `get`, `all` and `hostOf` are up to
   * date as `work` begins, so what it checks still holds when it commits. They show its edits once this resolves.
   */
  async change<Result>(work: (edit: RegistryEdit) => Result | Promise<Result>): Promise<Result> {
    const edits = new Map<string, Box | undefined>();
    const [result, generation] = await this.database
      .writer<RegistryTables>()
      .transaction()
      .execute(async (db) => {
        await db
          .updateTable('registry')
          .set((row) => ({ generation: row.ref('generation') }))
          .execute();
        await this.load(db);
        const generation = this.generation + 1;
        const result = await work({
          put: (box) => edits.set(box.id, box),
          remove: (id) => edits.set(id, undefined),
          transaction: <Tables>() => db as unknown as Kysely<Tables>,
        });
        if (edits.size > 0) await store(db, edits, generation);
        return [result, generation] as const;
      });

    if (edits.size > 0) {
      this.apply(edits, generation);
      this.bus.send('arcade/internal/registry', {});
    }
    return result;
  }

  private async load(db: Kysely<RegistryTables>): Promise<void> {
    const { generation } = await db.selectFrom('registry').select('generation').executeTakeFirstOrThrow();
    if (generation <= this.generation) return;
    // One statement, so that it sees one moment: every id, but only the boxes that have changed.
    const rows = await db
      .selectFrom('registry')
      .leftJoin('boxes', (join) => join.onTrue())
      .select((row) => [
        'registry.generation',
        'id',
        row.case().when('boxes.generation', '>', this.generation).then(row.ref('box')).end().as('box'),
      ])
      .execute();

    const edits = new Map<string, Box | undefined>([...this.boxes.keys()].map((id) => [id, undefined]));
    for (const { id, box } of rows) {
      // newBox fills in any field that is younger than the row.
      if (id && box) edits.set(id, newBox(JSON.parse(box) as Box));
      else if (id) edits.delete(id);
    }
    this.apply(edits, rows[0]?.generation ?? generation);
  }

  private apply(edits: Map<string, Box | undefined>, generation: number): void {
    if (generation <= this.generation) return;
    this.generation = generation;
    for (const [id, box] of edits) {
      const before = this.boxes.get(id)?.opponent;
      if (before && this.hostByOpponent.get(before) === id) this.hostByOpponent.delete(before);
      if (box?.opponent) this.hostByOpponent.set(box.opponent, id);
      if (box) this.boxes.set(id, box);
      else this.boxes.delete(id);
    }
    for (const listener of this.listeners) {
      try {
        listener([...edits.keys()]);
      } catch (err) {
        this.log.error({ err }, 'A change of the registry could not be followed');
      }
    }
  }
}

async function store(
  db: Kysely<RegistryTables>,
  edits: Map<string, Box | undefined>,
  generation: number,
): Promise<void> {
  await db.updateTable('registry').set({ generation }).execute();
  for (const rest = [...edits]; rest.length > 0;) {
    const batch = rest.splice(0, ROWS_PER_STATEMENT);
    const ids = batch.map(([id]) => id);
    const rows = batch.flatMap(([id, box]) => (box ? [{ id, generation, box: JSON.stringify(box) }] : []));
    await db.deleteFrom('boxes').where('id', 'in', ids).execute();
    if (rows.length > 0) await db.insertInto('boxes').values(rows).execute();
  }
}
