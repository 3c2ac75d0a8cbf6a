import { type BoxSettings, boxSettingsSchema, type Parts, type Source } from '@arcade/protocol';
import { type Kysely, sql } from 'kysely';
import type { Schema } from '../database/migrate';
import { randomToken } from '../secrets';

/** A box as the registry has it. Times are milliseconds since 1970. */
export interface Box {
  id: string;
  name: string;
  site: string | null;
  /** Null until the operator or the box's first hello settles it. */
  game: string | null;
  /** As they were given; the game's schema fills in the defaults. */
  options: Record<string, unknown>;
  /** The box in the second seat of this one's game. */
  opponent: string | null;
  player: string | null;
  muted: boolean;
  settings: BoxSettings;
  source: Source;
  /** What its last hello declared. */
  parts: Parts | null;
  /** With the fleet's secret, this makes its token. */
  nonce: string;
  createdAt: number;
  /** It cannot log in until fleet has set this back to null, which it does at this time. */
  suspendedUntil: number | null;
}

export function newBox(given: Partial<Box> & { id: string }): Box {
  return {
    name: given.id,
    site: null,
    game: null,
    options: {},
    opponent: null,
    player: null,
    muted: false,
    settings: boxSettingsSchema.parse({}),
    source: 'box',
    parts: null,
    nonce: randomToken(8),
    createdAt: Date.now(),
    suspendedUntil: null,
    ...(Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) as typeof given),
  };
}

export interface RegistryTables {
  /** Every service keeps all boxes in memory, so a row is just the box as JSON, and the change that last wrote it. */
  boxes: { id: string; generation: number; box: string };
  /** One row, which counts changes. Writers queue on it. */
  registry: { generation: number };
}

export const registrySchema: Schema = {
  owner: 'registry',
  tables: ['boxes', 'registry'],
  migrations: [
    async (db: Kysely<unknown>): Promise<void> => {
      await db.schema
        .createTable('boxes')
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('generation', 'bigint', (column) => column.notNull())
        .addColumn('box', 'text', (column) => column.notNull())
        .execute();
      await db.schema.createIndex('boxes_by_generation').on('boxes').column('generation').execute();
      await db.schema
        .createTable('registry')
        .addColumn('generation', 'bigint', (column) => column.primaryKey())
        .execute();
      await sql`insert into registry values (0)`.execute(db);
    },
  ],
};
