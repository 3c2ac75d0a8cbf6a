/** A figure, and the interval that holds the true one 95 times in 100. */
export interface Estimate {
  value: number;
  low: number;
  high: number;
}

const Z_95 = 1.96;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const around = (value: number, margin: number): Estimate => ({ value, low: value - margin, high: value + margin });

/** @param percent 100 gives the largest. A rank between two values gives a figure between them. */
export function percentile(values: number[], percent: number): number {
  const sorted = values.toSorted((a, b) => a - b);
  const rank = ((sorted.length - 1) * percent) / 100;
  const [below = NaN, above = NaN] = [sorted[Math.floor(rank)], sorted[Math.ceil(rank)]];
  return below + (above - below) * (rank % 1);
}

export const median = (values: number[]): number => percentile(values, 50);

/** The interval is the normal one, which is a little narrow for fewer than 30 values. */
export function meanOf(values: number[]): Estimate {
  const mean = sum(values) / values.length;
  const variance = sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1);
  return around(mean, Z_95 * Math.sqrt(variance / values.length));
}

/** Of two independent means, whose relative errors add in squares. */
export function ratioOf(part: Estimate, whole: Estimate): Estimate {
  const ratio = part.value / whole.value;
  return around(ratio, ratio * Math.hypot(part.high / part.value - 1, whole.high / whole.value - 1));
}

/** With Wilson's interval, which holds for a share near 0 or 1 too. */
export function shareOf(hits: number, tries: number): Estimate {
  const weight = tries + Z_95 ** 2;
  const middle = (hits + Z_95 ** 2 / 2) / weight;
  const margin = (Z_95 * Math.sqrt((hits * (tries - hits)) / tries + Z_95 ** 2 / 4)) / weight;
  return { ...around(middle, margin), value: hits / tries };
}
