import { setImmediate as yieldToPlay } from 'node:timers/promises';
import { type Bus, type Log, Repeating } from '@arcade/service';
import type { Ownership } from '../leases/ownership';
import { Batch, type Checkpoints, type Save } from './checkpoints';

const CHECKPOINT_EVERY_MS = 1000;
/** Also how soon a failed write is tried again. */
const LOOK_EVERY_MS = 250;
const SAVES_BETWEEN_YIELDS = 50;

export interface Saver {
  /** What there is to store now, and what to do once that has been committed. */
  prepareSave(): { save: Save; committed: () => void };
  /** What there is to store cannot be had as JSON, by a fault of the game's. It must be given up. */
  cannotSave(error: Error): void;
}

/**
 * The one writer of checkpoints and results. Changed cabinets are saved together about once a second, and one with a
 * result at once. Writes never overlap, so an older snapshot cannot land on top of a newer.
 */
export class Journal {
  private readonly changed = new Set<Saver>();
  private readonly urgent = new Set<Saver>();
  private readonly writing: Repeating;
  private dueAt = 0;
  private failure: Error | undefined;

  constructor(
    private readonly checkpoints: Checkpoints,
    private readonly guard: Ownership['guard'],
    private readonly bus: Bus,
    log: Log,
  ) {
    this.writing = new Repeating('Saving matches', LOOK_EVERY_MS, log, () => this.write());
  }

  saveSoon(saver: Saver): void {
    this.changed.add(saver);
  }

  saveNow(saver: Saver): void {
    this.urgent.add(saver);
    void this.writing.run();
  }

  /** Saves everything, and throws if it cannot. */
  async flush(): Promise<void> {
    this.dueAt = 0;
    await this.writing.run();
    if (this.failure) throw this.failure;
  }

  /** Drops all that is unsaved, because it is no longer ours to save. */
  async discard(): Promise<void> {
    // The second round catches what a write in progress puts back when it fails.
    for (let round = 0; round < 2; round++) {
      this.changed.clear();
      this.urgent.clear();
      await this.writing.run();
    }
  }

  stop(): Promise<void> {
    return this.writing.stop();
  }

  private async write(): Promise<void> {
    const isRound = performance.now() >= this.dueAt;
    if (isRound) this.dueAt = performance.now() + CHECKPOINT_EVERY_MS - LOOK_EVERY_MS / 2;
    const savers = [...new Set([...this.urgent, ...(isRound ? this.changed : [])])];
    const batch = new Batch();
    const taken: { saver: Saver; committed: () => void }[] = [];
    for (const saver of savers) {
      const wasUrgent = this.urgent.delete(saver);
      if (!this.changed.delete(saver) && !wasUrgent) continue;
      try {
        const { save, committed } = saver.prepareSave();
        batch.add(save);
        taken.push({ saver, committed });
      } catch (error) {
        saver.cannotSave(error as Error);
        this.urgent.add(saver);
      }
      if (taken.length % SAVES_BETWEEN_YIELDS === 0) await yieldToPlay();
    }
    try {
      if (taken.length > 0) await this.checkpoints.write(batch, this.guard);
      this.failure = undefined;
    } catch (error) {
      for (const { saver } of taken) this.urgent.add(saver);
      throw (this.failure = error as Error);
    }
    for (const save of taken) save.committed();
    if (batch.entries.length > 0) this.bus.send('arcade/internal/outbox', {});
  }
}
