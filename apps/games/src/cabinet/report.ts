import { placesOf } from '@arcade/engine';
import type { MatchReport } from '@arcade/service';
import type { LiveMatch } from './live-match';
import type { Mode } from './modes';
import type { CabinetSetup } from './setup';

/** None while a result is being stored, since nothing of it may be shown before that. */
export function reportOf(
  { seating: { matchId }, seats }: CabinetSetup,
  mode: Mode,
  match: LiveMatch | undefined,
): MatchReport | undefined {
  if (!matchId || mode.is === 'storing') return undefined;
  if (mode.is === 'placed') return { matchId, phase: 'over', at: 0, ...mode.outcome };
  if (!match) return { matchId, phase: 'waiting', at: 0, scores: [], places: [], isRecorded: false };
  const overview = match.overview();
  const left = seats.flatMap(({ hasLeft }, seat) => (hasLeft ? seat : []));
  const phase = match.isRunning ? 'playing' : mode.is === 'counting-down' ? mode.is : 'waiting';
  return {
    matchId,
    phase,
    at: match.now,
    ...overview,
    places: placesOf({ ...overview, left }),
    isRecorded: match.isPlayed,
  };
}
