import type { Recording } from '@arcade/engine';
import type { MatchResult } from '@arcade/service';

export type Given = Partial<MatchResult['seats'][number] & Pick<MatchResult, 'matchId' | 'game' | 'variant' | 'at'>>;

let made = 0;

/** A one-seat result, as the games service would put it in the outbox. Nothing was pressed in its recording. */
export function resultOf(given: Given): MatchResult {
  const { matchId = `match-${++made}`, game = 'simon', variant = '2', at = Date.now(), score = 1, ...seat } = given;
  const end = { at: 0, reason: 'finished' as const, scores: [score] };
  const recording: Recording = {
    format: 1,
    game,
    version: 1,
    options: {},
    seats: 1,
    best: 0,
    seed: 1,
    inputs: [],
    end,
  };
  const seats: MatchResult['seats'] = [
    { seat: 0, box: 'desk-1', site: null, source: 'box', player: null, score, ...seat },
  ];
  return { type: 'result', matchId, game, variant, at, durationMs: 30_000, seats, recording };
}
