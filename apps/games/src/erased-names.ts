import { type Database, inTurns, type Secrets } from '@arcade/service';
import { askForFileCleaning, readErasures } from '@arcade/service/names/erasures';
import type { CabinetRunner } from './cabinet-runner';
import type { CheckpointWriter } from './storage/checkpoint-writer';

/** A match keeps the names that it began with, in its checkpoint too. This takes out those that have been erased. */
export class ErasedNames {
  /** It outlasts a write that fails. */
  private isCleaningDue = false;

  constructor(
    private readonly database: Database,
    private readonly secrets: Secrets,
    private readonly writer: CheckpointWriter,
  ) {}

  async takeOutOf(runners: Map<string, CabinetRunner>): Promise<void> {
    const isErased = await readErasures(this.database.reader(), this.secrets);
    if (!isErased) return;
    await inTurns([...runners], (some) => {
      for (const [id, runner] of some) {
        if (runners.get(id) !== runner || !runner.cabinet.eraseNames(isErased)) continue;
        this.writer.saveNow(runner);
        this.isCleaningDue = true;
      }
    });
    if (!this.isCleaningDue) return;
    await this.writer.flush();
    await askForFileCleaning(this.database.writer());
    this.isCleaningDue = false;
  }
}
