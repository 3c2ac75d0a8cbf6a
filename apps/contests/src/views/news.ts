import type { ContestFeed, EntrantFeed } from '@arcade/protocol/http/contests';
import { Bus, contestTopic, Log, Registry, Repeating } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { stateOf } from '../formats/progress';
import { ContestStore } from '../storage/contest-store';
import { ContestViews } from './views';

/** What happens in this time goes out together. */
const GATHER_MS = 250;
/** The gateway asks every 10 s for as long as a page follows an entrant. */
const FOLLOWED_FOR_MS = 25_000;

interface Follower {
  /** By `performance.now()`. */
  askedAt: number;
  told?: string;
}

/** Publishes that a contest has changed, and the news of each entrant whom a page follows. */
@Injectable()
export class ContestNews implements OnApplicationBootstrap, OnModuleDestroy {
  private readonly changed = new Set<string>();
  private readonly asked = new Set<string>();
  /** By contest, and then by entrant. */
  private readonly followed = new Map<string, Map<number, Follower>>();
  /** Of each contest that is not over, by its id. */
  private readonly boxes = new Map<string, string[]>();
  private publishing: Repeating | undefined;

  constructor(
    private readonly store: ContestStore,
    private readonly views: ContestViews,
    private readonly registry: Registry,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    const { bus, changed, boxes } = this;
    this.publishing = new Repeating('Publishing contests', GATHER_MS, this.log, () => this.publish());
    this.store.onChange((id, contest) => {
      const related = [contest?.follower?.id, contest?.settings.seededFrom?.contest];
      for (const each of [id, ...related]) if (each) changed.add(each);
      if (contest && stateOf(contest.progress) !== 'finished') boxes.set(id, contest.settings.boxes);
      else boxes.delete(id);
    });
    const tellOf = (some: string[]): void => {
      for (const [id, own] of boxes) if (own.some((box) => some.includes(box))) changed.add(id);
    };
    this.registry.onChange(tellOf);
    bus.on('arcade/events/presence', ({ box }) => tellOf([box]));
    bus.on('arcade/internal/entrant-wanted', ({ contest, entrant }) => {
      const followers = this.followed.get(contest) ?? new Map<number, Follower>();
      this.followed.set(contest, followers.set(entrant, { askedAt: performance.now() }));
      this.asked.add(contest);
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.publishing?.stop();
  }

  private async publish(): Promise<void> {
    for (const [id, followers] of this.followed) {
      for (const [entrant, { askedAt }] of followers)
        if (performance.now() - askedAt > FOLLOWED_FOR_MS) followers.delete(entrant);
      if (followers.size === 0) this.followed.delete(id);
    }
    for (const id of new Set([...this.changed, ...this.asked])) {
      this.asked.delete(id);
      if (this.changed.delete(id))
        this.bus.publish(contestTopic(id, 'all'), JSON.stringify({ type: 'changed' } satisfies ContestFeed));
      await this.tellFollowers(id);
    }
  }

  private async tellFollowers(id: string): Promise<void> {
    const followers = this.followed.get(id);
    if (!followers) return;
    const contest = await this.store.find(id);
    const newsOf = contest && (await this.views.newsOf(contest));
    for (const [number, follower] of followers) {
      const entrant = newsOf?.(number);
      const news = JSON.stringify((entrant ? { type: 'entrant', entrant } : { type: 'gone' }) satisfies EntrantFeed);
      if (news !== follower.told) this.bus.publish(contestTopic(id, number), (follower.told = news));
    }
  }
}
