import { type AnyRecording, type ManySeatGame, verify } from '@arcade/engine';
import type { MatchFacts } from '@arcade/protocol/http/scores';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useRules } from '../box/rules';
import { api, statusOf } from '../shell/api';
import { errorText, PageError } from '../shell/error-text';
import { operator, operatorApi } from '../shell/operator';
import { type ApiQuery, apiQuery, failureOf } from '../shell/queries';
import { useTexts } from '../shell/texts';
import { Projector } from './projector';

export type StoredMatch = AnyRecording & MatchFacts;

/** A quiz's needs the key of a host. No other is asked for with one, lest a TV's depend on who last signed in there. */
export function matchQuery(matchId: string): ApiQuery<StoredMatch> {
  const path = `/api/matches/${encodeURIComponent(matchId)}`;
  const asHost = (error: Error): Promise<StoredMatch> =>
    statusOf(error) === 403 && operator.get()?.token ? operatorApi<StoredMatch>(path) : Promise.reject(error);
  return { ...apiQuery<StoredMatch>(path), queryFn: () => api<StoredMatch>(path).catch(asHost) };
}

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

function project(game: ManySeatGame, recording: StoredMatch, wantedSeat: number): Ready | PageError {
  if (game.version !== recording.version) return new PageError('replay.other-rules', { game: game.name });
  const seat = wantedSeat in recording.end.scores ? wantedSeat : 0;
  try {
    verify(game, recording);
    return { projector: new Projector(game, recording, seat), game, recording, seat };
  } catch {
    return new PageError('replay.differs');
  }
}

/** Fetches a match and its game's rules, and checks that they give the score that the match claims. */
export function useProjector(matchId: string, wantedSeat: number): Projection {
  const t = useTexts();
  // A recording never changes, and a new one would begin the replay again.
  const match = useQuery({ ...matchQuery(matchId), refetchOnWindowFocus: false });
  const recording = statusOf(match.error) === 404 ? undefined : match.data;
  const { data: game, error: noRules } = useRules(recording?.game);
  const projected = useMemo(
    () => recording && game && project(game, recording, wantedSeat),
    [recording, game, wantedSeat],
  );

  if (projected && !(projected instanceof PageError)) return { ready: projected };
  if (noRules) return { excuse: t('replay.no-rules', { game: recording?.game }) };
  const failure = projected ?? failureOf(match);
  return failure ? { excuse: errorText(t, failure) } : {};
}
