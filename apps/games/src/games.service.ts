import { Catalogue } from '@arcade/engine';
import {
  Bus,
  coreSettings,
  Database,
  Health,
  inTurns,
  Log,
  outboxDepth,
  Registry,
  Repeating,
  Settings,
  Vitals,
} from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Alarms } from './alarms';
import { Activity, sendList } from './boxes/reports';
import { variantOf } from './cabinet/lineup';
import { Thinkers } from './computer/thinkers';
import { Floor } from './floor';
import { GuestResults } from './guest-results';
import { Leases } from './leases/leases';
import { type Ownership, soleOwnership } from './leases/ownership';
import { NO_GAME } from './leases/shares';
import { gamesSettings } from './settings';
import type { Station, StationContext } from './station';
import { Checkpoints } from './storage/checkpoints';
import { Journal } from './storage/journal';
import { Timings } from './timings';

const SWEEP_EVERY_MS = 250;
const ROSTER_EVERY_MS = 5000;

const now = (): number => Math.floor(performance.now());

/** Puts the floor together, and does its rounds. */
@Injectable()
export class GamesService implements OnApplicationBootstrap, OnModuleDestroy {
  readonly floor: Floor;
  readonly context: StationContext;
  private readonly ownership: Ownership;
  private rounds: Repeating[] = [];
  private isInTouch = true;

  constructor(
    settings: Settings,
    catalogue: Catalogue,
    database: Database,
    private readonly registry: Registry,
    private readonly bus: Bus,
    private readonly log: Log,
    vitals: Vitals,
    health: Health,
  ) {
    const { games: pool, mqttUrl } = settings.read({ ...gamesSettings, mqttUrl: coreSettings.mqttUrl });
    const unknown = pool?.find((id) => !catalogue.find(id));
    if (unknown !== undefined)
      throw new Error(`--games names "${unknown}", which is not a game. There are: ${catalogue.ids.join(', ')}.`);

    const games = [...(pool ?? catalogue.ids), NO_GAME];
    const isShared = database.dialect === 'postgres' && mqttUrl !== undefined;
    const ownership = (this.ownership = isShared
      ? new Leases({ games, isPool: pool !== undefined }, database, bus, log)
      : soleOwnership(games));
    const checkpoints = new Checkpoints(database);
    const timings = new Timings();
    this.context = {
      bus,
      log,
      now,
      timings,
      mayAct: () => this.checkTouch(),
      alarms: new Alarms(),
      guestResults: new GuestResults(),
      activity: new Activity(bus),
      thinkers: new Thinkers(catalogue.modules),
      journal: new Journal(checkpoints, ownership.guard, bus, log),
    };
    this.floor = new Floor(registry, catalogue, checkpoints, this.context, (station) => this.askForRecords(station));

    if (isShared) health.add('leases', () => ownership.isValid);
    vitals.add(() => {
      const matchesInPlay = this.stations.filter(({ cabinet }) => cabinet.bout?.isInPlay).length;
      return { ...timings.take(), matchesInPlay, boxesOwned: this.floor.links.size };
    });
    vitals.add(async () => ({ outboxDepth: await outboxDepth(database.reader()) }));
  }

  get stations(): Station[] {
    return [...new Set(this.floor.stations.values())];
  }

  async onApplicationBootstrap(): Promise<void> {
    this.registry.onChange((ids) => this.floor.follow(ids));
    // A quick reconnect may fall between two sweeps, and messages have been missed all the same.
    this.bus.onReconnect(() => this.startAfresh());
    await this.ownership.start(this.floor);
    this.rounds = [
      new Repeating('Sweeping the floor', SWEEP_EVERY_MS, this.log, () => this.sweep()),
      new Repeating('Calling the roster', ROSTER_EVERY_MS, this.log, async () => {
        await this.sendRoster(false);
        await inTurns(this.stations, (some) => {
          for (const station of some) if (!station.cabinet.records) this.askForRecords(station);
        });
      }),
    ];
  }

  async onModuleDestroy(): Promise<void> {
    await Promise.all(this.rounds.map((round) => round.stop()));
    this.context.activity.flush();
    try {
      await this.ownership.stop(this.floor);
    } catch (err) {
      this.log.error({ err }, 'The matches in play could not be saved, and will go on from their last checkpoints');
    }
    await this.context.journal.stop();
  }

  sendRoster(withParts: boolean): Promise<void> {
    return inTurns([...this.floor.links.keys()], (ids) => {
      const entries = ids.flatMap((id) => this.floor.links.get(id)?.rosterEntry(now(), withParts) ?? []);
      for (const entry of entries)
        if (this.floor.stations.get(entry.box)?.cabinet.bout?.isInPlay) entry.isPlaying = true;
      sendList(this.bus, 'arcade/internal/roster', entries);
    });
  }

  /** Asks the scoreboard for the stored scores to beat, if the station's game shows them. */
  askForRecords({ cabinet: { lineup } }: Station): void {
    if ((lineup.game.best?.(lineup.options) ?? 'boot') === 'boot') return;
    this.bus.send('arcade/internal/records-wanted', {
      box: lineup.boxes[0].id,
      game: lineup.game.id,
      variant: variantOf(lineup),
    });
  }

  private sweep(): void {
    this.context.activity.flush();
    if (!this.checkTouch()) return;
    const time = now();
    for (const link of this.floor.links.values()) link.checkSilence(time);
  }

  /** Whether boxes can be heard and are surely ours. While not, every match stands still, and no box's time runs. */
  private checkTouch(): boolean {
    if (this.isInTouch !== (this.bus.connected && this.ownership.isValid)) this.startAfresh();
    return this.isInTouch;
  }

  private startAfresh(): void {
    const { floor, stations } = this;
    this.isInTouch = this.bus.connected && this.ownership.isValid;
    for (const link of floor.links.values()) link.forget();
    for (const { cabinet } of stations) cabinet.forgetBoxes(now());
    for (const station of stations) station.act();
    for (const link of floor.links.values()) link.rollcall();
  }
}
