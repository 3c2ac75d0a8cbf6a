import { createHistogram } from 'node:perf_hooks';
import { type Gauges, takeSpread } from '@arcade/service';

const toNs = (ms: number): number => Math.max(1, Math.round(ms * 1e6));

/** How promptly this process answers presses and fires timers. */
export class Timings {
  private readonly presses = createHistogram({ figures: 2 });
  private readonly ticks = createHistogram({ figures: 2 });

  answered(ms: number): void {
    this.presses.record(toNs(ms));
  }

  ticked(lateMs: number): void {
    this.ticks.record(toNs(lateMs));
  }

  take(): Gauges {
    return { pressToCommandMs: takeSpread(this.presses), tickLatenessMs: takeSpread(this.ticks) };
  }
}
