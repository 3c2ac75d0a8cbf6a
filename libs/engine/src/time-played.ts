import type { AnyRecording } from './recording';

/** A match that nobody has touched for this long is not being played. No built-in game has a show as long. */
const UNTOUCHED_MS = 30_000;
/** What came of the last input before that is still part of the play. */
const AFTERMATH_MS = 3000;

export type Span = [from: number, to: number];

/**
 * The stretches of match time in which someone was playing, in order. They begin at the first input of a person's, and
 * a match that was cut short ends at the last.
 */
export function playedSpans({ inputs, end }: Pick<AnyRecording, 'inputs' | 'end'>): Span[] {
  const touches = inputs.filter((input) => input.type !== 'move' && !('leftOver' in input)).map(({ at }) => at);
  const spans: Span[] = [];
  for (const at of touches) {
    const last = spans.at(-1);
    if (last && at - last[1] < UNTOUCHED_MS) {
      last[1] = at;
    } else {
      if (last) last[1] += AFTERMATH_MS;
      spans.push([at, at]);
    }
  }
  const last = spans.at(-1);
  if (last && end.reason === 'finished') last[1] = end.at - last[1] < UNTOUCHED_MS ? end.at : last[1] + AFTERMATH_MS;
  return spans;
}

export const timePlayed = (recording: Pick<AnyRecording, 'inputs' | 'end'>): number =>
  playedSpans(recording).reduce((sum, [from, to]) => sum + to - from, 0);
