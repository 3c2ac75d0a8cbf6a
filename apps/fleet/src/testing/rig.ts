import type { AlertEvent, Parts } from '@arcade/protocol';
import { accessSchema, ADMIN, type Database, migrate, outboxSchema, registrySchema } from '@arcade/service';
import { sharedContestSchema } from '@arcade/service/contests';
import { BUILDS } from '@arcade/virtual';
import { sql } from 'kysely';
import { fleetSchema } from '../tables';
import { assemble, type Assembly } from './assemble';

export const MINUTE = 60_000;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
export const YEAR = 365 * DAY;
export const CLOCK_STEPS = [
  ['an hour back', -HOUR],
  ['years ahead', 12 * YEAR],
] as const;
export const MONDAY_NOON = Date.parse('2026-01-05T12:00Z');

/** The fleet service on a real database and on clocks that jump. Each test finds it empty, on a Monday at noon. */
export class Rig {
  database!: Database;
  fleet!: Assembly;
  /** By the monotonic clock. */
  now = 0;
  wallOffset = MONDAY_NOON;
  events: AlertEvent[] = [];

  constructor(open: () => Promise<Database>) {
    beforeAll(async () => {
      this.database = await open();
      await migrate(this.database, [registrySchema, outboxSchema, accessSchema, sharedContestSchema, fleetSchema]);
      jest.spyOn(Date, 'now').mockImplementation(() => this.now + this.wallOffset);
      jest.spyOn(performance, 'now').mockImplementation(() => this.now);
    });
    afterAll(async () => {
      jest.restoreAllMocks();
      await this.database.close();
    });
    beforeEach(async () => {
      for (const table of ['boxes', 'outbox', 'alerts', 'sites', 'webhook_calls'])
        await sql`delete from ${sql.table(table)}`.execute(this.database.writer());
      [this.now, this.wallOffset, this.events] = [0, MONDAY_NOON, []];
      await this.restart();
    });
  }

  async restart(flags?: Record<string, string>): Promise<void> {
    this.fleet = await assemble(this.database, flags);
    this.fleet.bus.on('arcade/events/alert', (event) => this.events.push(event));
  }

  /** Moves the clocks on, and then does each of the service's rounds once. */
  async wait(minutes: number): Promise<void> {
    this.now += minutes * MINUTE;
    await this.fleet.upkeep.write();
    await this.fleet.guests.sweep(this.now);
    await this.fleet.watch.round(this.now);
    await this.fleet.webhook.deliver(this.now);
  }

  report(id: string, online: boolean): void {
    this.fleet.presence.report(id, { online }, this.now);
  }

  async connected(id: string, fields = {}, parts: Parts = BUILDS.simon): Promise<void> {
    await this.fleet.boxes.add(ADMIN, { id, ...fields });
    this.report(id, true);
    this.fleet.upkeep.declare(id, parts);
    await this.wait(0);
  }

  inMinutes(minutes: number): string {
    return new Date(Date.now() + minutes * MINUTE).toISOString();
  }

  told(): string[] {
    return this.events.map(({ box, kind, open }) => `${box} ${kind} ${open ? 'opens' : 'closes'}`);
  }
}
