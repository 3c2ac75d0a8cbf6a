import { type AnyRecording, playedSpans, type Span } from '@arcade/engine';

/** So much is shown before each stretch of play, and before the end. */
const LEAD_IN_MS = 2000;
/** A finished match is shown for this long after its scores were set, so that its ending can be seen. */
const CLOSING_MS = 3000;

/** The stretches of match time that a replay shows, in order: those that were played, and the ending. */
export function excerptOf(recording: Pick<AnyRecording, 'inputs' | 'end'>): Span[] {
  const { at, reason } = recording.end;
  const ending: Span = [at, reason === 'finished' ? at + CLOSING_MS : at];
  const shown: Span[] = [];
  for (const [from, to] of [...playedSpans(recording), ending]) {
    const start = Math.max(from - LEAD_IN_MS, 0);
    const last = shown.at(-1);
    if (last && start <= last[1]) last[1] = to;
    else shown.push([start, to]);
  }
  return shown;
}

export const lengthOf = (excerpt: Span[]): number => excerpt.reduce((sum, [from, to]) => sum + to - from, 0);

/** The match time that lies so far into an excerpt. */
export function matchTimeAt(excerpt: Span[], position: number): number {
  let rest = position;
  for (const [from, to] of excerpt) {
    if (from + rest <= to) return from + rest;
    rest -= to - from;
  }
  return excerpt.at(-1)?.[1] ?? 0;
}
