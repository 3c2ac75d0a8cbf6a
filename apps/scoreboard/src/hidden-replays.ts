import { Bus, Database, Log, Repeating } from '@arcade/service';
import { contestOf, contestsHidingReplays } from '@arcade/service/contests';
import { Injectable, type OnModuleDestroy, type OnModuleInit } from '@nestjs/common';

const POLL_MS = 5000;

/** A contest with the same seeds for all keeps its recordings from everyone until it has finished. */
@Injectable()
export class HiddenReplays implements OnModuleInit, OnModuleDestroy {
  private contests = new Set<string>();
  private polling: Repeating | undefined;

  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  async onModuleInit(): Promise<void> {
    this.polling = new Repeating('Reading which replays are hidden', POLL_MS, this.log, () => this.load());
    this.bus.on('arcade/internal/hidden-replays', () => void this.polling?.run());
    await this.load();
  }

  async onModuleDestroy(): Promise<void> {
    await this.polling?.stop();
  }

  /** As last heard, which will do for offering a replay. */
  seemsHidden(matchId: string): boolean {
    return this.contests.has(contestOf(matchId) ?? '');
  }

  /** As it is stored now. */
  async isHidden(matchId: string): Promise<boolean> {
    const contest = contestOf(matchId);
    return contest !== undefined && (await contestsHidingReplays(this.database.reader())).has(contest);
  }

  private async load(): Promise<void> {
    this.contests = await contestsHidingReplays(this.database.reader());
  }
}
