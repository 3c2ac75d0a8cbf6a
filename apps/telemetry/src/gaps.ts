import type { Gap } from '@arcade/protocol/http/ops';
import type { Database } from '@arcade/service';
import type { TelemetryTables } from './schema';

const GAPS_KEPT = 50;

const iso = (at: number): string => new Date(at).toISOString();

/** The times at which telemetry was not listening. What was lost in them cannot be counted, so they are shown. */
export class Gaps {
  /** Null when there is nothing to miss: before the first start, and after the whole arcade has stopped cleanly. */
  heardUntil: number | null = null;
  /** The latest first. */
  private gaps: Gap[] = [];
  private nextCause: Gap['cause'] = 'stopped';

  constructor(private readonly database: Database) {}

  async load(): Promise<void> {
    const row = await this.database.reader<TelemetryTables>().selectFrom('coverage').selectAll().executeTakeFirst();
    if (row) [this.heardUntil, this.gaps] = [row.saved_until, JSON.parse(row.gaps) as Gap[]];
  }

  /** Call it each time that the broker is reached. */
  resume(now: number): void {
    this.gaps = [...this.present(iso(now)), ...this.gaps].slice(0, GAPS_KEPT);
    [this.heardUntil, this.nextCause] = [now, 'broker'];
  }

  /** Those that reach past a moment, the latest first. */
  since(at: string, isListening: boolean): Gap[] {
    return [...(isListening ? [] : this.present(null)), ...this.gaps].filter(({ to }) => to === null || to > at);
  }

  /**
   * Runs `saveCounts`, and then notes how far they reach. If this process dies, the next one's gap begins there.
   * @param waitingSince When the oldest report was heard that has yet to be counted.
   */
  async saveAfter(saveCounts: () => Promise<void>, waitingSince = Infinity): Promise<void> {
    const row = {
      saved_until: this.heardUntil === null ? null : Math.min(this.heardUntil, waitingSince),
      gaps: JSON.stringify(this.gaps),
    };
    await saveCounts();
    await this.database
      .writer<TelemetryTables>()
      .insertInto('coverage')
      .values({ id: 1, ...row })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(row))
      .execute();
  }

  private present(to: Gap['to']): Gap[] {
    return this.heardUntil === null ? [] : [{ from: iso(this.heardUntil), to, cause: this.nextCause }];
  }
}
