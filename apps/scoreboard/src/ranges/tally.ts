import type { Range } from '../boards/pages';
import type { Span } from '../tables';
import type { Run } from './run';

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
  private readonly listed: Uint8Array;
  private lastScore = Infinity;
  private rank = 1;

  constructor(
    private readonly rules: Rules,
    private readonly page: Range,
  ) {
    this.listed = new Uint8Array(rules.entrants);
  }

  count({ size, columns: { score, at, id, player, origin } }: Run): void {
    const { listed, entries } = this;
    const { wanted, boxes } = this.rules;
    const { since, until } = this.rules.span;
    const [first, end] = [this.page.offset, this.page.offset + this.page.limit];
    let { total, lastScore, rank } = this;
    for (let n = 0; n < size; n++) {
      if (at[n]! < since || at[n]! >= until) continue;
      if (score[n] !== lastScore) {
        lastScore = score[n]!;
        rank = total + 1;
      }
      // In ones and zeros, since a branch that the processor cannot foresee would cost more than all the rest.
      const entrant = boxes ? boxes[origin[n]!]! : player[n]!;
      const stands = wanted[origin[n]!]! & ~listed[entrant]!;
      listed[entrant]! |= stands & Number(entrant !== UNNAMED);
      if (total >= first && total < end && stands) entries.push({ id: id[n]!, rank });
      total += stands;
    }
    Object.assign(this, { total, lastScore, rank });
  }
}
