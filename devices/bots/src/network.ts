import type { BoxOptions } from '@arcade/virtual';

export interface Network {
  /** Added to every message, each way. */
  delayMs?: number;
  /** Up to this much more, at random. */
  jitterMs?: number;
}

/** Holds messages back as a slow network does. Like TCP, it keeps their order. */
export function lagOf({ delayMs = 0, jitterMs = 0 }: Network, random: (below: number) => number): BoxOptions['lag'] {
  if (delayMs + jitterMs === 0) return undefined;
  const last = { up: Promise.resolve(), down: Promise.resolve() };
  return (deliver, direction) => {
    const arrival = new Promise((resolve) => setTimeout(resolve, delayMs + random(jitterMs + 1)));
    last[direction] = last[direction].then(() => arrival).then(deliver);
  };
}
