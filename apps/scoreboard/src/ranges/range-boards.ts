// Leaderboards between any two moments. No board can be built for each beforehand, and no index gives a total or a rank
// without reading every score in the range. So each scoreboard keeps what ranking needs in memory, where that is quick.
// A request stores nothing.
import type { Database } from '@arcade/service';
import { TaskQueue } from '@arcade/service/task-queue';
import { sql } from 'kysely';
import type { BoardFilter } from '../boards/boards';
import type { Page, Range } from '../boards/pages';
import type { ScoreRow } from '../tables';
import { reading, type ScoreTransaction } from '../transaction';
import { type Progress, progressOf, type RankedScore, scoresChanged, scoresStored } from './changes';
import { Ranking } from './ranking';

/** So many are copied at a time, so that neither play nor another reader waits long. */
const SCORES_PER_STEP = 1000;
const CHANGES_PER_STEP = 200;
/** So that a request seldom has much to copy first. */
const CATCH_UP_EVERY_MS = 60_000;

const nameOf = ({ game, variant }: Pick<BoardFilter, 'game' | 'variant'>): string => `${game}\n${variant}`;

export class RangeBoards {
  private readonly rankings = new Map<string, Ranking>();
  private copied: Progress | undefined;
  private readonly tasks = new TaskQueue();
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(private readonly database: Database) {}

  /** Copies the scores in the background, from now on. */
  start(): void {
    // The next request tries again, and reports the failure.
    const catchUp = (): void => void this.read(() => Promise.resolve()).catch(() => undefined);
    this.timer = setInterval(catchUp, CATCH_UP_EVERY_MS).unref();
    catchUp();
  }

  stop(): void {
    clearInterval(this.timer);
    this.isStopped = true;
  }

  /** @param once Who stands once, with their best. */
  page(filter: BoardFilter, page: Range, once: 'players' | 'boxes' = 'players'): Promise<Page> {
    return this.read(async (transaction) => {
      const tally = await this.rankings.get(nameOf(filter))?.tally(filter, once, page);
      if (!tally) return { total: 0, entries: [] };
      const entries = await transaction.rows(sql<ScoreRow & { rank: number }>`
        select scores.*, given.rank from ${transaction.given(tally.entries, { id: 'bigint', rank: 'bigint' })} as given
        cross join scores where scores.id = given.id order by score desc, at, scores.id`);
      return { total: tally.total, entries };
    });
  }

  /** For each filter, whether its board has an entry. */
  haveEntries(filters: BoardFilter[]): Promise<boolean[]> {
    return this.read(async () => {
      const answers: boolean[] = [];
      for (const filter of filters) {
        const ranking = this.rankings.get(nameOf(filter));
        const tally = await ranking?.tally(filter, 'players', { offset: 0, limit: 0 }, ({ total }) => total > 0);
        answers.push(Boolean(tally?.total));
      }
      return answers;
    });
  }

  /** Runs one piece of work at a time, each in a transaction that sees just what has been copied. */
  private read<Result>(work: (transaction: ScoreTransaction) => Promise<Result>): Promise<Result> {
    return this.tasks.run(async () => {
      for (;;) {
        const done = await reading(this.database, async (transaction) =>
          (await this.copySome(transaction)) ? { result: await work(transaction) } : undefined,
        );
        if (done) return done.result;
        if (this.isStopped) throw new Error('The scoreboard is stopping');
      }
    });
  }

  /** Returns whether the copy is now up to date. */
  private async copySome(transaction: ScoreTransaction): Promise<boolean> {
    const latest = await progressOf(transaction);
    // A database goes back in time when a backup or a standby takes its place.
    if (!this.copied || this.copied.id > latest.id || this.copied.revision > latest.revision) {
      this.rankings.clear();
      this.copied = { id: 0, revision: latest.revision };
    }
    const { copied } = this;
    if (copied.revision < latest.revision) {
      const upTo = Math.min(copied.revision + CHANGES_PER_STEP, latest.revision);
      const { ids, shown } = await scoresChanged(transaction, copied.revision, upTo);
      const known = ids.filter((id) => id <= copied.id).sort((a, b) => a - b);
      for (const ranking of this.rankings.values()) ranking.remove(known);
      this.add(shown.filter(({ id }) => id <= copied.id));
      copied.revision = upTo;
    }
    if (copied.id < latest.id) {
      const upTo = Math.min(copied.id + SCORES_PER_STEP, latest.id);
      this.add(await scoresStored(transaction, copied.id, upTo));
      copied.id = upTo;
    }
    return copied.id === latest.id && copied.revision === latest.revision;
  }

  private add(scores: RankedScore[]): void {
    for (const score of scores) {
      const name = nameOf(score);
      const ranking = this.rankings.get(name) ?? new Ranking();
      this.rankings.set(name, ranking);
      ranking.add(score);
    }
  }
}
