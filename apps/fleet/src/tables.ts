import type { AlertKind } from '@arcade/protocol/http/alerts';
import type { Schema } from '@arcade/service';
import type { Kysely } from 'kysely';

export interface AlertRow {
  id: string;
  box: string;
  site: string | null;
  kind: AlertKind;
  /** The button that it is about, or nothing. A box has one open alert of a kind and subject. */
  subject: string;
  message: string;
  /** A `Problem` as JSON. It and the name are null in alerts that release 0.1.0 stored. */
  problem: string | null;
  /** The box's name when the alert opened, for when the box is gone. */
  name: string | null;
  opened_at: number;
  closed_at: number | null;
}

export interface FleetTables {
  alerts: AlertRow;
  /** What the webhook has yet to be told, in the order of `serial`. */
  webhook_calls: { serial: number; at: number; body: string };
  sites: { name: string; opening_hours: string };
}

export const fleetSchema: Schema = {
  owner: 'fleet',
  tables: ['alerts', 'sites'],
  migrations: [
    async ({ schema }: Kysely<unknown>): Promise<void> => {
      await schema
        .createTable('alerts')
        .addColumn('id', 'text', (column) => column.primaryKey())
        .addColumn('box', 'text', (column) => column.notNull())
        .addColumn('site', 'text')
        .addColumn('kind', 'text', (column) => column.notNull())
        .addColumn('subject', 'text', (column) => column.notNull())
        .addColumn('message', 'text', (column) => column.notNull())
        .addColumn('opened_at', 'bigint', (column) => column.notNull())
        .addColumn('closed_at', 'bigint')
        .execute();
      await schema.createIndex('alerts_by_time').on('alerts').column('opened_at').execute();
      await schema.createIndex('alerts_by_box').on('alerts').columns(['box', 'opened_at']).execute();
      await schema
        .createTable('webhook_calls')
        .addColumn('serial', 'bigint', (column) => column.primaryKey())
        .addColumn('at', 'bigint', (column) => column.notNull())
        .addColumn('body', 'text', (column) => column.notNull())
        .execute();
      await schema
        .createTable('sites')
        .addColumn('name', 'text', (column) => column.primaryKey())
        .addColumn('opening_hours', 'text', (column) => column.notNull())
        .execute();
    },
    async ({ schema }: Kysely<unknown>): Promise<void> => {
      await schema.alterTable('alerts').addColumn('problem', 'text').execute();
      await schema.alterTable('alerts').addColumn('name', 'text').execute();
    },
  ],
};
