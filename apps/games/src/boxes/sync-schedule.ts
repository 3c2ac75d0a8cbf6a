import type { Alarms, Sleeper } from '../alarms';
import type { PlayClock } from '../play-clock';

const FIRST_SYNCS = 6;
const FIRST_EVERY_MS = 150;
const EVERY_MS = 5000;
/** Boxes that connected together must not be asked together for ever. */
const SPREAD_MS = 500;

/** Says when to send a box a `sync`: several times in its first second, and then seldom. */
export class SyncSchedule implements Sleeper {
  private dueAt = Infinity;
  private sent = 0;

  constructor(
    private readonly alarms: Alarms,
    private readonly clock: PlayClock,
    private readonly send: () => void,
  ) {}

  start(): void {
    this.stop();
    this.sent = 0;
    this.sendAndWait();
  }

  stop(): void {
    this.alarms.clear(this, this.dueAt);
    this.dueAt = Infinity;
  }

  wake(due: number): void {
    if (due === this.dueAt) this.sendAndWait();
  }

  private sendAndWait(): void {
    const now = this.clock.now();
    this.dueAt = now + (++this.sent < FIRST_SYNCS ? FIRST_EVERY_MS : EVERY_MS + Math.ceil(Math.random() * SPREAD_MS));
    this.alarms.set(this, this.dueAt, now);
    this.send();
  }
}
