import type { Problem } from '@arcade/protocol/http/problem';

/** What is wrong: in English for the API, the log and the webhook, and as a problem for the pages. */
export interface Complaint {
  message: string;
  problem: Problem;
}

/** What an alert makes of a figure. Between `isIll` and `isWell` lies a gap, so that a box on the edge stays as it is. */
export interface Limits {
  isIll(value: number): boolean;
  isWell(value: number): boolean;
  say(value: number): Complaint;
}

/** A box's latest readings of one figure. Their median counts, so that one bad or good moment does not. */
export class Gauge {
  private readings: number[] = [];

  /** @param size How many readings are kept. With fewer it has no verdict. */
  constructor(private readonly size: number) {}

  add(reading: number): void {
    this.readings = [...this.readings, reading].slice(-this.size);
  }

  /** What is wrong, if anything. */
  complaint(limits: Limits): Complaint | undefined {
    const { median } = this;
    return median !== undefined && limits.isIll(median) ? limits.say(Math.round(median)) : undefined;
  }

  isWell(limits: Limits): boolean {
    const { median } = this;
    return median !== undefined && limits.isWell(median);
  }

  private get median(): number | undefined {
    if (this.readings.length < this.size) return undefined;
    return this.readings.toSorted((a, b) => a - b)[Math.floor(this.size / 2)];
  }
}
