const LONGEST_TIMEOUT_MS = 2 ** 31 - 1;

export interface Sleeper {
  /** @param due The time that was asked for. Node may wake it a fraction of a millisecond before that. */
  wake(due: number): void;
}

interface Moment {
  timer: NodeJS.Timeout;
  sleepers: Sleeper[];
}

/** Wakes cabinets and links when they are due, with one of Node's timers for all that share a millisecond. */
export class Alarms {
  private readonly moments = new Map<number, Moment>();

  set(sleeper: Sleeper, at: number, now: number): void {
    const moment = this.moments.get(at);
    if (moment) {
      moment.sleepers.push(sleeper);
    } else if (at < Infinity) {
      const timer = setTimeout(this.ring, Math.min(at - now, LONGEST_TIMEOUT_MS), at);
      this.moments.set(at, { timer, sleepers: [sleeper] });
    }
  }

  clear(sleeper: Sleeper, at: number): void {
    const moment = this.moments.get(at);
    if (!moment) return;
    moment.sleepers = moment.sleepers.filter((other) => other !== sleeper);
    if (moment.sleepers.length > 0) return;
    clearTimeout(moment.timer);
    this.moments.delete(at);
  }

  private readonly ring = (at: number): void => {
    const sleepers = this.moments.get(at)?.sleepers ?? [];
    this.moments.delete(at);
    for (const sleeper of sleepers) sleeper.wake(at);
  };
}
