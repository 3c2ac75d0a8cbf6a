import { type Game, type Recording, type Seat, verify } from '@arcade/engine';
import type { MatchFacts } from '@arcade/protocol/http/scores';
import { useMemo } from 'react';
import { useRules } from '../box/rules';
import { messageOf } from '../shell/api';
import { useApi } from '../shell/use-api';
import { Projector } from './projector';

export type StoredMatch = Recording & MatchFacts;

/** Neither is there while the recording and its rules are on their way. */
export interface Projection {
  ready?: { projector: Projector; game: Game; recording: StoredMatch };
  /** Why there is no replay, for the visitor. */
  excuse?: string;
}

/** Fetches a match and its game's rules, and checks that they give the score that the match claims. */
export function useProjector(matchId: string, seat: Seat): Projection {
  const { data: recording, error } = useApi<StoredMatch>(`/api/matches/${encodeURIComponent(matchId)}`);
  const { data: game, error: noRules } = useRules(recording?.game);

  return useMemo(() => {
    if (!recording) return { excuse: error?.message };
    if (!game)
      return {
        excuse: noRules && `The rules of "${recording.game}" did not load; it may have been removed. The score stands.`,
      };
    if (game.version !== recording.version) {
      return {
        excuse: `This match was played by other rules of ${game.name} than today's, so it cannot be played back. The score stands.`,
      };
    }
    try {
      verify(game, recording);
      return {
        ready: { projector: new Projector(game, recording, recording.seats === 2 ? seat : 0), game, recording },
      };
    } catch (failure) {
      return { excuse: `This match cannot be played back. ${messageOf(failure)}` };
    }
  }, [recording, error, game, noRules, seat]);
}
