/** A mask or a pitch, held for `ms`, then nothing for `restMs`. */
export type Step<Value = number> = readonly [value: Value, ms: number, restMs?: number];

/** Steps that play from the time `since`, `repeat` times (1 by default, 0 for ever). */
export interface Show<Value = number> {
  readonly since: number;
  readonly steps: readonly Step<Value>[];
  readonly repeat?: number;
}

export function lengthOf(steps: readonly Step<unknown>[]): number {
  return steps.reduce((sum, [, ms, restMs = 0]) => sum + ms + restMs, 0);
}

export function endOf({ since, steps, repeat = 1 }: Show<unknown>): number {
  const length = lengthOf(steps);
  return repeat === 0 && length > 0 ? Infinity : since + length * repeat;
}

/** What a show gives at a moment (no value in a rest) and until when; nothing once it is over. */
export function momentOf<Value>(show: Show<Value>, now: number): { value?: Value; until: number } | undefined {
  if (now >= endOf(show)) return undefined;
  if (now < show.since) return { until: show.since };
  let until = now - ((now - show.since) % lengthOf(show.steps));
  for (const [value, ms, restMs = 0] of show.steps) {
    if (now < (until += ms)) return { value, until };
    if (now < (until += restMs)) break;
  }
  return { until };
}
