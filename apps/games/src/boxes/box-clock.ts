import { CLOCK_MODULUS } from '@arcade/protocol';

/** A minute's worth. A crystal drifts a few milliseconds in that time. */
const SAMPLES_KEPT = 12;
const SAMPLES_FOR_WAIT = 6;
/** The first `sync` finds a box busy with its first picture. Trusted alone, it would date a press before its cause. */
const ANSWERS_FOR_CREDIT = 3;
const UNANSWERED_KEPT = 8;
/** The next input may be a little later than any so far. */
const WAIT_MARGIN = 1.25;
/** Both clocks round down, which must not put a press before the picture that it answers. */
const ROUNDING_MS = 3;
/** Answers that disagree by this much more than their delays explain come from a clock that has jumped. */
const JUMP_MS = 20;

interface Sample {
  /** When the server sent the `sync`, and what the box's clock read when it came. */
  sentAt: number;
  ms: number;
  /** The round trip, or the lateness of an input since then if that was more. */
  slowestMs: number;
}

/** How late a box's inputs can be. Times are the server's. */
export interface Lateness {
  /** No input that is yet to come will count before this. */
  earliestPossible(now: number): number;
  /** Nor, unless the link gets slower, before this. */
  earliestExpected(now: number): number;
  /** The time at which `earliestExpected` will have reached a moment. */
  expectedBy(moment: number): number;
  /** The most credit that an input can get. */
  readonly maxMs: number;
}

/** The shorter way round from one reading of a clock that wraps to another. */
function elapsed(from: number, to: number): number {
  const forward = (to % CLOCK_MODULUS) - (from % CLOCK_MODULUS);
  return forward - Math.round(forward / CLOCK_MODULUS) * CLOCK_MODULUS;
}

/** The server's time that the player was seeing when the box's clock read `ms`, going by one sample. */
const seenAt = (sample: Sample, ms: number): number => sample.sentAt + elapsed(sample.ms, ms);

/** Maps one box's clock to the server's. Whatever the box claims, an input gets no more credit than `maxLagMs`. */
export class BoxClock implements Lateness {
  private unanswered: { n: number; sentAt: number }[] = [];
  private samples: Sample[] = [];
  /** The sample that reached the box soonest, once there have been enough to choose from. */
  private leastDelayed: Sample | undefined;
  private waitMs = 0;
  private asked = 0;
  private answered = 0;
  private lastMadeAt = -Infinity;

  constructor(private readonly maxLagMs: number) {}

  get maxMs(): number {
    return this.leastDelayed ? this.maxLagMs : 0;
  }

  /** The box's clock, or the server's, is no longer the one that was measured. */
  forget(): void {
    this.unanswered = [];
    this.samples = [];
    this.leastDelayed = undefined;
    this.waitMs = 0;
    this.answered = 0;
  }

  /** Gives the number for a `sync` that is sent now. */
  ask(now: number): number {
    this.unanswered = [...this.unanswered.slice(1 - UNANSWERED_KEPT), { n: ++this.asked, sentAt: now }];
    return this.asked;
  }

  /** Gives the round trip, unless no such `sync` is waiting for its answer. */
  answer(n: number, ms: number, now: number): number | undefined {
    const question = this.unanswered.find((sync) => sync.n === n);
    if (!question) return undefined;
    this.unanswered = this.unanswered.filter((sync) => sync.n > n);
    const sample = { sentAt: question.sentAt, ms, slowestMs: now - question.sentAt };
    const agrees = (other: Sample): boolean =>
      Math.abs(seenAt(other, ms) - sample.sentAt) <= Math.max(other.slowestMs, sample.slowestMs) + JUMP_MS;
    this.samples = [...this.samples.filter(agrees).slice(1 - SAMPLES_KEPT), sample];
    if (++this.answered < ANSWERS_FOR_CREDIT) return sample.slowestMs;
    this.leastDelayed = this.samples.reduce((best, other) => (seenAt(other, ms) >= seenAt(best, ms) ? other : best));
    this.reviseWait();
    return sample.slowestMs;
  }

  /** When an input that arrives now counts. One with no stamp counts now. */
  madeAt(ms: number | undefined, now: number): number {
    const { leastDelayed, samples } = this;
    const claimed = leastDelayed && ms !== undefined ? Math.round(seenAt(leastDelayed, ms)) + ROUNDING_MS : now;
    this.lastMadeAt = Math.min(Math.max(claimed, this.earliestPossible(now)), now);

    const latest = samples.at(-1);
    if (latest && now - this.lastMadeAt > latest.slowestMs) {
      latest.slowestMs = now - this.lastMadeAt;
      this.reviseWait();
    }
    return this.lastMadeAt;
  }

  earliestPossible(now: number): number {
    return Math.max(this.lastMadeAt, now - this.maxMs);
  }

  earliestExpected(now: number): number {
    return Math.max(this.lastMadeAt, now - this.waitMs);
  }

  expectedBy(moment: number): number {
    return this.lastMadeAt >= moment ? moment : moment + this.waitMs;
  }

  private reviseWait(): void {
    const slowestMs = Math.max(...this.samples.slice(-SAMPLES_FOR_WAIT).map((sample) => sample.slowestMs));
    this.waitMs = slowestMs <= ROUNDING_MS ? 0 : Math.min(Math.ceil(slowestMs * WAIT_MARGIN), this.maxLagMs);
  }
}
