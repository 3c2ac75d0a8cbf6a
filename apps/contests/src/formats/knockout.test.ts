import { Evening } from '../testing/evening';
import { bracketOf } from '../views/matches';
import { Knockout, newKnockout } from './knockout';
import { formatOf, takesEntrant } from './progress';

const knockout = (plan) => new Evening({ format: 'knockout', isVersus: true, entrants: 4, boxes: 4, ...plan });
const ranking = ({ standings }) => standings.map(({ rank, player }) => `${rank} ${player}`);
const pairs = ({ wanted }) => wanted.map((call) => call.replace(/@\S+/g, ''));

test('any number from 2 to 256 gives byes to the top seeds alone, and the first two meet only in the final', () => {
  for (let count = 2; count <= 256; count++) {
    const entrants = Array.from({ length: count }, (_, n) => n + 1);
    const state = newKnockout(entrants, true);
    const format = new Knockout(state, { withdrawn: [], isClosed: false, called: [] });
    format.settle();
    const byes = format.pastMatches().map(({ winner }) => winner);
    expect(byes.sort((a, b) => a - b)).toEqual(entrants.slice(0, state.places.length - count));

    const played = [];
    for (let turns; (turns = format.turns()).length > 0; format.settle()) {
      for (const { match, entrants: two } of turns)
        format.takeResults(match, new Map(two.map((seed) => [seed, { score: 0, place: seed, matchId: 'm' }])));
      played.push(...turns);
    }
    expect([count, played.length, played.at(-1).entrants]).toEqual([count, count - 1, [1, 2]]);
  }
});

test('it ranks by the round reached', () => {
  const evening = knockout({ entrants: 5 });
  expect(pairs(evening)).toEqual(['P4 P5', 'P2 P3']);
  evening.play({ 4: 0, 5: 1, 2: 1, 3: 0 }).play({ 1: 0, 5: 1 }).play({ 5: 0, 2: 1 });
  expect([evening.state, ranking(evening)]).toEqual(['finished', ['1 P2', '2 P5', '3 P1', '3 P3', '5 P4']]);
  expect(bracketOf(evening.contest).map(({ length }) => length)).toEqual([4, 2, 1]);
});

test.each([true, false])('a draw is played again, with another seed (versus: %s)', (isVersus) => {
  const evening = knockout({ entrants: 2, isVersus });
  const seeds = () => [...new Set([...evening.seatings.values()].flatMap(({ isHeld, seed }) => (isHeld ? seed : [])))];
  const first = seeds();
  expect(evening.play({ 1: 4, 2: 4 }).matches).toMatchObject([{ how: 'draw', winner: null }]);
  expect(new Set([...first, ...seeds()]).size).toBe(2);
  expect(ranking(evening.play({ 1: 3, 2: 5 }))).toEqual(['1 P2', '2 P1']);
});

test('a match to which both come, and which neither plays, is a draw', () => {
  const evening = knockout({ entrants: 2 }).press(1, 2);
  const results = [1, 2].map(() => ({ score: null, place: 1 }));
  evening.log({ type: 'ended', matchId: evening.calls[0].legs[0].matchId, results, isCutShort: false });
  expect([evening.matches, pairs(evening.wait(2000))]).toMatchObject([
    [{ how: 'draw', matchId: undefined }],
    ['P1 P2'],
  ]);
});

test('two who play alone begin together, and with one box they take turns at the same seed', () => {
  const together = knockout({ entrants: 2, isVersus: false }).press(1);
  const held = () => [...together.seatings.values()].map(({ isHeld }) => isHeld);
  expect([held(), together.press(2) && held()]).toEqual([
    [true, true],
    [false, false],
  ]);

  const inTurn = knockout({ entrants: 2, isVersus: false, boxes: 1 });
  const [{ seed }] = inTurn.calls;
  expect([inTurn.play({ 1: 2 }).wanted, inTurn.calls[0].seed]).toEqual([['P2@box-1'], seed]);
  expect(inTurn.play({ 2: 1 }).matches).toMatchObject([{ winner: 'P1', scores: [2, 1] }]);
});

test('a no-show forfeits, and if neither comes the next has a bye', () => {
  const evening = knockout().press(4).wait(62_000);
  expect(evening.matches.map(({ how, winner, matchId }) => [how, winner, matchId])).toEqual([
    ['no-show', 'P4', undefined],
    ['no-show', null, undefined],
    ['bye', 'P4', undefined],
  ]);
  expect([evening.state, ranking(evening)]).toEqual(['finished', ['1 P4', '2 P1', '2 P2', '2 P3']]);
});

test('nobody is a no-show for an outage, or for a box that is offline', () => {
  const evening = knockout({ entrants: 2, boxes: 3 }).wait(50_000);
  evening.isHeard = false;
  evening.wait(600_000).isHeard = true;
  evening.offline.add('box-1');
  expect(evening.wait(4000).wanted).toEqual(['P1@box-1 P2@box-2']);
  expect([evening.wait(55_000).wanted, evening.matches]).toEqual([['P1@box-2 P2@box-3'], []]);
});

test('a box that is being played is waited for, and whichever comes free first has the call', () => {
  const evening = knockout({ entrants: 2, boxes: 0 });
  const boxes = ['a', 'b', 'c'];
  for (const box of boxes) evening.busy.add(box);
  evening.change((draft) => draft.set({ settings: { ...draft.contest.settings, boxes } })).wait(120_000);
  for (const box of ['c', 'b']) {
    expect(evening.wanted).toEqual([]);
    evening.busy.delete(box);
    evening.wait(1000);
  }
  expect([evening.wanted, evening.seatings.size]).toEqual([['P1@b P2@c'], 1]);
});

test('a correction undoes what rested on the result, and nothing else', () => {
  const evening = knockout({ entrants: 8, boxes: 8 });
  evening.play({ 1: 1, 8: 0, 4: 1, 5: 0, 2: 1, 7: 0, 3: 1, 6: 0 }).play({ 1: 1, 4: 0, 2: 1, 3: 0 }).press(1, 2);
  expect(formatOf(evening.contest.progress).restingOn(1)).toEqual([5, 7]);
  expect(pairs(evening.log({ type: 'amended', match: 1, winner: 1 }))).toEqual(['P1 P2']);
  expect(pairs(evening.log({ type: 'amended', match: 1, winner: 8 }).wait(1000))).toEqual(['P8 P4']);
  expect(evening.matches.map(({ number }) => number)).toEqual([1, 2, 3, 4, 6]);
});

test('a latecomer takes the bye of the lowest seed who has not been called', () => {
  const evening = knockout({ entrants: 5 }).enter().wait(2000);
  expect(bracketOf(evening.contest)[0][0].sides).toMatchObject([{ player: 'P1' }, { player: 'P6', seed: 8 }]);
  expect(takesEntrant(evening.contest.progress)).toBe(false);
});

test('it keeps a box for whoever awaits an opponent, and gives back the others', () => {
  const evening = knockout().play({ 1: 1, 4: 0 }).wait(10_000);
  const held = [...evening.seatings.values()].map(({ isLobby, seats }) => [isLobby, seats.length]);
  expect(held).toEqual([
    [undefined, 2],
    [true, 1],
  ]);
});

test('a match whose boxes have both restarted is played again, whoever was ahead', () => {
  const evening = knockout({ entrants: 2 }).press(1, 2).score({ 1: 5, 2: 0 }, 'left').wait(2000);
  expect([evening.matches, pairs(evening)]).toEqual([[], ['P1 P2']]);
});
