import { MAX_GUEST_RESULTS_PER_MINUTE } from '@arcade/protocol';
import type { Box } from '@arcade/service';

const MINUTE_MS = 60_000;

/** Anyone can be a guest, and each result is kept for good. So a guest that makes too many waits before its next match. */
export class GuestResults {
  /** When each guest's last results were made. The guest that has made none for longest comes first. */
  private readonly times = new Map<string, number[]>();

  count({ id, source }: Pick<Box, 'id' | 'source'>, now: number): void {
    if (source !== 'browser') return;
    const times = [...(this.times.get(id) ?? []), now].slice(-MAX_GUEST_RESULTS_PER_MINUTE);
    this.times.delete(id);
    this.times.set(id, times);
    for (const [guest, earlier] of this.times) {
      if (now - (earlier.at(-1) ?? 0) < MINUTE_MS) break;
      this.times.delete(guest);
    }
  }

  mayPlayAt(id: string): number {
    return (this.times.get(id)?.at(-MAX_GUEST_RESULTS_PER_MINUTE) ?? -Infinity) + MINUTE_MS;
  }
}
