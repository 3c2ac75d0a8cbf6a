import {
  type Amendment,
  bestOf,
  type Circumstances,
  type Format,
  type PastMatch,
  type Rank,
  ranked,
  type Result,
  scoreOf,
  type Turn,
} from './format';

interface Try {
  number: number;
  entrant: number;
  /** Which of its entrant's tries it is, from 1. */
  round: number;
  /** None until it is over. */
  how?: 'played' | 'no-show' | 'corrected';
  result?: Result;
  /** It is played even after the time is up, since it was first begun in time or the host has asked for it. */
  isOwed?: boolean;
}

export interface BestScoreState {
  format: 'best-score';
  triesEach: number;
  /** By round, if everyone has the same. */
  seeds?: Record<number, number>;
  /** This is the queue too: an entrant's next try joins it when their last is over. */
  tries: Try[];
}

/** Everyone has some tries, one at a time and in turn, and is ranked by their best. */
export class BestScore implements Format {
  constructor(
    private readonly state: BestScoreState,
    private readonly contest: Circumstances,
  ) {}

  turns(): Turn[] {
    const { withdrawn, isClosed } = this.contest;
    return this.state.tries
      .filter(({ how, entrant, isOwed }) => !how && !withdrawn.includes(entrant) && (isOwed ?? !isClosed))
      .map(({ number, entrant, round }) => ({ match: number, entrants: [entrant], seed: this.state.seeds?.[round] }));
  }

  /** A latecomer may always come. */
  isDecided(): boolean {
    return false;
  }

  ranks(): Rank[] {
    const queued = new Set(this.turns().flatMap(({ entrants }) => entrants));
    const entrants = new Map<number, Omit<Rank, 'rank'>>();
    for (const { entrant, how, result } of this.state.tries) {
      const { best, tries = 0 } = entrants.get(entrant) ?? {};
      const state = queued.has(entrant) ? 'queued' : 'done';
      entrants.set(entrant, { entrant, state, best: bestOf([best, result]), tries: tries + (how ? 1 : 0) });
    }
    return ranked([...entrants.values()], ({ best }) => scoreOf(best));
  }

  pastMatches(): PastMatch[] {
    return this.state.tries.flatMap(({ number, round, entrant, how, result }) =>
      how || result
        ? { number, round, how: how ?? 'played', entrants: [entrant], winner: null, results: [result] }
        : [],
    );
  }

  takesLatecomer(): boolean {
    return true;
  }

  enter(entrant: number): void {
    this.queue(entrant, 1);
  }

  settle(): void {}

  noteSeed(match: number, seed: number): void {
    if (this.state.seeds) this.state.seeds[this.tryOf(match).round] ??= seed;
  }

  takeResults(match: number, results: Map<number, Result>): void {
    this.end(this.keepBest(match, results), 'played');
  }

  /** What it had scored stands. */
  takeCutShort(match: number, results: Map<number, Result>): void {
    this.keepBest(match, results).isOwed = true;
  }

  takeNoShow(match: number): void {
    const attempt = this.tryOf(match);
    this.end(attempt, attempt.result ? 'played' : 'no-show');
  }

  amend({ match, score }: Amendment): number[] {
    const attempt = this.tryOf(match);
    if (score === undefined) {
      Object.assign(attempt, { how: undefined, result: undefined, isOwed: true });
    } else {
      attempt.result = { place: 1, ...attempt.result, score };
      this.end(attempt, 'corrected');
    }
    return [match];
  }

  stop(): void {
    for (const attempt of this.state.tries) delete attempt.isOwed;
  }

  private keepBest(match: number, results: Map<number, Result>): Try {
    const attempt = this.tryOf(match);
    attempt.result = bestOf([attempt.result, results.get(attempt.entrant)]);
    return attempt;
  }

  private end(attempt: Try, how: Try['how']): void {
    const { entrant, round } = attempt;
    attempt.how = how;
    const isLatest = !this.state.tries.some((other) => other.entrant === entrant && other.round > round);
    if (isLatest && round < this.state.triesEach) this.queue(entrant, round + 1);
  }

  private queue(entrant: number, round: number): void {
    this.state.tries.push({ number: this.state.tries.length + 1, entrant, round });
  }

  private tryOf(match: number): Try {
    const attempt = this.state.tries[match - 1];
    if (!attempt) throw new Error(`There is no try ${match}`);
    return attempt;
  }
}
