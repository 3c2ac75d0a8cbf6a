import { RETURN_WITHIN_MS } from '@arcade/protocol';
import { type Presence, UNLISTED_MS } from '@arcade/service/presence';
import type { Occupant } from './admission';

/** By now no match waits for a guest, so its seat, and its place when all are taken, can go to another. */
const GONE_MS = RETURN_WITHIN_MS + UNLISTED_MS;

interface Visit {
  address?: string;
  touchedAt: number;
}

/**
 * Where each guest came from and how long it has been left alone, by `performance.now()`.
 * None of it is stored, so no visitor's address is, and after a start every guest has its whole time again.
 */
export class Visits {
  private readonly visits = new Map<string, Visit>();
  private readonly fromBeforeStart: Visit = { touchedAt: performance.now() };

  /** @param idleAfterMs How long a connected guest may go without playing before it can be made to give way. */
  constructor(
    private readonly presence: Presence,
    private readonly idleAfterMs: number,
  ) {}

  begin(id: string, address: string | undefined, now: number): void {
    this.visits.set(id, { address, touchedAt: now });
  }

  /** Its visitor has changed it, or has invited someone. */
  touch(id: string, now: number): void {
    this.begin(id, this.of(id).address, now);
  }

  forget(id: string): void {
    this.visits.delete(id);
  }

  /** When it was last connected or touched. */
  seenAt(id: string, now: number): number {
    const { online, since } = this.presence.of(id);
    return online ? now : Math.max(since, this.of(id).touchedAt);
  }

  hasGone(id: string, now: number): boolean {
    return now - this.seenAt(id, now) > GONE_MS;
  }

  occupant(id: string, now: number): Occupant {
    const { address, touchedAt } = this.of(id);
    const { isPlaying, playedAt = touchedAt } = this.presence.of(id);
    const usedAt = Math.max(touchedAt, playedAt);
    const isIdle = !isPlaying && now - usedAt > this.idleAfterMs;
    return { id, address, usedAt, state: this.hasGone(id, now) ? 'gone' : isIdle ? 'idle' : 'active' };
  }

  private of(id: string): Visit {
    return this.visits.get(id) ?? this.fromBeforeStart;
  }
}
