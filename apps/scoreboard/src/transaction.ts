import type { Database } from '@arcade/service';
import { type Kysely, type RawBuilder, sql } from 'kysely';
import type { ScoreTables } from './tables';

/** Any number will do, so long as every scoreboard uses the same. */
const WRITE_LOCK = 0x73636f72;

/**
 * Every join here is meant as a few index seeks. PostgreSQL takes any JSON array for a hundred rows, and would rather
 * hash a whole table than seek so often.
 */
const ONLY_SEEK = sql`
  set_config('enable_hashjoin', 'off', true), set_config('enable_mergejoin', 'off', true), set_config('jit', 'off', true)`;

export type ColumnTypes<Row> = Partial<Record<keyof Row & string, 'bigint' | 'text'>>;

/** One transaction on the scoreboard's tables. */
export class ScoreTransaction {
  constructor(
    readonly db: Kysely<ScoreTables>,
    private readonly dialect: Database['dialect'],
  ) {}

  async rows<Row>(query: RawBuilder<Row>): Promise<Row[]> {
    return (await query.execute(this.db)).rows;
  }

  /** These columns of a query's rows, in no order. They come back as one JSON text, which is quicker for thousands. */
  async manyRows<Row>(query: RawBuilder<unknown>, names: readonly (keyof Row & string)[]): Promise<Row[]> {
    const pairs = names.map((name) => `'${name}', ${name}`).join(', ');
    const array =
      this.dialect === 'sqlite' ? `json_group_array(json_object(${pairs}))` : `json_agg(json_build_object(${pairs}))`;
    const [row] = await this.rows(
      sql<{ json: string | null }>`select cast(${sql.raw(array)} as text) as json from (${query}) as found`,
    );
    return JSON.parse(row?.json ?? '[]') as Row[];
  }

  /**
   * Rows as a subquery. They travel as one JSON parameter, so a statement is the same for one row or a thousand,
   * and is taken apart by the database, off the event loop.
   */
  given<Row>(rows: Row[], types: ColumnTypes<Row>): RawBuilder<unknown> {
    const names = Object.keys(types) as (keyof Row & string)[];
    const json = JSON.stringify(rows.map((row) => names.map((name) => row[name])));
    const columns = names.map((name, n) => `cast(value ->> ${n} as ${types[name]}) as ${name}`).join(', ');
    const elements = this.dialect === 'sqlite' ? sql`json_each(${json})` : sql`jsonb_array_elements(${json}::jsonb)`;
    return sql`(select ${sql.raw(columns)} from ${elements})`;
  }

  async insert<Table extends keyof ScoreTables>(
    table: Table,
    rows: ScoreTables[Table][],
    types: Required<ColumnTypes<ScoreTables[Table]>>,
  ): Promise<void> {
    if (rows.length === 0) return;
    const into = sql.raw(`${table} (${Object.keys(types).join(', ')})`);
    await this.rows(sql`insert into ${into} select * from ${this.given(rows, types)} as given`);
  }

  async nextId(table: 'scores' | 'boards' | 'periods' | 'hand_downs'): Promise<number> {
    const [row] = await this.rows(sql<{ id: number | null }>`select max(id) as id from ${sql.table(table)}`);
    return (row?.id ?? 0) + 1;
  }

  /** Scores are told apart, and put in order, by their ids. So that of a deleted one is never given again. */
  async nextScoreId(): Promise<number> {
    const [row] = await this.rows(sql<{ id: number | null }>`
      select max(id) as id from (select max(id) as id from scores union all select id from last_deleted_score) as ids`);
    return (row?.id ?? 0) + 1;
  }
}

/** Writes run one at a time, across processes too: what one has read still holds when it commits. */
export function writing<Result>(
  database: Database,
  work: (transaction: ScoreTransaction) => Promise<Result>,
): Promise<Result> {
  const exclusive = database.writer<ScoreTables>().transaction();
  return exclusive.execute(async (db) => {
    if (database.dialect === 'postgres')
      await sql`select ${ONLY_SEEK}, pg_advisory_xact_lock(${WRITE_LOCK})`.execute(db);
    return work(new ScoreTransaction(db, database.dialect));
  });
}

/** All of its queries see the same moment. */
export function reading<Result>(
  database: Database,
  work: (transaction: ScoreTransaction) => Promise<Result>,
): Promise<Result> {
  const snapshot = database.reader<ScoreTables>().transaction().setIsolationLevel('repeatable read');
  return snapshot.execute(async (db) => {
    if (database.dialect === 'postgres') await sql`select ${ONLY_SEEK}`.execute(db);
    return work(new ScoreTransaction(db, database.dialect));
  });
}
