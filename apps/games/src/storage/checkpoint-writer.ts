import { setImmediate as yieldToPlay } from 'node:timers/promises';
import { type Bus, type Log, Repeating } from '@arcade/service';
import type { Ownership } from '../leases/ownership';
import { Batch, type Checkpoints, type Entry, type Save } from './checkpoints';

const CHECKPOINT_EVERY_MS = 1000;
/** Cabinets take turns in this many lanes, so that no one write is long. */
const LANES = 5;
const SAVES_BETWEEN_YIELDS = 25;

export interface Saver {
  /** Hands over all that there is to store. It is the writer's from then on, however many tries that takes. */
  takeSave(): Save;
}

interface Posted {
  entry: Entry;
  onStored: () => void;
}

/**
 * The one writer of checkpoints and results. A changed cabinet is saved within a second, and one with a result at once.
 * Writes never overlap, so an older checkpoint cannot land on top of a newer.
 */
export class CheckpointWriter {
  private readonly lanes = Array.from({ length: LANES }, () => new Set<Saver>());
  private readonly laneOf = new WeakMap<Saver, Set<Saver>>();
  private readonly due = new Set<Saver>();
  private readonly posted = new Map<Saver, Posted[]>();
  /** What has been taken and is not yet committed. */
  private unwritten = { batch: new Batch(), posted: [] as Posted[] };
  private readonly writing: Repeating;
  private readonly turning: NodeJS.Timeout;
  private lanesGiven = 0;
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
      this.release(this.lanes[turn++ % LANES]);
      void this.writing.run();
    }, CHECKPOINT_EVERY_MS / LANES).unref();
  }

  saveSoon(saver: Saver): void {
    const lane = this.laneOf.get(saver) ?? this.lanes[this.lanesGiven++ % LANES];
    if (lane && !lane.has(saver)) this.laneOf.set(saver, lane.add(saver));
  }

  saveNow(saver: Saver): void {
    // Its place in the lane lapses, or a closed cabinet would later delete the checkpoint of the one after it.
    this.laneOf.get(saver)?.delete(saver);
    this.due.add(saver);
    void this.writing.run();
  }

  /** Puts an entry in the outbox, in one transaction with the saver's checkpoint. Resolves once that has committed. */
  post(saver: Saver, entry: Entry): Promise<void> {
    return new Promise((onStored) => {
      this.posted.set(saver, [...(this.posted.get(saver) ?? []), { entry, onStored }]);
      this.saveNow(saver);
    });
  }

  /** Saves everything, and throws if it cannot. */
  async flush(): Promise<void> {
    for (const lane of this.lanes) this.release(lane);
    await this.writing.run();
    if (this.failure) throw this.failure;
  }

  /** Drops all that is unsaved, because it is no longer ours to save. A write in progress is not tried again. */
  async discard(): Promise<void> {
    for (const savers of [...this.lanes, this.due, this.posted]) savers.clear();
    this.unwritten = { batch: new Batch(), posted: [] };
    await this.writing.run();
  }

  stop(): Promise<void> {
    clearInterval(this.turning);
    return this.writing.stop();
  }

  private release(lane: Set<Saver> | undefined): void {
    for (const saver of lane ?? []) this.due.add(saver);
    lane?.clear();
  }

  private async write(): Promise<void> {
    const { batch, posted } = this.unwritten;
    let taken = 0;
    for (const saver of [...this.due]) {
      if (!this.due.delete(saver)) continue;
      const save = saver.takeSave();
      const own = this.posted.get(saver) ?? [];
      this.posted.delete(saver);
      batch.add(
        save,
        own.map(({ entry }) => entry),
      );
      posted.push(...own);
      if (++taken % SAVES_BETWEEN_YIELDS === 0) await yieldToPlay();
    }
    try {
      if (batch.checkpoints.size > 0) await this.checkpoints.write(batch, this.guard);
      this.failure = undefined;
    } catch (error) {
      throw (this.failure = error as Error);
    }
    this.unwritten = { batch: new Batch(), posted: [] };
    for (const { onStored } of posted) onStored();
    if (posted.length > 0) this.bus.send('arcade/internal/outbox', {});
  }
}
