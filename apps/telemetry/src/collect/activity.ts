import type { BoxActivity, Health } from '@arcade/protocol';
import type { LinkMeasure } from '@arcade/protocol/http/boxes';
import { LinkMeasures } from './link-measures';
import type { PartNames } from './part-names';
import { countError, type Sink } from './sink';
import { type Boxes, type Subject, subjectOf } from './subject';

/** A fleet up to this size is written out whole at each flush. */
const BOXES_PER_FLUSH = 50;
/** A larger one goes in this many shares, so that it makes fewer points and no flush is long. */
const SHARES = 10;
const LONGEST_WAIT_MS = 10_000;

type Counts = Map<string, number>;

/** What a box said of its health, with what the server had then measured of its link. */
interface HealthSample extends Health {
  link: LinkMeasure | undefined;
  at: number;
}

/** What one box has done since it was last written out. */
interface Tally {
  subject: Subject;
  /** On the monotonic clock, unlike the times of reports. */
  openedAt: number;
  at: number;
  presses?: Counts;
  rejected?: Counts;
  sensors?: Map<string, [value: number, at: number]>;
  health?: HealthSample;
}

function add(counts: Counts = new Map(), key: string, count: number): Counts {
  return counts.set(key, (counts.get(key) ?? 0) + count);
}

/** Adds up presses and rejected messages, and keeps the latest health, round trip and sensor readings. */
export class Activity {
  /** The longest waiting first. */
  private readonly tallies = new Map<string, Tally>();
  private readonly links = new LinkMeasures();

  constructor(
    private readonly boxes: Boxes,
    private readonly names: PartNames,
    private readonly sink: Sink,
  ) {}

  /** When the oldest report was heard that has yet to be written out. */
  get waitingSince(): number | undefined {
    const [oldest] = this.tallies.values();
    return oldest?.openedAt;
  }

  hear(at: number, reports: BoxActivity[], monotonicMs: number): void {
    this.links.forgetOld(monotonicMs);
    for (const { box, presses = [], sensors = [], rejected = [], health, link } of reports) {
      let tally = this.tallies.get(box);
      if (!tally) this.tallies.set(box, (tally = { subject: subjectOf(this.boxes, box), openedAt: monotonicMs, at }));
      tally.at = at;
      if (link) this.links.hear(box, link, monotonicMs);
      if (health ?? this.links.isDue(box, monotonicMs))
        tally.health = { ...(health ?? tally.health), link: this.links.take(box, monotonicMs), at };
      for (const [button, count] of presses) tally.presses = add(tally.presses, button, count);
      for (const { reason, count } of rejected) tally.rejected = add(tally.rejected, reason, count);
      for (const [sensor, value] of sensors) (tally.sensors ??= new Map()).set(sensor, [value, at]);
    }
  }

  /** Writes out those that have waited longest. Call it once a second. */
  flushShare(monotonicMs: number): void {
    let left = Math.max(BOXES_PER_FLUSH, this.tallies.size / SHARES);
    for (const [box, tally] of this.tallies) {
      if (left-- <= 0 && monotonicMs - tally.openedAt < LONGEST_WAIT_MS) return;
      this.tallies.delete(box);
      this.write(tally);
    }
  }

  flushAll(): void {
    this.flushShare(Infinity);
  }

  private write({ subject, at, presses, rejected, sensors, health }: Tally): void {
    const { rollups, influx } = this.sink;
    const { box, site, game } = subject;
    let pressed = 0;
    for (const [name, count] of presses ?? []) {
      pressed += count;
      influx?.write({
        measurement: 'presses',
        tags: { box, site, game, button: this.names.tagOf(box, 'button', name) },
        fields: { count },
        timestamp: at,
      });
    }
    if (pressed > 0) {
      rollups.countAt(site, 'presses', '', at, pressed);
      rollups.addToDay(subject, at, { presses: pressed });
    }
    for (const [reason, count] of rejected ?? []) {
      countError(this.sink, subject, reason, at, count);
      influx?.write({ measurement: 'rejected', tags: { box, site, game, reason }, fields: { count }, timestamp: at });
    }
    for (const [name, [value, timestamp]] of sensors ?? []) {
      influx?.write({
        measurement: 'sensor',
        tags: { box, site, game, sensor: this.names.tagOf(box, 'sensor', name) },
        fields: { value },
        timestamp,
      });
    }
    if (health) this.writeHealth(subject, health);
  }

  private writeHealth(tags: Subject, { rssi, rttMs, freeBytes, uptimeS, link, at }: HealthSample): void {
    const roundTripMs = link?.roundTripMs ?? rttMs;
    if (roundTripMs !== undefined) this.sink.rollups.countRoundTrip(roundTripMs, at);
    if ((rssi ?? roundTripMs ?? freeBytes ?? uptimeS) === undefined) return;
    this.sink.influx?.write({
      measurement: 'box_health',
      tags,
      fields: {
        rssi,
        rtt_ms: rttMs,
        free_bytes: freeBytes,
        uptime_s: uptimeS,
        round_trip_ms: roundTripMs,
        max_lag_ms: link?.maxLagMs,
      },
      timestamp: at,
    });
  }
}
