import type { LinkMeasure } from '@arcade/protocol/http/boxes';
import { problem } from '@arcade/protocol/http/problem';
import { type Complaint, Gauge, type Limits } from './gauge';

/** A minute's health reports. */
const PINGS = 6;
/** They come every 5 s, so a slow box is known within half a minute. */
const MEASURES = 5;
/** Measures that come closer together, as after a hello or a stall, tell of one moment and count as one. */
const MOMENT_MS = 4000;
/** A box that goes on reporting unmeasured for this long has been given firmware without a clock. */
const MEASURE_LASTS_MS = 30_000;
/** The share of the credit that a slow link must get under to be well again. */
const WELL_SHARE = 0.8;

const ADVICE = 'Look for a crowded Wi-Fi channel or a busy server.';

const WITHOUT_CREDIT: Limits = {
  isIll: (ms) => ms > 250,
  isWell: (ms) => ms < 150,
  say: (ms) => ({
    message: `Its round trip is slow (${ms} ms). ${ADVICE}`,
    problem: problem('alert.slow-ping', { ms }),
  }),
};

const withCredit = (maxLagMs: number): Limits => ({
  isIll: (ms) => ms > maxLagMs,
  isWell: (ms) => ms <= maxLagMs * WELL_SHARE,
  say: (ms) => ({
    message:
      `Its round trip (${ms} ms) is slower than the ${maxLagMs} ms that the server credits, so its presses count late. ` +
      `Move it closer to the access point. ${ADVICE}`,
    problem: problem('alert.slow-round-trip', { ms, maxLagMs }),
  }),
});

/** Whether a box's link is slow: by the server's measure if the box has a clock, and otherwise by its own ping time. */
export class RoundTrips {
  private gauge = new Gauge(PINGS);
  /** The last measure that counted, for as long as the gauge holds measures and not pings. */
  private measure: { at: number; maxLagMs: number } | undefined;

  get complaint(): Complaint | undefined {
    return this.gauge.complaint(this.limits);
  }

  get isWell(): boolean {
    return this.gauge.isWell(this.limits);
  }

  measured({ roundTripMs, maxLagMs }: LinkMeasure, now: number): void {
    if (!this.measure) this.gauge = new Gauge(MEASURES);
    else if (now - this.measure.at < MOMENT_MS) return;
    this.measure = { at: now, maxLagMs };
    this.gauge.add(roundTripMs);
  }

  pinged(ms: number, now: number): void {
    if (this.measure) {
      if (now - this.measure.at < MEASURE_LASTS_MS) return;
      this.measure = undefined;
      this.gauge = new Gauge(PINGS);
    }
    this.gauge.add(ms);
  }

  private get limits(): Limits {
    return this.measure?.maxLagMs ? withCredit(this.measure.maxLagMs) : WITHOUT_CREDIT;
  }
}
