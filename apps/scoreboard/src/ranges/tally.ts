import type { Range } from '../boards/pages';
import type { Span } from '../tables';
import { countWhile, type Run } from './run';

/** The player of a score that has no name. Each such score is an entry of its own. */
export const UNNAMED = 0;

export interface Rules {
  span: Span;
  /** For each origin, 1 if it passes the filters. */
  wanted: Uint8Array;
  /** For each origin, its box; given if boxes stand once, and not players. */
  boxes?: number[];
  /** One more than the highest number of those who stand once. */
  entrants: number;
}

/** One walk down a leaderboard. It counts every entry, and keeps those of one page. */
export class Tally {
  total = 0;
  readonly entries: { id: number; rank: number }[] = [];
  /** For each player or box, 1 once its best has been counted. */
  private readonly listed: Uint8Array;
  private lastScore: number | undefined;
  private rank = 1;

  constructor(
    private readonly rules: Rules,
    private readonly page: Range,
  ) {
    this.listed = new Uint8Array(rules.entrants);
  }

  add(run: Run): void {
    const { size, columns } = run;
    const { offset, limit } = this.page;
    if (this.total + size <= offset || this.total >= offset + limit) {
      // Of a run that is not on the page, only the last score can share its rank with an entry that is.
      const higher = countWhile(size, (n) => columns.score[n] !== columns.score[size - 1]);
      this.total += this.entriesIn(run, 0, higher);
      this.reach(columns.score[size - 1]);
      this.total += this.entriesIn(run, higher, size);
      return;
    }
    for (let n = 0; n < size; n++) {
      if (this.entriesIn(run, n, n + 1) === 0) continue;
      this.reach(columns.score[n]);
      if (this.total >= offset && this.entries.length < limit)
        this.entries.push({ id: columns.id[n] ?? 0, rank: this.rank });
      this.total++;
    }
  }

  private reach(score: number | undefined): void {
    if (score !== this.lastScore) this.rank = this.total + 1;
    this.lastScore = score;
  }

  private entriesIn({ bounds, columns: { at, player, origin } }: Run, start: number, end: number): number {
    const { listed } = this;
    const { wanted, boxes, span } = this.rules;
    const isAllInSpan = span.since <= bounds.earliest && bounds.latest < span.until;
    let entries = 0;
    for (let n = start; n < end; n++) {
      if (!isAllInSpan && ((at[n] ?? 0) < span.since || (at[n] ?? 0) >= span.until)) continue;
      // In ones and zeros, since a branch that the processor cannot foresee would cost more than all the rest.
      const from = origin[n] ?? 0;
      const entrant = (boxes ? boxes[from] : player[n]) ?? UNNAMED;
      const stands = (wanted[from] ?? 0) & ~(listed[entrant] ?? 0);
      if ((entrant & -stands) !== UNNAMED) listed[entrant] = 1;
      entries += stands;
    }
    return entries;
  }
}
