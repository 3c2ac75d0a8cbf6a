import { setImmediate as yieldToPlay } from 'node:timers/promises';
import { type Bus, type Log, Repeating } from '@arcade/service';
import type { Ownership } from '../leases/ownership';
import { Batch, type Checkpoints, type Save } from './checkpoints';

const CHECKPOINT_EVERY_MS = 1000;
/** Cabinets take turns in this many lanes, so that no one write is long. */
const LANES = 5;
const SAVES_BETWEEN_YIELDS = 25;

export interface Saver {
  /** From `Journal.nextLane`. */
  readonly lane: number;
  /** Whether it is waiting in its lane. Only the journal sets this. */
  isWaiting: boolean;
  /** What there is to store now, and what to do once that has been committed. */
  prepareSave(): { save: Save; committed: () => void };
  /** What there is to store cannot be had as JSON, by a fault of the game's. It must be given up. */
  cannotSave(error: Error): void;
}

/**
 * The one writer of checkpoints and results. A changed cabinet is saved within a second, and one with a result at once.
 * Writes never overlap, so an older snapshot cannot land on top of a newer.
 */
export class Journal {
  private readonly lanes = Array.from({ length: LANES }, (): Saver[] => []);
  private due = new Set<Saver>();
  private readonly writing: Repeating;
  private readonly turning: NodeJS.Timeout;
  private lanesGiven = 0;
  private discards = 0;
  private failure: Error | undefined;

  constructor(
    private readonly checkpoints: Checkpoints,
    private readonly guard: Ownership['guard'],
    private readonly bus: Bus,
    log: Log,
  ) {
    let turn = 0;
    this.writing = new Repeating('Saving matches', CHECKPOINT_EVERY_MS, log, () => this.write());
    this.turning = setInterval(() => {
      this.release(turn++ % LANES);
      void this.writing.run();
    }, CHECKPOINT_EVERY_MS / LANES).unref();
  }

  nextLane(): number {
    return this.lanesGiven++ % LANES;
  }

  saveSoon(saver: Saver): void {
    if (!saver.isWaiting) this.lanes[saver.lane]?.push(saver);
    saver.isWaiting = true;
  }

  saveNow(saver: Saver): void {
    // Its place in the lane lapses, or a closed cabinet would later delete the checkpoint of the one after it.
    saver.isWaiting = false;
    this.due.add(saver);
    void this.writing.run();
  }

  /** Saves everything, and throws if it cannot. */
  async flush(): Promise<void> {
    this.lanes.forEach((_, lane) => this.release(lane));
    await this.writing.run();
    if (this.failure) throw this.failure;
  }

  /** Drops all that is unsaved, because it is no longer ours to save. A write in progress is not tried again. */
  async discard(): Promise<void> {
    for (const lane of this.lanes) lane.length = 0;
    this.due.clear();
    this.discards++;
    await this.writing.run();
  }

  stop(): Promise<void> {
    clearInterval(this.turning);
    return this.writing.stop();
  }

  private release(lane: number): void {
    for (const saver of this.lanes[lane]?.splice(0) ?? []) {
      if (saver.isWaiting) this.due.add(saver);
      saver.isWaiting = false;
    }
  }

  private async write(): Promise<void> {
    const savers = this.due;
    const { discards } = this;
    const retry = (saver: Saver): void => {
      if (discards === this.discards) this.due.add(saver);
    };
    this.due = new Set();
    const batch = new Batch();
    const commits: (() => void)[] = [];
    for (const saver of savers) {
      try {
        const { save, committed } = saver.prepareSave();
        batch.add(save);
        if (commits.push(committed) % SAVES_BETWEEN_YIELDS === 0) await yieldToPlay();
      } catch (error) {
        saver.cannotSave(error as Error);
        retry(saver);
      }
    }
    try {
      if (commits.length > 0) await this.checkpoints.write(batch, this.guard);
      this.failure = undefined;
    } catch (error) {
      savers.forEach(retry);
      throw (this.failure = error as Error);
    }
    for (const committed of commits) committed();
    if (batch.entries.length > 0) this.bus.send('arcade/internal/outbox', {});
  }
}
