/** The service reads the clock four times a second, so a longer wait than this means that it was not running. */
const GAP_MS = 1000;
/** Node may fire a timer up to this long before its time. */
const EARLY_BY_MS = 2;

/**
 * Monotonic time in whole milliseconds, which stands still while the process does: stopped, swapped out or stalled.
 * No match, and no box's time to come back, runs on unseen meanwhile.
 */
export class PlayClock {
  private last: number;
  private skippedMs = 0;
  private hasSkipped = false;

  constructor(private readonly read: () => number = () => performance.now()) {
    this.last = Math.floor(read());
  }

  now(): number {
    const now = Math.floor(this.exact());
    if (now - this.last > GAP_MS) {
      this.skippedMs += now - this.last;
      this.hasSkipped = true;
    } else if (now > this.last) {
      this.last = now;
    }
    return this.last;
  }

  /** With fractions, for measurements. */
  exact(): number {
    return this.read() - this.skippedMs;
  }

  /** A timer for this time has fired. If that was a moment early, it is that time all the same. */
  reach(due: number): void {
    if (due - this.now() <= EARLY_BY_MS) this.last = Math.max(this.last, due);
  }

  /** Whether there has been a gap since this was last asked. */
  takeGap(): boolean {
    this.now();
    const { hasSkipped } = this;
    this.hasSkipped = false;
    return hasSkipped;
  }
}
