import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Catalogue } from '@arcade/engine';
import { coversSite } from '@arcade/protocol';
import type { DropCause, OpsRange, Overview } from '@arcade/protocol/http/ops';
import { Bus, coreSettings, Database, Deployment, Health, Log, Registry, Repeating, Settings } from '@arcade/service';
import { type BeforeApplicationShutdown, Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import { Activity } from './collect/activity';
import { Events } from './collect/events';
import { PartNames } from './collect/part-names';
import { Presence } from './collect/presence';
import { Processes } from './collect/processes';
import { Replacements } from './collect/replacements';
import type { Sink } from './collect/sink';
import { isGuest } from './collect/subject';
import { Gaps } from './gaps';
import { InfluxWriter } from './influx/writer';
import { thisMoment } from './moment';
import { Calendar } from './rollups/calendar';
import { History } from './rollups/history';
import { Rollups } from './rollups/rollups';
import { renameSite } from './rollups/site-renaming';
import { telemetrySettings } from './settings';

const FLUSH_EVERY_MS = 1000;
const SAVE_EVERY_MS = 10_000;
const PRUNE_EVERY_MS = 600_000;
const BYTES_PER_MB = 1024 * 1024;

/** Joins the collectors to the roll-ups and to InfluxDB, and runs their clocks. */
@Injectable()
export class Telemetry implements OnApplicationBootstrap, BeforeApplicationShutdown {
  readonly calendar: Calendar;
  readonly activity: Activity;
  readonly presence: Presence;
  readonly events: Events;
  readonly processes: Processes;
  private readonly rollups: Rollups;
  private readonly history: History;
  private readonly gaps: Gaps;
  private readonly names: PartNames;
  private readonly replacements: Replacements;
  private readonly influx: InfluxWriter | undefined;
  private readonly saving: Repeating;
  private readonly chores: Repeating[];
  private readonly renamings: [from: string, to: string][] = [];
  private isSaveUrgent = false;
  private isHandOverDue = false;

  constructor(
    settings: Settings,
    database: Database,
    catalogue: Catalogue,
    health: Health,
    log: Log,
    private readonly registry: Registry,
    private readonly bus: Bus,
    private readonly deployment: Deployment,
  ) {
    const { data, timeZone } = settings.read(coreSettings);
    const { influxUrl: url, influxRetentionDays: retentionDays, spoolMb } = settings.read(telemetrySettings);
    if (url) {
      const setup = { url, retentionDays, folder: join(data, 'spool'), spoolLimitBytes: spoolMb * BYTES_PER_MB };
      const { status } = (this.influx = new InfluxWriter(setup, log, (cause, count) => this.countDrop(cause, count)));
      health.add('influxdb', () => status.up, { vital: false });
    }
    this.calendar = new Calendar(timeZone);
    this.rollups = new Rollups(database, this.calendar);
    this.history = new History(database, this.calendar, registry);
    this.gaps = new Gaps(database);
    this.names = new PartNames(database, catalogue);
    this.replacements = new Replacements(registry);

    const sink: Sink = { rollups: this.rollups, influx: this.influx };
    this.activity = new Activity(registry, this.names, sink);
    this.presence = new Presence(registry, sink, performance.now());
    this.events = new Events(registry, sink);
    this.processes = new Processes(sink);

    this.saving = new Repeating('Saving roll-ups', SAVE_EVERY_MS, log, async () => {
      await this.gaps.saveAfter(() => this.rollups.save(Date.now()), thisMoment(), this.activity.waitingSince);
      await this.replacements.save(this.rollups);
      for (let next; (next = this.renamings[0]); this.renamings.shift()) await renameSite(database, ...next);
      await this.names.save((box) => registry.get(box) !== undefined);
    });
    this.chores = [
      new Repeating('Collecting telemetry', FLUSH_EVERY_MS, log, () => this.flush()),
      new Repeating('Pruning roll-ups', PRUNE_EVERY_MS, log, () => this.rollups.prune(Date.now())),
    ];
  }

  async onApplicationBootstrap(): Promise<void> {
    this.replacements.hear(this.registry.all().map(({ id }) => id));
    this.registry.onChange((ids) => this.replacements.hear(ids));
    await this.names.load();
    await this.gaps.load(thisMoment());
    this.bus.onReconnect(() => this.resume());
    if (this.bus.connected) this.resume();
    for (const chore of this.chores) void chore.run();
  }

  /** Other services say their last as they stop, so this stops after them. */
  async beforeApplicationShutdown(): Promise<void> {
    await nextTurn();
    await Promise.all(this.chores.map((chore) => chore.stop()));
    this.activity.flushAll();
    this.noteListening();
    // When games stop with us, there is nothing to miss.
    if (this.deployment.allInOne && this.bus.connected) this.gaps.heardUntil = null;
    await this.influx?.close();
    await this.saving.run();
    await this.saving.stop();
  }

  /** For what a crash should not cost: it is spooled at once, and is in the roll-ups within a second. */
  hurry(): void {
    this.isSaveUrgent = true;
    if (this.isHandOverDue) return;
    this.isHandOverDue = true;
    setImmediate(() => {
      this.isHandOverDue = false;
      this.influx?.flush();
    });
  }

  async renameSite(from: string, to: string): Promise<void> {
    // All that has been counted under the old name is stored first.
    this.activity.flushAll();
    await this.saving.run();
    this.renamings.push([from, to]);
    await this.saving.run();
  }

  /** For each report of vitals. Our own come by the broker too, so one that has frozen is missed within seconds. */
  noteListening(): void {
    if (this.bus.connected && this.gaps.heardUntil !== null) this.gaps.heardUntil = performance.now();
  }

  /** Resolves once the database has what has been counted so far, or has failed to take it. */
  catchUp(): Promise<void> {
    return this.saving.run();
  }

  /** @param sites Gives only these sites' figures, and none of the servers'. */
  async overview(range: OpsRange, sites: string[] | null): Promise<Overview> {
    await this.catchUp();
    const history = await this.history.read(range, Date.now(), sites);
    const boxes = this.registry.all().filter(({ id, site }) => !isGuest(id) && coversSite({ sites }, site)).length;
    return {
      ...history,
      gaps: this.gaps.since(history.times[0] ?? '', thisMoment(), this.bus.connected),
      now: sites
        ? { boxes, boxesOnline: this.presence.onlineAt(sites), guestsOnline: 0, processes: [], influx: null }
        : {
            boxes,
            ...this.presence.counts,
            processes: this.processes.list(performance.now()),
            influx: this.influx?.status ?? null,
          },
    };
  }

  private resume(): void {
    this.gaps.resume(thisMoment());
    this.bus.send('arcade/internal/roster-wanted', {});
    void this.saving.run();
  }

  private flush(): void {
    this.activity.flushShare(performance.now());
    this.presence.tick(thisMoment());
    this.influx?.flush();
    if (this.isSaveUrgent) void this.saving.run();
    this.isSaveUrgent = false;
  }

  private countDrop(cause: DropCause, count: number): void {
    this.rollups.count('dropped', cause, Date.now(), count);
    this.isSaveUrgent = true;
  }
}
