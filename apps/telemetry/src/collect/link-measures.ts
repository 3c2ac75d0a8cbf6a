import { HEALTH_EVERY_MS } from '@arcade/protocol';
import type { LinkMeasure } from '@arcade/protocol/http/boxes';

/** By then a health report is overdue, and so is the next measure. */
const OVERDUE_MS = 1.5 * HEALTH_EVERY_MS;

/** Its times are on the monotonic clock. */
interface Latest {
  link: LinkMeasure;
  heardAt: number;
  writtenAt: number;
}

/**
 * The server's latest measure of each box's link. It waits for the box's next health report and shares that point, so
 * a box with a clock costs no more points than one without, and weighs no more in the charts.
 */
export class LinkMeasures {
  /** The longest unheard first. */
  private readonly boxes = new Map<string, Latest>();

  hear(box: string, link: LinkMeasure, now: number): void {
    const writtenAt = this.boxes.get(box)?.writtenAt ?? -Infinity;
    this.boxes.delete(box);
    this.boxes.set(box, { link, heardAt: now, writtenAt });
  }

  /** Whether its measure should not wait: it is the first, or the box sends no health reports. */
  isDue(box: string, now: number): boolean {
    return now - (this.boxes.get(box)?.writtenAt ?? now) >= OVERDUE_MS;
  }

  /** The measure for a point that is about to be written. */
  take(box: string, now: number): LinkMeasure | undefined {
    const latest = this.boxes.get(box);
    if (latest) latest.writtenAt = now;
    return latest?.link;
  }

  forgetOld(now: number): void {
    for (const [box, { heardAt }] of this.boxes) {
      if (now - heardAt < OVERDUE_MS) return;
      this.boxes.delete(box);
    }
  }
}
