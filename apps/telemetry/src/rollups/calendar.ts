import { DateTime } from 'luxon';
import type { Step } from '../schema';

export const MINUTE_MS = 60_000;
const REMEMBERED_MINUTES = 10;

/** When the minute, hour and day around a moment begin, and its date. */
export type Periods = Record<Step, number> & { date: string };

/** Minutes, hours and days as the clock on the arcade's wall has them. */
export class Calendar {
  /** Time zones are slow to ask, and nearly every question is about the present minute. */
  private readonly known = new Map<number, Periods>();

  constructor(readonly zone: string) {}

  timeOf(at: number): DateTime {
    return DateTime.fromMillis(at, { zone: this.zone });
  }

  periodsOf(at: number): Periods {
    const minute = at - (at % MINUTE_MS);
    let periods = this.known.get(minute);
    if (!periods) {
      if (this.known.size >= REMEMBERED_MINUTES) this.known.clear();
      const time = this.timeOf(minute);
      const hour = minute - time.minute * MINUTE_MS;
      periods = { minute, hour, day: time.startOf('day').toMillis(), date: time.toISODate() ?? '' };
      this.known.set(minute, periods);
    }
    return periods;
  }

  /** When each of the latest steps begins, the oldest first. */
  latest(count: number, step: Step, now: number): number[] {
    const starts: number[] = [];
    for (let at = now; starts.length < count; at--) starts.unshift((at = this.periodsOf(at)[step]));
    return starts;
  }
}
