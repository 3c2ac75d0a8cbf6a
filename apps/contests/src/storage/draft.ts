import type { Seating } from '@arcade/service';
import type { ContestEvent, LoggedEvent } from '../formats/events';
import { apply, type Progress } from '../formats/progress';
import type { StoredContest } from './stored-contest';

/** A change to a contest and its seatings, which is stored whole or not at all. */
export class Draft {
  readonly events: LoggedEvent[] = [];
  /** By id; `undefined` for one that is to go. */
  readonly seatings = new Map<string, Seating | undefined>();
  contest: StoredContest;

  /** @param date The time of day. */
  constructor(
    readonly before: StoredContest,
    readonly date: number,
  ) {
    this.contest = before;
  }

  get progress(): Progress {
    return this.contest.progress;
  }

  get isEmpty(): boolean {
    return this.contest === this.before && this.seatings.size === 0;
  }

  set(change: Partial<StoredContest>): void {
    this.contest = { ...this.contest, ...change };
  }

  log(event: ContestEvent): void {
    const logged = { ...event, at: this.date };
    const progress = this.events.length > 0 ? this.progress : structuredClone(this.progress);
    apply(progress, logged);
    this.events.push(logged);
    this.set({ progress, logged: this.contest.logged + 1 });
  }
}
