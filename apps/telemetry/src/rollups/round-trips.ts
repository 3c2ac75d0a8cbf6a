// Round trips are counted in bins, which add up over any span, and in which one box's absurd figure weighs little.
// Their offsets from the bin are added up too, so a bin stands for the mean of what fell into it.

const BIN_RATIO = 1.1;
const LONGEST_MS = 60_000;

/** The whole number of milliseconds under which a round trip is counted, and by how much it is longer than that. */
export function binOf(ms: number): { bin: number; offsetMs: number } {
  const counted = Math.min(ms, LONGEST_MS);
  const bin = Math.round(BIN_RATIO ** Math.round(Math.log(counted) / Math.log(BIN_RATIO)));
  return { bin, offsetMs: counted - bin };
}

/** The round trip that this share of those counted did not exceed, to a tenth of a millisecond. */
export function percentileOf(bins: [ms: number, count: number][], share: number): number | null {
  let left = share * bins.reduce((sum, [, count]) => sum + count, 0);
  const [ms] = bins.toSorted(([a], [b]) => a - b).find(([, count]) => (left -= count) <= 0) ?? [];
  return ms === undefined ? null : Math.round(ms * 10) / 10;
}
