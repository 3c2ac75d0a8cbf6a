import type { AnyRecording } from '@arcade/engine';
import type { MatchResult, SeatResult } from '@arcade/service';

export type Given = Partial<SeatResult & Pick<MatchResult, 'matchId' | 'game' | 'variant' | 'at'>>;

let made = 0;

/**
 * A result as the games service would put it in the outbox. Nothing was pressed in its recording.
 * @param given The match, and its first seat.
 * @param others Its other seats.
 */
export function resultOf(given: Given, ...others: Partial<SeatResult>[]): MatchResult {
  const { matchId = `match-${++made}`, game = 'simon', variant = '2', at = Date.now(), ...first } = given;
  const seats = [first, ...others].map((own, seat): SeatResult => {
    return { seat, box: `desk-${seat + 1}`, site: null, source: 'box', player: null, score: 1, ...own };
  });
  const recording: AnyRecording = {
    format: 1,
    game,
    version: 1,
    options: {},
    seats: seats.length,
    best: 0,
    seed: 1,
    inputs: [],
    end: { at: 0, reason: 'finished', scores: seats.map(({ score }) => score) },
  };
  return { type: 'result', matchId, game, variant, at, durationMs: 30_000, seats, recording };
}
