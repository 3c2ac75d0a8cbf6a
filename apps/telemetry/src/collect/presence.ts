import { type BoxActivity, coversSite, type PresenceEvent } from '@arcade/protocol';
import type { Moment } from '../moment';
import { MINUTE_MS } from '../rollups/calendar';
import { countError, type Sink } from './sink';
import { type Boxes, isGuest, type Subject, subjectOf } from './subject';

/** A box that no roster has listed for this long is offline, though its event was lost. */
const UNLISTED_MS = 15_000;

/** Who is online. A point is written at each change, and for every box once a minute, so that any span has a value. */
export class Presence {
  private readonly online = new Map<string, { subject: Subject; seenAt: number }>();
  private readonly guests = new Map<string, Subject>();
  /** For each box, the nonce of the token with which it was last online. */
  private readonly nonces = new Map<string, string>();
  private censusMinute: number | undefined;

  /** @param startedAt On the monotonic clock. */
  constructor(
    private readonly boxes: Boxes,
    private readonly sink: Sink,
    private readonly startedAt: number,
  ) {}

  get counts(): { boxesOnline: number; guestsOnline: number } {
    return { boxesOnline: this.online.size - this.guests.size, guestsOnline: this.guests.size };
  }

  onlineAt(sites: string[]): number {
    return [...this.online.keys()].filter((id) => coversSite({ sites }, this.boxes.get(id)?.site ?? null)).length;
  }

  hearEvent({ box, online, at }: PresenceEvent, monotonicMs: number): void {
    if (online) {
      this.nonces.delete(box);
      return this.see(box, Date.parse(at), monotonicMs);
    }
    // A visitor who closes a tab is no fault, and nor is a box that the operator has deleted or given a new token.
    this.leave(box, Date.parse(at), !isGuest(box) && this.boxes.get(box) !== undefined && !this.awaitsToken(box));
  }

  /** Leaves out the logins that a box tries with its old token, until it has been given the renewed one. */
  withoutOldLogins(report: BoxActivity): BoxActivity {
    if (!report.rejected || !this.awaitsToken(report.box)) return report;
    return { ...report, rejected: report.rejected.filter(({ reason }) => reason !== 'refused-login') };
  }

  hearRoster(at: number, listed: { box: string }[], monotonicMs: number): void {
    for (const { box } of listed) this.see(box, at, monotonicMs);
  }

  /** Call it once a second. */
  tick({ wallMs, monotonicMs }: Moment): void {
    const bySite = new Map<string, number>();
    for (const [id, { seenAt, subject }] of this.online) {
      if (monotonicMs - seenAt > UNLISTED_MS) this.leave(id, wallMs, false);
      else if (subject.site !== null) bySite.set(subject.site, (bySite.get(subject.site) ?? 0) + 1);
    }
    for (const [site, boxes] of bySite) this.sink.rollups.peakOnlineAt(site, wallMs, boxes);
    for (const id of this.nonces.keys()) if (!this.boxes.get(id)) this.nonces.delete(id);
    const { boxesOnline, guestsOnline } = this.counts;
    this.sink.rollups.peak('online', 'boxes', wallMs, boxesOnline);
    this.sink.rollups.peak('online', 'guests', wallMs, guestsOnline);

    const minute = Math.floor(wallMs / MINUTE_MS);
    // At first, a box that is online may not have been in a roster yet.
    if (!this.sink.influx || minute === this.censusMinute || monotonicMs - this.startedAt < UNLISTED_MS) return;
    this.censusMinute = minute;
    const pools = new Map([...this.guests.values()].map((subject) => [subject.box, subject]));
    for (const pool of pools.values()) this.write(pool, wallMs);
    for (const { id } of this.boxes.all()) if (!isGuest(id)) this.write(subjectOf(this.boxes, id), wallMs);
  }

  private awaitsToken(id: string): boolean {
    return this.nonces.has(id) && this.nonces.get(id) !== this.boxes.get(id)?.nonce;
  }

  private see(id: string, at: number, monotonicMs: number): void {
    // The registry may be behind, and then the next roster will do.
    const box = this.boxes.get(id);
    if (!box) return;
    if (!this.nonces.has(id) || !this.online.has(id)) this.nonces.set(id, box.nonce);
    const subject = subjectOf(this.boxes, id);
    const before = this.online.get(id)?.subject;
    this.online.set(id, { subject, seenAt: monotonicMs });
    if (before?.box === subject.box) return;
    if (isGuest(id)) this.guests.set(id, subject);
    if (before) this.write(before, at);
    this.write(subject, at);
  }

  private leave(id: string, at: number, isFault: boolean): void {
    const subject = this.online.get(id)?.subject;
    if (!subject) return;
    this.online.delete(id);
    this.guests.delete(id);
    if (isFault) countError(this.sink, subject, 'disconnect', at);
    this.write(subject, at, Number(isFault));
  }

  private write(tags: Subject, timestamp: number, disconnects = 0): void {
    const online = isGuest(tags.box)
      ? [...this.guests.values()].filter(({ box }) => box === tags.box).length
      : Number(this.online.has(tags.box));
    this.sink.influx?.write({ measurement: 'presence', tags, fields: { online, disconnects }, timestamp });
  }
}
