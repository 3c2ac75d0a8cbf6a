import { type BoxActivity, type FleetFeed, GUEST_PREFIX } from '@arcade/protocol';
import type { BoxInfo } from '@arcade/protocol/http/boxes';
import { messageOf } from '../shell/api';

/** News that comes within this time is fetched together. */
const GATHER_MS = 200;
const RETRY_MS = 3000;
const HEALTH_REDRAW_MS = 1000;
/** For more than this many boxes it is simpler to fetch them all. */
const MOST_IDS = 100;

const byId = new Intl.Collator('en', { numeric: true }).compare;

export interface Snapshot {
  /** By id. A box stays the same object until it changes, so its tile is not drawn again. */
  boxes?: BoxInfo[];
  error?: string;
}

/** The console's copy of all boxes. The live feed says which have changed, and those are fetched again. */
export class Fleet {
  private snapshot: Snapshot = {};
  private boxes = new Map<string, BoxInfo>();
  private readonly listeners = new Set<() => void>();
  private readonly activityListeners = new Map<string, (activity: BoxActivity) => void>();
  private stale: Set<string> | 'all' = new Set();
  private isFetching = false;
  private redraw: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly get: (path: string) => Promise<BoxInfo[]>) {}

  readonly read = (): Snapshot => this.snapshot;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    this.reload();
    return () => this.listeners.delete(listener);
  };

  /** For the one tile or page that shows a box. */
  onActivity(id: string, listener: (activity: BoxActivity) => void): () => void {
    this.activityListeners.set(id, listener);
    return () => this.activityListeners.get(id) === listener && this.activityListeners.delete(id);
  }

  hear(news: FleetFeed): void {
    if (news.type === 'ready') this.reload();
    else if (news.type === 'changed') this.reload(news.ids);
    else if (news.type === 'presence') this.reload([news.presence.box]);
    else if (news.type === 'alert') this.reload([news.alert.box]);
    else for (const activity of news.boxes) this.showActivity(activity);
  }

  /** Shows the answer to a change at once, without waiting for the feed. */
  put(boxes: BoxInfo[]): void {
    for (const box of boxes) this.boxes.set(box.id, box);
    this.publish();
  }

  reload(ids?: string[]): void {
    if (!ids || ids.length > MOST_IDS) this.stale = 'all';
    for (const id of ids ?? []) if (this.stale !== 'all' && !id.startsWith(GUEST_PREFIX)) this.stale.add(id);
    if (!this.isFetching) void this.catchUp();
  }

  private showActivity(activity: BoxActivity): void {
    this.activityListeners.get(activity.box)?.(activity);
    const box = this.boxes.get(activity.box);
    const { health, link } = activity;
    if (!box || !(health ?? link)) return;
    this.boxes.set(box.id, { ...box, health: health ?? box.health, link: link ?? box.link });
    this.redraw ??= setTimeout(() => this.publish(), HEALTH_REDRAW_MS);
  }

  private async catchUp(): Promise<void> {
    this.isFetching = true;
    while (this.listeners.size > 0 && (this.stale === 'all' || this.stale.size > 0)) {
      if (this.snapshot.boxes ?? this.snapshot.error) await pause(this.snapshot.error ? RETRY_MS : GATHER_MS);
      const ids = this.stale === 'all' || this.stale.size > MOST_IDS ? undefined : [...this.stale];
      this.stale = new Set();
      try {
        const fresh = await this.get(ids ? `/api/boxes?ids=${ids.join()}` : '/api/boxes');
        if (!ids) this.boxes = new Map();
        for (const id of ids ?? []) this.boxes.delete(id);
        this.snapshot = {};
        this.put(fresh);
      } catch (error) {
        this.stale = 'all';
        this.announce({ ...this.snapshot, error: messageOf(error) });
      }
    }
    this.isFetching = false;
  }

  private publish(): void {
    clearTimeout(this.redraw);
    this.redraw = undefined;
    this.announce({ ...this.snapshot, boxes: [...this.boxes.values()].sort((a, b) => byId(a.id, b.id)) });
  }

  private announce(snapshot: Snapshot): void {
    this.snapshot = snapshot;
    for (const listener of this.listeners) listener();
  }
}

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));
