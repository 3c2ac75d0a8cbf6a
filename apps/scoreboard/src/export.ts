import { coversSite, type Rights } from '@arcade/protocol';
import type { ExportQuery } from '@arcade/protocol/http/scores';
import { Database, Registry } from '@arcade/service';
import { CSV_BOM, csvRows } from '@arcade/service/csv';
import { Injectable } from '@nestjs/common';
import { IANAZone } from 'luxon';
import { Calendar } from './calendar';
import { rangeOf } from './ranges/span';
import { selectScores } from './scores';
import type { ScoreRow, Span } from './tables';
import { reading } from './transaction';

/** A filter is tried on so many scores at a time, so that neither play nor a page waits for a download. */
const SCORES_PER_STEP = 200;

type ExportFilter = Omit<ExportQuery, 'period' | 'from' | 'to'> & Span;

/** Scores as CSV: by default every one, hidden ones and bots' included. */
@Injectable()
export class ScoreExport {
  private readonly columns: Record<string, (row: ScoreRow) => string | number | boolean | null>;

  constructor(
    private readonly database: Database,
    registry: Registry,
    private readonly calendar: Calendar,
  ) {
    const zone = IANAZone.create(calendar.zone);
    this.columns = {
      at: ({ at }) => new Date(at).toISOString(),
      // In the form that a spreadsheet takes for a date.
      localTime: ({ at }) => new Date(at + zone.offset(at) * 60_000).toISOString().slice(0, 19).replace('T', ' '),
      game: (row) => row.game,
      variant: (row) => row.variant,
      score: (row) => row.score,
      player: (row) => row.player,
      box: (row) => row.box,
      boxName: (row) => registry.get(row.box)?.name ?? row.box,
      site: (row) => row.site,
      source: (row) => row.source,
      durationMs: (row) => row.duration_ms,
      hidden: (row) => row.hidden === 1,
      matchId: (row) => row.match_id,
      seat: (row) => row.seat,
      place: (row) => row.place,
      lagMs: (row) => row.lag_ms,
    };
  }

  /** A wrong range is refused at once, while the answer can still say so. */
  async lines(rights: Rights, { period, from, to, ...filter }: ExportQuery): Promise<AsyncGenerator<string>> {
    const span = rangeOf({ period, from, to }, this.calendar.zone)?.span ?? (await this.calendar.periods())[period];
    return this.linesOf(rights, { ...filter, ...span });
  }

  private async *linesOf(rights: Rights, { best, ...filter }: ExportFilter): AsyncGenerator<string> {
    const cells = Object.values(this.columns);
    yield CSV_BOM + csvRows([Object.keys(this.columns)]);
    const scores = this.scores(rights, filter);
    for await (const rows of best ? bestOfEachBox(scores) : scores) {
      if (rows.length > 0) yield csvRows(rows.map((row) => cells.map((cell) => cell(row))));
    }
  }

  private async *scores(
    rights: Rights,
    { since, until, source, hidden, ...exact }: Omit<ExportFilter, 'best'>,
  ): AsyncGenerator<ScoreRow[]> {
    const end = await reading(this.database, (transaction) => transaction.nextId('scores'));
    // Tried here and not in the query, where a range of time could draw the database away from the range of ids.
    const isWanted = (row: ScoreRow): boolean =>
      coversSite(rights, row.site) &&
      since <= row.at &&
      row.at < until &&
      (source === 'people' ? row.source !== 'bot' : !source || row.source === source) &&
      (!hidden || hidden === String(row.hidden === 1));
    for (let first = 1; first < end; first += SCORES_PER_STEP) {
      const rows = await selectScores(this.database.reader(), exact)
        .where((row) => row.between('id', first, first + SCORES_PER_STEP - 1))
        .orderBy('id')
        .execute();
      yield rows.filter(isWanted);
    }
  }
}

async function* bestOfEachBox(steps: AsyncIterable<ScoreRow[]>): AsyncGenerator<ScoreRow[]> {
  const bests = new Map<string, ScoreRow>();
  const byRank = (a: ScoreRow, b: ScoreRow): number => b.score - a.score || a.at - b.at;
  for await (const rows of steps) {
    for (const row of rows) {
      const best = bests.get(row.box);
      if (!best || byRank(row, best) < 0) bests.set(row.box, row);
    }
  }
  yield [...bests.values()].sort(byRank);
}
