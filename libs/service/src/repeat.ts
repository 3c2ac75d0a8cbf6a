import type { Log } from './log';

/**
 * Background work that runs now and then, and never twice at once.
 * A failure is logged once until the work succeeds again, so an outage is two lines and not a flood.
 */
export class Repeating {
  private readonly timer: NodeJS.Timeout;
  private running: Promise<void> = Promise.resolve();
  private next: Promise<void> | undefined;
  private failing = false;
  private stopped = false;

  /** @param name Goes on as "… failed": `Saving checkpoints`. */
  constructor(
    private readonly name: string,
    everyMs: number,
    private readonly log: Log,
    private readonly work: () => Promise<void> | void,
  ) {
    this.timer = setInterval(() => void this.run(), everyMs).unref();
  }

  /** Does the work as soon as any run in progress is over. Calls made until then share that run. It never rejects. */
  run(): Promise<void> {
    this.next ??= this.running.then(() => {
      this.next = undefined;
      return (this.running = this.attempt());
    });
    return this.next;
  }

  /** Waits for a run in progress, and starts no more. */
  async stop(): Promise<void> {
    this.stopped = true;
    clearInterval(this.timer);
    await this.running;
  }

  private async attempt(): Promise<void> {
    if (this.stopped) return;
    try {
      await this.work();
      if (this.failing) this.log.info(`${this.name} works again`);
      this.failing = false;
    } catch (err) {
      if (!this.failing) this.log.warn({ err }, `${this.name} failed, and will be tried again`);
      this.failing = true;
    }
  }
}
