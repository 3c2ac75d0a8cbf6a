import type { PresenceEvent } from '@arcade/protocol';
import { MINUTE_MS } from '../rollups/calendar';
import { countError, type Sink } from './sink';
import { type Boxes, isGuest, type Subject, subjectOf } from './subject';

/** A box that no roster has listed for this long is offline, though its event was lost. */
const UNLISTED_MS = 15_000;

/** Who is online. A point is written at each change, and for every box once a minute, so that any span has a value. */
export class Presence {
  private readonly online = new Map<string, { subject: Subject; seenAt: number }>();
  private readonly guests = new Map<string, Subject>();
  private censusAt: number;

  constructor(
    private readonly boxes: Boxes,
    private readonly sink: Sink,
    now: number,
  ) {
    this.censusAt = now + UNLISTED_MS;
  }

  get counts(): { boxesOnline: number; guestsOnline: number } {
    return { boxesOnline: this.online.size - this.guests.size, guestsOnline: this.guests.size };
  }

  hearEvent({ box, online, at }: PresenceEvent, now: number): void {
    if (online) this.see(box, Date.parse(at), now);
    // A visitor who closes a tab, or a box that was deleted, is no fault.
    else this.leave(box, Date.parse(at), !isGuest(box) && this.boxes.get(box) !== undefined);
  }

  hearRoster(at: number, listed: { box: string }[], now: number): void {
    for (const { box } of listed) this.see(box, at, now);
  }

  /** Call it once a second. */
  tick(now: number): void {
    for (const [id, { seenAt }] of this.online) if (now - seenAt > UNLISTED_MS) this.leave(id, now, false);
    const { boxesOnline, guestsOnline } = this.counts;
    this.sink.rollups.peak('online', 'boxes', now, boxesOnline);
    this.sink.rollups.peak('online', 'guests', now, guestsOnline);

    if (now < this.censusAt || !this.sink.influx) return;
    this.censusAt = now - (now % MINUTE_MS) + MINUTE_MS;
    const pools = new Map([...this.guests.values()].map((subject) => [subject.box, subject]));
    for (const pool of pools.values()) this.write(pool, now);
    for (const { id } of this.boxes.all()) if (!isGuest(id)) this.write(subjectOf(this.boxes, id), now);
  }

  private see(id: string, at: number, now: number): void {
    // The registry may be behind, and then the next roster will do.
    if (!this.boxes.get(id)) return;
    const subject = subjectOf(this.boxes, id);
    const before = this.online.get(id)?.subject;
    this.online.set(id, { subject, seenAt: now });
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
