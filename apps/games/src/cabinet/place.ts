import type { Parts } from '@arcade/protocol';
import type { Interlude } from './interlude';

/** What is kept of a place across a restart. */
export interface PlaceSnapshot {
  boot?: string;
  /** The buttons that the match takes to be down. */
  held: string[];
  /** By variant, since that boot. */
  bests: Record<string, number>;
}

/** A seat of a cabinet, and what is known of the box that fills it. */
export class Place {
  /** Set while the box is online and has the parts for the game. */
  parts: Parts | undefined;
  /** When a box that is away will have left for good. */
  goneAt = Infinity;
  grid: number | undefined;
  interlude: Interlude | undefined;
  /** Interludes that wait for the closing show to end. */
  sequels: ((now: number) => Interlude)[] = [];
  boot: string | undefined;
  held: string[];
  bests: Record<string, number>;

  constructor(saved: PlaceSnapshot = { held: [], bests: {} }) {
    ({ boot: this.boot, held: this.held, bests: this.bests } = saved);
  }

  /** Ends the interlude if it is over, and, if the time is right for them, begins the next sequel. */
  tick(now: number, sequelsDue: boolean): void {
    if (this.interlude && !this.interlude.tick(now)) this.interlude = undefined;
    if (sequelsDue) this.interlude ??= this.sequels.shift()?.(now);
  }

  snapshot(): PlaceSnapshot {
    return { boot: this.boot, held: [...this.held], bests: this.bests };
  }
}
