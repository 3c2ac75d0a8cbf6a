// Gets boxes for those who are waiting, calls them there, and gives back the boxes that nobody is waiting for.
// A box is first asked for with a lobby, where it arrives when its own match is over. So a call is never kept waiting.
import { randomInt } from 'node:crypto';
import type { Seating } from '@arcade/service';
import { newContestSeatingId } from '@arcade/service/contests';
import type { Leg } from '../formats/events';
import type { Turn } from '../formats/format';
import { queueOf } from '../formats/progress';
import type { Draft } from '../storage/draft';
import type { StoredContest } from '../storage/stored-contest';
import type { Scene } from './venue';

/** The last player sees their score for this long, and their last presses are not taken for the next player's. */
export const CLOSING_MS = 1400;
/** The same, where nobody is waiting for the box. */
const LINGERING_MS = 6000;
const LEAST_ABANDON_AFTER_S = 120;

const isVersus = ({ progress: { play } }: StoredContest): boolean => play?.format === 'knockout' && play.isVersus;

export function makeCalls(draft: Draft, scene: Scene): void {
  const inCalls = new Set(draft.progress.calls.flatMap(({ legs }) => legs.map(({ matchId }) => matchId)));
  const spare = scene.seatings.filter(({ id }) => !inCalls.has(id));
  const endedAgo = ({ id }: Seating): number => scene.now - (scene.sightingOf(id).endedAt ?? -Infinity);
  const usable = new Set(scene.boxes.flatMap(({ id, hindrance }) => (hindrance ? [] : id)));
  const boxesIn = (seatings: Seating[], wanted: 'seated' | 'awaited'): string[] =>
    seatings.flatMap(({ seats }) =>
      seats.flatMap(({ box, state }) => (state === wanted && usable.has(box) ? box : [])),
    );
  const closing = spare.filter((seating) => endedAgo(seating) < CLOSING_MS);
  const free = boxesIn(spare, 'seated').filter((box) => !boxesIn(closing, 'seated').includes(box));

  const called = new Set<string>();
  let wanted = 0;
  for (const turn of turnsThatFit(draft.contest, scene)) {
    const boxes = turn.entrants.length <= free.length ? free.splice(0, turn.entrants.length) : undefined;
    if (boxes) call(draft, turn, boxes);
    else wanted += turn.entrants.length;
    for (const box of boxes ?? []) called.add(box);
  }

  const isWanted = (box: string): boolean =>
    wanted > 0 && scene.boxes.some(({ id, hindrance }) => id === box && (hindrance ?? 'busy') === 'busy');
  for (const seating of spare) {
    const boxes = seating.seats.flatMap(({ box, state }) => (state === 'left' ? [] : box));
    const isKept = seating.isLobby ? boxes.some(isWanted) : endedAgo(seating) < LINGERING_MS;
    if (isKept && !boxes.some((box) => called.has(box))) continue;
    draft.seatings.set(seating.id, undefined);
    for (const box of boxes) if (free.includes(box) && isWanted(box)) reserve(draft, box, 'seated');
  }

  const coming = free.length + boxesIn(closing, 'seated').length + boxesIn(spare, 'awaited').length;
  const held = new Set(
    scene.seatings.flatMap(({ seats }) => seats.flatMap(({ box, state }) => (state === 'left' ? [] : box))),
  );
  const others = scene.boxes.filter(({ id }) => usable.has(id) && !held.has(id));
  others.sort((a, b) => Number(a.isPlaying) - Number(b.isPlaying));
  for (const { id } of others.slice(0, Math.max(wanted - coming, 0))) reserve(draft, id, 'awaited');
}

/** With one box, two who play alone take turns at it, and two who play each other wait for a second. */
function turnsThatFit(contest: StoredContest, { boxes }: Scene): Turn[] {
  const queue = queueOf(contest.progress);
  if (boxes.filter(({ isLost }) => !isLost).length > 1) return queue;
  return isVersus(contest) ? [] : queue.map((turn) => ({ ...turn, entrants: turn.entrants.slice(0, 1) }));
}

function call(draft: Draft, { match, entrants }: Turn, boxes: string[]): void {
  const { contest } = draft;
  // A call that was made a moment ago may have fixed it.
  const seed = queueOf(draft.progress).find((turn) => turn.match === match)?.seed ?? randomInt(2 ** 32);
  const seats = entrants.map((entrant, n) => ({ entrant, box: boxes[n] ?? '' }));
  const legs = (isVersus(contest) ? [seats] : seats.map((seat) => [seat])).map((own): Leg => ({
    matchId: newContestSeatingId(contest.id),
    seats: own,
  }));
  draft.log({ type: 'called', match, seed, legs });
  for (const { matchId, seats: own } of legs)
    draft.seatings.set(matchId, {
      ...{ ...termsOf(contest), id: matchId, matchId, seed, waitsForPress: true, isHeld: true },
      seats: own.map(({ entrant, box }) => ({
        box,
        player: contest.players[entrant - 1] ?? undefined,
        state: 'seated',
      })),
    });
}

function reserve(draft: Draft, box: string, state: 'awaited' | 'seated'): void {
  const id = newContestSeatingId(draft.contest.id);
  draft.seatings.set(id, { ...termsOf(draft.contest), id, isLobby: true, seats: [{ box, state }] });
}

const termsOf = ({ id, settings: { game, options, noShowAfterS } }: StoredContest): Omit<Seating, 'id' | 'seats'> => ({
  ...{ game, options, askedBy: `contest:${id}` },
  abandonAfterS: Math.max(noShowAfterS, LEAST_ABANDON_AFTER_S),
});
