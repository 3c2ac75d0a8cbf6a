import type { ContestMatch, ContestPairing } from '@arcade/protocol/http/contests';
import { roundOf } from '../formats/bracket';
import { Knockout, type Pairing } from '../formats/knockout';
import { formatOf, hasBegun } from '../formats/progress';
import { nameOf, type StoredContest } from '../storage/stored-contest';

export function matchesOf(contest: StoredContest): ContestMatch[] {
  return (formatOf(contest.progress)?.pastMatches() ?? []).map(({ entrants, winner, results, ...rest }) => {
    const matchIds = results.map((result) => result?.matchId ?? null);
    const wasPlayed = rest.how === 'played' || rest.how === 'draw' || rest.how === 'corrected';
    return {
      players: entrants.map((entrant) => nameOf(contest, entrant)),
      winner: winner === null ? null : nameOf(contest, winner),
      matchId: (wasPlayed && (matchIds[entrants.indexOf(winner ?? 0)] ?? matchIds.find(Boolean))) || undefined,
      ...rest,
      scores: results.map((result) => result?.score ?? null),
      matchIds,
    };
  });
}

export function bracketOf(contest: StoredContest): ContestPairing[][] {
  const { play, calls, phase } = contest.progress;
  const knockout = formatOf(contest.progress);
  if (play?.format !== 'knockout' || !(knockout instanceof Knockout)) return [];
  const seeds = new Map(play.places.map(({ entrant, seed }) => [entrant, seed]));
  const stateOf = ({ number, decision }: Pairing): ContestPairing['state'] => {
    const call = calls.find(({ match }) => match === number);
    if (call) return hasBegun(call) ? 'playing' : 'called';
    return decision ? 'decided' : phase === 'open' && knockout.entrantsOf(number).length === 2 ? 'queued' : 'pending';
  };

  const rounds: ContestPairing[][] = [];
  for (const pairing of play.pairings) {
    const { number, decision, results } = pairing;
    const sides = knockout.sidesOf(number);
    (rounds[roundOf(play.places.length, number) - 1] ??= []).push({
      number,
      sides: sides.map((side) =>
        side
          ? { player: nameOf(contest, side), seed: seeds.get(side) ?? 0, score: results[side]?.score ?? null }
          : null,
      ),
      state: stateOf(pairing),
      winner: decision?.winner ? sides.indexOf(decision.winner) : null,
      how: decision?.how ?? null,
    });
  }
  return rounds;
}
