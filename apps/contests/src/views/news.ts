import type { ContestFeed, EntrantFeed } from '@arcade/protocol/http/contests';
import { Bus, contestTopic, Log, Repeating } from '@arcade/service';
import { Injectable, type OnApplicationBootstrap, type OnModuleDestroy } from '@nestjs/common';
import { Venue } from '../calling/venue';
import { stateOf } from '../formats/progress';
import { ContestStore } from '../storage/contest-store';
import type { StoredContest } from '../storage/stored-contest';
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
  /** By id, with what stood in the way of its boxes when that was last looked at. */
  private readonly unfinished = new Map<string, { contest: StoredContest; hindrances?: string }>();
  private publishing: Repeating | undefined;

  constructor(
    private readonly store: ContestStore,
    private readonly views: ContestViews,
    private readonly venue: Venue,
    private readonly bus: Bus,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    const { bus, changed, unfinished } = this;
    this.publishing = new Repeating('Publishing contests', GATHER_MS, this.log, () => this.publish());
    this.store.onChange((id, contest) => {
      const related = [contest?.follower?.id, contest?.settings.seededFrom?.contest];
      for (const each of [id, ...related]) if (each) changed.add(each);
      if (contest && stateOf(contest.progress) !== 'finished') unfinished.set(id, { ...unfinished.get(id), contest });
      else unfinished.delete(id);
    });
    bus.on('arcade/internal/entrant-wanted', ({ contest, entrant }) => {
      const followers = this.followed.get(contest) ?? new Map<number, Follower>();
      this.followed.set(contest, followers.set(entrant, { askedAt: performance.now() }));
      this.asked.add(contest);
    });
  }

  async onModuleDestroy(): Promise<void> {
    await this.publishing?.stop();
  }

  /** No message says that a box is busy: that shows only in its not coming. */
  private lookAtBoxes(): void {
    for (const [id, known] of this.unfinished) {
      const hindrances = this.venue
        .sceneOf(known.contest)
        .boxes.map(({ hindrance }) => hindrance)
        .join();
      if (hindrances !== known.hindrances) this.changed.add(id);
      known.hindrances = hindrances;
    }
  }

  private async publish(): Promise<void> {
    this.lookAtBoxes();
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
