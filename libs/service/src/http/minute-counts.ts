const MINUTE_MS = 60_000;
const MAX_ADDRESSES = 100_000;

export interface Minute {
  count: number;
  /** On the clock of `performance.now()`, which setting the date does not move. */
  endsAt: number;
}

/** Counts something for each address, for a minute from the first time that it happens. */
export class MinuteCounts {
  /** In the order in which they end. */
  private readonly minutes = new Map<string, Minute>();

  of(address: string): number {
    const minute = this.minutes.get(address);
    return minute && performance.now() < minute.endsAt ? minute.count : 0;
  }

  add(address: string): Readonly<Minute> {
    const now = performance.now();
    let minute = this.minutes.get(address);
    if (!minute || minute.endsAt <= now) {
      this.makeRoom(now);
      this.minutes.set(address, (minute = { count: 0, endsAt: now + MINUTE_MS }));
    }
    minute.count++;
    return minute;
  }

  private makeRoom(now: number): void {
    for (const [address, { endsAt }] of this.minutes) {
      if (now < endsAt && this.minutes.size < MAX_ADDRESSES) return;
      this.minutes.delete(address);
    }
  }
}
