import { Bus, Database, Log, Repeating, Secrets } from '@arcade/service';
import { WordFilter } from '@arcade/service/names/word-filter';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { sweep } from './boards/periods';
import { Calendar } from './calendar';
import { ClaimCodes } from './claims';
import { drain, hasWork } from './drain';
import { writing } from './transaction';

const POLL_MS = 1000;
const TEND_CODES_EVERY_MS = 10_000;
const SWEEP_EVERY_MS = 10 * 60_000;

/** Keeps the outbox empty, and tells the others what came of it. */
@Injectable()
export class Intake implements OnApplicationBootstrap, OnModuleDestroy {
  private draining?: Repeating;
  private sweeping?: Repeating;
  private tending?: Repeating;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly calendar: Calendar,
    private readonly codes: ClaimCodes,
    private readonly words: WordFilter,
    private readonly secrets: Secrets,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    this.draining = new Repeating('Storing results', POLL_MS, this.log, () => this.drain());
    this.sweeping = new Repeating('Clearing past leaderboards', SWEEP_EVERY_MS, this.log, async () => {
      if (await writing(this.database, sweep)) void this.sweeping?.run();
    });
    this.tending = new Repeating('Clearing past claim codes', TEND_CODES_EVERY_MS, this.log, () =>
      this.codes.tend(this.database),
    );
    await this.tending.run();
    await this.catchUp();
    void this.sweeping.run();
  }

  async onModuleDestroy(): Promise<void> {
    await this.tending?.run();
    await Promise.all([this.draining?.stop(), this.sweeping?.stop(), this.tending?.stop()]);
  }

  /** Stores what is waiting; of a backlog, the first part. The rest follows by itself. */
  async catchUp(): Promise<void> {
    await this.draining?.run();
  }

  private async drain(): Promise<void> {
    await this.calendar.periods();
    if (!(await hasWork(this.database.reader()))) return;
    const drained = await writing(this.database, (transaction) =>
      drain(transaction, this.words, this.codes, this.secrets),
    );

    for (const match of drained.matches) this.bus.send('arcade/events/match', match);
    if (drained.hasContestResults) this.bus.send('arcade/internal/contest-results', {});
    for (const offer of drained.offers) this.bus.send('arcade/internal/claim-offer', offer);
    for (const answer of drained.answers) this.bus.send('arcade/internal/initials-answer', answer);
    for (const game of drained.changedGames) this.bus.send('arcade/internal/scores-changed', { game });
    for (const erasure of drained.erasures) this.bus.send('arcade/internal/erased', erasure);
    for (const entry of drained.refused) {
      this.log.error(entry, 'An outbox entry could not be read, and is kept in the table refused_entries');
    }
    if (drained.hasMore) void this.catchUp();
  }
}
