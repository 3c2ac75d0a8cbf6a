import { type Ending, placesOf, RECORDING_FORMAT, type TimedInput } from '@arcade/engine';
import type { MatchResult, Outcome } from '@arcade/service';
import type { CreditCounts, SavedMatch } from '../storage/checkpoint-format';

/** A result whose recording lacks its first inputs, which were stored while it was played. */
export type EndedMatch = Omit<MatchResult, 'durationMs'> & { storedInputs: number };

function medianOf(counts: CreditCounts = {}): number {
  // Whole-number keys are listed in rising order.
  const entries = Object.entries(counts);
  let rest = entries.reduce((sum, [, count]) => sum + count, 0) / 2;
  return Number(entries.find(([, count]) => (rest -= count) <= 0)?.[0] ?? 0);
}

export const outcomeOf = ({ recording: { end } }: EndedMatch): Outcome => ({
  scores: end.scores,
  places: placesOf(end),
  isRecorded: true,
});

/** @param inputs The last of the match's inputs. @param at The time of day. */
export function resultOf(match: SavedMatch, end: Ending<number>, inputs: TimedInput<number>[], at: number): EndedMatch {
  const { id: matchId, game, version, variant, setup, entrants, credits } = match;
  const places = placesOf(end);
  return {
    type: 'result',
    matchId,
    game,
    variant,
    at,
    seats: entrants.map((entrant, seat) => ({
      ...entrant,
      score: end.scores[seat] ?? 0,
      place: places[seat],
      lagMs: medianOf(credits[seat]),
    })),
    recording: { format: RECORDING_FORMAT, game, version, ...setup, inputs, end },
    storedInputs: match.inputCount - inputs.length,
  };
}
