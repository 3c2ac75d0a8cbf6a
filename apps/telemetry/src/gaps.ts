import type { Gap } from '@arcade/protocol/http/ops';
import type { Database } from '@arcade/service';
import type { Moment } from './moment';
import type { TelemetryTables } from './schema';

const GAPS_KEPT = 50;

const iso = (at: number): string => new Date(at).toISOString();
/** The date of an earlier reading of the monotonic clock, as the wall clock is set now. */
const dateOf = (monotonicMs: number, now: Moment): number => Math.round(now.wallMs - (now.monotonicMs - monotonicMs));

/** The times at which telemetry was not listening. What was lost in them cannot be counted, so they are shown. */
export class Gaps {
  /**
   * On the monotonic clock. Null when there is nothing to miss: before the first start, and after the whole arcade has
   * stopped cleanly.
   */
  heardUntil: number | null = null;
  /** The latest first. */
  private gaps: Gap[] = [];
  private nextCause: Gap['cause'] = 'stopped';

  constructor(private readonly database: Database) {}

  async load(now: Moment): Promise<void> {
    const row = await this.database.reader<TelemetryTables>().selectFrom('coverage').selectAll().executeTakeFirst();
    if (!row) return;
    this.gaps = JSON.parse(row.gaps) as Gap[];
    // Only the wall clock spans a restart, and it may have been put back since.
    if (row.saved_until !== null) this.heardUntil = now.monotonicMs - Math.max(0, now.wallMs - row.saved_until);
  }

  /** Call it each time that the broker is reached. */
  resume(now: Moment): void {
    this.gaps = [...this.present(now, iso(now.wallMs)), ...this.gaps].slice(0, GAPS_KEPT);
    [this.heardUntil, this.nextCause] = [now.monotonicMs, 'broker'];
  }

  /** Those that reach past a date, the latest first. One that ends in the future was dated by a wrong clock. */
  since(date: string, now: Moment, isListening: boolean): Gap[] {
    const ended = this.gaps.filter(({ to }) => to !== null && to > date && to <= iso(now.wallMs));
    return isListening ? ended : [...this.present(now, null), ...ended];
  }

  /**
   * Runs `saveCounts`, and then notes how far they reach. If this process dies, the next one's gap begins there.
   * @param waitingSince When, on the monotonic clock, the oldest report was heard that has yet to be counted.
   */
  async saveAfter(saveCounts: () => Promise<void>, now: Moment, waitingSince = Infinity): Promise<void> {
    const row = {
      saved_until: this.heardUntil === null ? null : dateOf(Math.min(this.heardUntil, waitingSince), now),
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

  private present(now: Moment, to: Gap['to']): Gap[] {
    return this.heardUntil === null ? [] : [{ from: iso(dateOf(this.heardUntil, now)), to, cause: this.nextCause }];
  }
}
