import type { Cabinet } from '../cabinet/cabinet';
import type { Entry, Save } from './checkpoints';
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
  isWaiting = false;
  readonly lane: number;
  private readonly entries: Entry[] = [];

  /**
   * @param owner None for a checkpoint that is only being wound up.
   * @param storedMatchId The match that has inputs in the database.
   */
  constructor(
    private readonly key: Pick<Save, 'host' | 'game'>,
    private readonly journal: Journal,
    private readonly owner: LedgerOwner | undefined,
    private storedMatchId: string | undefined,
  ) {
    this.lane = journal.nextLane();
  }

  post(entry: Entry): void {
    this.entries.push(entry);
    this.journal.saveNow(this);
  }

  cannotSave(error: Error): void {
    this.owner?.fail(error);
  }

  prepareSave(): { save: Save; committed: () => void } {
    const cabinet = this.isClosed ? undefined : this.owner?.cabinet;
    const bout = cabinet?.bout?.isInPlay ? cabinet.bout : undefined;
    const inputs = bout?.match.inputs ?? [];
    const inputCount = inputs.length;
    const entryCount = this.entries.length;
    return {
      save: {
        host: this.key.host,
        game: this.key.game,
        snapshot: cabinet?.snapshot(),
        entries: this.entries,
        newInputs: bout && inputCount > 0 ? { matchId: bout.id, start: bout.storedInputs, inputs } : undefined,
        spentMatchId: bout?.id === this.storedMatchId ? undefined : this.storedMatchId,
      },
      committed: () => {
        this.storedMatchId = bout?.id;
        if (bout) bout.storedInputs += inputs.splice(0, inputCount).length;
        if (this.entries.splice(0, entryCount).length > 0 && this.entries.length === 0) this.owner?.stored();
      },
    };
  }
}
