// What comes of the calls that are out: presses, results, no-shows and boxes that fail.
import type { ContestResult } from '@arcade/service/contests';
import type { Leg } from '../formats/events';
import { type Call, hasBegun, stateOf } from '../formats/progress';
import type { Draft } from '../storage/draft';
import type { StoredContest } from '../storage/stored-contest';
import type { Scene } from './venue';

/** Longer than a box takes to reconnect, so that nobody is sent to and fro. */
const MOVE_AFTER_MS = 5000;
/** In mid-match there is more to lose. The games service would wait 60 s, and then count the box as having left. */
const MOVE_IN_MID_MATCH_AFTER_MS = 30_000;

export function followCalls(draft: Draft, scene: Scene): void {
  const { settings, players } = draft.contest;
  // The window closes first, so that only a match that began inside it counts.
  if (draft.progress.phase === 'open' && settings.endsAt && draft.date >= Date.parse(settings.endsAt))
    draft.log({ type: 'closed' });

  for (const leg of draft.progress.calls.filter(hasBegun).flatMap(({ legs }) => legs)) takeEnd(draft, scene, leg);
  const erased = draft.progress.entrants.filter((entrant) => players[entrant - 1] === null);
  for (const entrant of erased)
    if (!draft.progress.withdrawn.includes(entrant) && stateOf(draft.progress) !== 'finished')
      draft.log({ type: 'withdrawn', entrant, isByHost: true });
  for (const call of draft.progress.calls.filter((each) => !hasBegun(each))) followWaiting(draft, scene, call);
}

/** A call's time runs only while all its boxes show it. */
export function msToForfeit({ settings }: StoredContest, scene: Scene, { legs }: Call): number {
  return settings.noShowAfterS * 1000 - Math.min(...legs.map(({ matchId }) => scene.sightingOf(matchId).shownMs));
}

/** The matches that the games service is to end as they stand. */
export function legsToStop({ progress }: StoredContest, scene: Scene): Leg[] {
  return progress.calls.filter(hasBegun).flatMap(({ legs, mustStop }) =>
    legs.filter(({ matchId }) => {
      const { report, awayMs } = scene.sightingOf(matchId);
      return mustStop ?? awayMs >= (report?.isRecorded ? MOVE_IN_MID_MATCH_AFTER_MS : MOVE_AFTER_MS);
    }),
  );
}

function takeEnd(draft: Draft, scene: Scene, { matchId, seats }: Leg): void {
  const { result, report } = scene.sightingOf(matchId);
  const end = (isCutShort: boolean, { scores, places }: ContestResult = { scores: [], places: [] }) => {
    const results = seats.map((_, n) => ({
      score: scores[n] ?? null,
      place: places[n] ?? 1,
      matchId: result && matchId,
    }));
    draft.log({ type: 'ended', matchId, results, isCutShort });
  };
  // Both boxes of a pair restart after a power cut, and neither player has left the other.
  const haveBothLeft = result?.reason === 'left' && seats.length > 1 && result.leaver === undefined;
  if (result) end(result.reason === 'stopped' || haveBothLeft, result);
  else if (report?.phase === 'over' && !report.isRecorded) end(report.isCutShort ?? false);
  else if (!scene.seatings.some(({ id }) => id === matchId)) end(true);
}

function followWaiting(draft: Draft, scene: Scene, call: Call): void {
  const { match, legs, awaited } = call;
  if (legs.some((leg) => hasLostBox(scene, leg))) return draft.log({ type: 'cancelled', match });

  const pressed = legs
    .flatMap(({ matchId, seats }) => seats.filter((_, n) => scene.sightingOf(matchId).report?.ready?.includes(n)))
    .map(({ entrant }) => entrant);
  const missing = awaited.filter((entrant) => !pressed.includes(entrant));
  for (const entrant of awaited) if (pressed.includes(entrant)) draft.log({ type: 'arrived', match, entrant });
  if (missing.length > 0 && msToForfeit(draft.contest, scene, call) <= 0) return draft.log({ type: 'missed', match });
  if (missing.length === awaited.length) return;

  for (const { matchId, seats: own } of legs) {
    const seating = scene.seatings.find(({ id }) => id === matchId);
    const seats = seating?.seats.map((seat, n) => ({ ...seat, isHere: !missing.includes(own[n]?.entrant ?? 0) }));
    if (seating && seats) draft.seatings.set(matchId, { ...seating, seats, isHeld: missing.length > 0 });
  }
}

function hasLostBox(scene: Scene, { matchId, seats }: Leg): boolean {
  const seating = scene.seatings.find(({ id }) => id === matchId);
  const { awayMs, report } = scene.sightingOf(matchId);
  const isRemoved = seats.some(({ box }) => !scene.boxes.some(({ id }) => id === box));
  const hasLeft = !seating || seating.seats.some(({ state }) => state === 'left');
  return isRemoved || hasLeft || awayMs >= MOVE_AFTER_MS || report?.phase === 'over';
}
