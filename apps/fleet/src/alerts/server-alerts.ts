import { randomUUID } from 'node:crypto';
import { type Alert, type AlertQuery, SERVER_ID, SERVER_NAME } from '@arcade/protocol/http/alerts';
import { Bus, Database, Log, Repeating, StorageWatch } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import type { AlertRow, FleetTables } from '../tables';
import { alertOf, eventOf } from './alert-log';
import { Webhook } from './webhook';

const ROUND_MS = 500;
const SAVE_EVERY_MS = 2000;
const MAX_UNSAVED = 100;

/** Alerts about the server's own storage. They are told at once, whatever the hour, and stored when that can be done. */
@Injectable()
export class ServerAlerts implements OnApplicationBootstrap, OnModuleDestroy {
  private open: AlertRow | undefined;
  private readonly unsaved = new Map<string, AlertRow>();
  private rounds: Repeating[] = [];

  constructor(
    private readonly storage: StorageWatch,
    private readonly database: Database,
    private readonly webhook: Webhook,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    const stored = this.database.reader<FleetTables>().selectFrom('alerts').selectAll();
    this.open = await stored.where('box', '=', SERVER_ID).where('closed_at', 'is', null).executeTakeFirst();
    // Apart, so that a database which does not answer holds up no alert.
    this.rounds = [
      new Repeating('Checking the storage', ROUND_MS, this.log, () => this.checkStorage()),
      new Repeating("Storing the server's alerts", SAVE_EVERY_MS, this.log, () => this.save()),
    ];
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.rounds.map((round) => round.stop()));
    await this.save().catch((err: unknown) => this.log.warn({ err }, "The server's last alerts could not be stored"));
  }

  /** Puts what is not stored yet before the stored alerts. Asked for the server's open one alone, it needs no database. */
  async list(query: AlertQuery, readStored: () => Promise<Alert[]>): Promise<Alert[]> {
    const { box = SERVER_ID, open, after, limit } = query;
    if (box !== SERVER_ID) return readStored();
    if (query.box && open) return this.open && after === undefined ? [alertOf(this.open)] : [];
    const unsaved = new Map(this.unsaved);
    const fresh = [...unsaved.values()].filter(({ closed_at }) => open === undefined || open === (closed_at === null));
    const stored = (await readStored()).filter(({ id }) => !unsaved.has(id));
    return after !== undefined ? stored : [...fresh.reverse().map(alertOf), ...stored].slice(0, limit);
  }

  private checkStorage(): void {
    const { problem: fault } = this.storage;
    const { open } = this;
    // The room that is left changes all the time, but a failure's cause only when there is something new to tell.
    const isSame = fault?.kind === open?.kind && (fault?.kind === 'disk-low' || fault?.message === open?.message);
    if (isSame) {
      // The pages show how much room is left now.
      if (open && fault?.problem) this.open = { ...open, problem: JSON.stringify(fault.problem) };
      return;
    }
    const now = Date.now();
    if (open) this.tell({ ...open, closed_at: now });
    const where = { box: SERVER_ID, name: null, site: null, subject: '' };
    // A service of an earlier release names no problem.
    const problem = fault?.problem ? JSON.stringify(fault.problem) : null;
    this.open = fault && { ...fault, ...where, problem, id: randomUUID(), opened_at: now, closed_at: null };
    if (this.open) this.tell(this.open);
  }

  private tell(row: AlertRow): void {
    const event = eventOf(row);
    if (this.unsaved.size < MAX_UNSAVED || this.unsaved.has(row.id)) this.unsaved.set(row.id, row);
    this.webhook.hurry({ ...event, name: SERVER_NAME });
    this.bus.send('arcade/events/alert', event);
    if (event.open && row.kind === 'disk-low') this.log.warn(row.message);
  }

  private async save(): Promise<void> {
    if (this.storage.failure !== undefined) return;
    for (const row of [...this.unsaved.values()]) {
      await this.database
        .writer<FleetTables>()
        .insertInto('alerts')
        .values(row)
        .onConflict((conflict) => conflict.column('id').doUpdateSet({ closed_at: row.closed_at }))
        .execute();
      if (this.unsaved.get(row.id) === row) this.unsaved.delete(row.id);
    }
  }
}
