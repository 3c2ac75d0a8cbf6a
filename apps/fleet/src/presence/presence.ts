import type { BoxActivity, Health } from '@arcade/protocol';

/** The roster comes every 5 s, so this is three in a row without the box. */
export const UNLISTED_MS = 15_000;

export interface Sighting {
  online: boolean;
  /** When `online` last changed; for a box not seen yet, when this process began to look. */
  since: number;
  firmware?: string;
  health?: Health;
  /** Where pieces stand on its board. */
  grid?: number;
}

interface Tracked extends Sighting {
  /** By the clock of the games service, to put its messages in order. */
  reportedAt: number;
  heardAt: number;
}

/** Which boxes are online, as the games service tells it. */
export class Presence {
  private readonly boxes = new Map<string, Tracked>();
  private readonly unseen: Sighting = { online: false, since: Date.now() };

  of(id: string): Sighting {
    return this.boxes.get(id) ?? this.unseen;
  }

  /** How long a box has been away; 0 while it is online. */
  awayMs({ id, createdAt }: { id: string; createdAt: number }, now: number): number {
    const { online, since } = this.of(id);
    return online ? 0 : now - Math.max(since, createdAt);
  }

  report(id: string, news: { online: boolean; at: number; firmware?: string }, now: number): void {
    const before = this.boxes.get(id);
    // Events and rosters travel apart, so a roster may arrive after the news that it is out of date.
    if (before && news.at < before.reportedAt && now - before.heardAt < UNLISTED_MS) return;
    const { online } = news;
    this.boxes.set(id, {
      online,
      since: before?.online === online ? before.since : now,
      firmware: news.firmware ?? before?.firmware,
      health: online ? before?.health : undefined,
      grid: before?.grid,
      reportedAt: news.at,
      heardAt: now,
    });
  }

  follow({ box: id, health, grid }: BoxActivity): void {
    const box = this.boxes.get(id);
    if (!box?.online) return;
    box.health = health ?? box.health;
    box.grid = grid ?? box.grid;
  }

  /** Takes for offline the boxes that no roster has listed lately. */
  sweep(now: number): void {
    for (const box of this.boxes.values()) {
      if (box.online && now - box.heardAt > UNLISTED_MS)
        Object.assign(box, { online: false, since: now, health: undefined });
    }
  }

  forget(id: string): void {
    this.boxes.delete(id);
  }
}
