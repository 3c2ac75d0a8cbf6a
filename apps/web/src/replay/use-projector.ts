import { type AnyRecording, type ManySeatGame, verify } from '@arcade/engine';
import type { MatchFacts } from '@arcade/protocol/http/scores';
import { useMemo } from 'react';
import { useRules } from '../box/rules';
import { messageOf } from '../shell/api';
import { useApi } from '../shell/use-api';
import { Projector } from './projector';

export type StoredMatch = AnyRecording & MatchFacts;

export interface Ready {
  projector: Projector;
  game: ManySeatGame;
  recording: StoredMatch;
  seat: number;
}

/** Neither is there while the recording and its rules are on their way. */
interface Projection {
  ready?: Ready;
  /** Why there is no replay, for the visitor. */
  excuse?: string;
}

function project(game: ManySeatGame, recording: StoredMatch, wantedSeat: number): Projection {
  if (game.version !== recording.version) {
    const cause = `This match was played by other rules of ${game.name} than today's`;
    return { excuse: `${cause}, so it cannot be played back. The score stands.` };
  }
  const seat = wantedSeat in recording.end.scores ? wantedSeat : 0;
  try {
    verify(game, recording);
    return { ready: { projector: new Projector(game, recording, seat), game, recording, seat } };
  } catch (failure) {
    return { excuse: `This match cannot be played back. ${messageOf(failure)}` };
  }
}

/** Fetches a match and its game's rules, and checks that they give the score that the match claims. */
export function useProjector(matchId: string, wantedSeat: number): Projection {
  const { data: recording, error } = useApi<StoredMatch>(`/api/matches/${encodeURIComponent(matchId)}`);
  const { data: game, error: noRules } = useRules(recording?.game);

  return useMemo(() => {
    if (!recording) return { excuse: error?.message };
    if (game) return project(game, recording, wantedSeat);
    if (!noRules) return {};
    return { excuse: `The rules of "${recording.game}" did not load; it may have been removed. The score stands.` };
  }, [recording, error, game, noRules, wantedSeat]);
}
