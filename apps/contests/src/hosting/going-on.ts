import { problem } from '@arcade/protocol/http/problem';
import { Refusal } from '@arcade/service/http/refusal';
import type { StoredContest } from '../storage/stored-contest';

/** More play would call the knockout's players and boxes away, and could no longer change who is in it. */
export function checkMayGoOn({ follower }: StoredContest): void {
  if (follower?.state !== 'running') return;
  throw new Refusal(
    409,
    `The knockout "${follower.id}" has started from this contest, so no more of it can be played meanwhile.`,
    problem('contest.knockout-running'),
  );
}
