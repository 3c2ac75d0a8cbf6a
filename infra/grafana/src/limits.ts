/** Where a figure turns orange and red. Alert rules fire at red. If `bad` is the lower, less is worse. */
export interface Limit {
  warn: number;
  bad: number;
}

export const LIMITS = {
  signalDbm: { warn: -70, bad: -80 },
  roundTripMs: { warn: 100, bad: 250 },
  disconnects: { warn: 1, bad: 5 },
  rejected: { warn: 1, bad: 100 },
  delayMs: { warn: 20, bad: 50 },
  outboxDepth: { warn: 10, bad: 100 },
  dropped: { warn: 1, bad: 1 },
} satisfies Record<string, Limit>;
