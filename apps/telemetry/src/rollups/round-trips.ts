// Round trips are counted in bins, which add up over any span, and in which one box's absurd figure weighs little.

const BIN_RATIO = 1.2;
const LONGEST_MS = 60_000;

/** The whole number of milliseconds that stands for a round trip. */
export function binOf(ms: number): number {
  const steps = Math.round(Math.log(Math.min(ms, LONGEST_MS)) / Math.log(BIN_RATIO));
  return Math.round(BIN_RATIO ** steps);
}

/** The round trip that this share of those counted did not exceed. */
export function percentileOf(bins: [ms: number, count: number][], share: number): number | null {
  let left = share * bins.reduce((sum, [, count]) => sum + count, 0);
  return bins.toSorted(([a], [b]) => a - b).find(([, count]) => (left -= count) <= 0)?.[0] ?? null;
}
