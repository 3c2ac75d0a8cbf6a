import type { OpeningHours, Site } from '@arcade/protocol/http/alerts';
import { coreSettings, Database, Registry, Settings } from '@arcade/service';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { IANAZone } from 'luxon';
import { Refusal } from '@arcade/service/http/refusal';
import type { FleetTables } from '../tables';
import { isOpen } from './opening-hours';

const ALWAYS_OPEN: OpeningHours = { hours: null, timeZone: null };

/** A site is any name that a box has been given as its site. It is always open until it is given hours. */
@Injectable()
export class Sites implements OnModuleInit {
  private readonly hours = new Map<string | null, OpeningHours>();
  private readonly ownZone: string;

  constructor(
    private readonly database: Database,
    private readonly registry: Registry,
    settings: Settings,
  ) {
    this.ownZone = settings.read(coreSettings).timeZone;
  }

  async onModuleInit(): Promise<void> {
    const rows = await this.database.reader<FleetTables>().selectFrom('sites').selectAll().execute();
    for (const { name, opening_hours } of rows) this.hours.set(name, JSON.parse(opening_hours) as OpeningHours);
  }

  isOpen(site: string | null, at: number): boolean {
    const { hours, timeZone } = this.hours.get(site) ?? ALWAYS_OPEN;
    return isOpen(hours, timeZone ?? this.ownZone, at);
  }

  list(): Site[] {
    const counts = new Map([...this.hours.keys()].map((name) => [name, 0]));
    for (const { site } of this.registry.all()) counts.set(site, (counts.get(site) ?? 0) + 1);
    return [...counts]
      .flatMap(([name, boxes]) => (name === null ? [] : this.view(name, boxes)))
      .sort((a, b) => a.name.localeCompare(b.name));
  }

  async set(name: string, given: OpeningHours): Promise<Site> {
    if (given.timeZone !== null && !IANAZone.isValidZone(given.timeZone))
      throw new Refusal(400, `There is no time zone "${given.timeZone}". Give one such as Europe/Paris.`);
    const db = this.database.writer<FleetTables>();
    if (given.hours === null) {
      await db.deleteFrom('sites').where('name', '=', name).execute();
      this.hours.delete(name);
    } else {
      const row = { name, opening_hours: JSON.stringify(given) };
      await db
        .insertInto('sites')
        .values(row)
        .onConflict((conflict) => conflict.column('name').doUpdateSet(row))
        .execute();
      this.hours.set(name, given);
    }
    return this.view(name, this.registry.all().filter(({ site }) => site === name).length);
  }

  private view(name: string, boxes: number): Site {
    return { name, boxes, open: this.isOpen(name, Date.now()), ...(this.hours.get(name) ?? ALWAYS_OPEN) };
  }
}
