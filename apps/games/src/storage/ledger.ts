import type { OutboxEntry } from '@arcade/service';
import type { Cabinet } from '../cabinet/cabinet';
import type { Checkpoint, Save } from './checkpoints';
import type { Journal, Saver } from './journal';

export interface LedgerOwner {
  readonly cabinet: Cabinet;
  /** Every entry posted so far is in the outbox. */
  stored(): void;
  fail(error: Error): void;
}

/** Keeps track of how much of one cabinet is stored, so that a save holds only what is new. */
export class Ledger implements Saver {
  /** Once set, the next save is the last, and deletes the checkpoint. */
  isClosed = false;
  private entries: OutboxEntry[] = [];
  private storedInputs: { matchId: string; count: number } | undefined;

  /** @param owner None for a checkpoint that is only being wound up. */
  constructor(
    private readonly key: Pick<Save, 'host' | 'game'>,
    private readonly journal: Journal,
    private readonly owner: LedgerOwner | undefined,
    resumed?: Checkpoint,
  ) {
    this.storedInputs = resumed?.bout && { matchId: resumed.bout.id, count: resumed.inputs.length };
  }

  post(entry: OutboxEntry): void {
    this.entries.push(entry);
    this.journal.saveNow(this);
  }

  cannotSave(error: Error): void {
    this.owner?.fail(error);
  }

  prepareSave(): { save: Save; committed: () => void } {
    const cabinet = this.isClosed ? undefined : this.owner?.cabinet;
    const snapshot = cabinet?.snapshot();
    const bout = cabinet?.bout?.isInPlay ? cabinet.bout : undefined;
    const before = this.storedInputs;
    const after = bout && { matchId: bout.id, count: bout.match.inputs.length };
    const goesOn = before?.matchId === after?.matchId;
    const start = goesOn ? (before?.count ?? 0) : 0;
    const entries = [...this.entries];
    return {
      save: {
        ...this.key,
        snapshot,
        entries,
        newInputs:
          bout && bout.match.inputs.length > start
            ? { matchId: bout.id, start, inputs: bout.match.inputs.slice(start) }
            : undefined,
        spentMatchId: goesOn ? undefined : before?.matchId,
      },
      committed: () => {
        this.storedInputs = after;
        this.entries = this.entries.slice(entries.length);
        if (entries.length > 0 && this.entries.length === 0) this.owner?.stored();
      },
    };
  }
}
