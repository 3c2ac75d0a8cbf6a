import { qualifiersOf } from '../entrants';
import { Evening } from '../testing/evening';

const bestScore = (plan) => new Evening({ format: 'best-score', entrants: 3, boxes: 1, ...plan });
const ranking = ({ standings }) => standings.map(({ rank, player, score, tries }) => [rank, player, score, tries]);

test('entrants take their tries in turn, and equal bests share a rank', () => {
  const evening = bestScore();
  for (const [entrant, score] of [
    [1, 5],
    [2, 7],
    [3, -1],
    [1, 7],
    [2, 0],
    [3, -4],
  ]) {
    expect(evening.wanted).toEqual([`P${entrant}@box-1`]);
    evening.play({ [entrant]: score });
  }
  expect(ranking(evening)).toEqual([
    [1, 'P1', 7, 2],
    [1, 'P2', 7, 2],
    [3, 'P3', -1, 2],
  ]);
  expect([evening.state, evening.wait(6000).seatings.size]).toEqual(['running', 0]);
});

test.each([
  [true, 2],
  [false, 4],
])('with sameSeed %s, two tries each for two have %d seeds', (sameSeed, count) => {
  const evening = bestScore({ entrants: 2, sameSeed });
  const seeds = [1, 2, 1, 2].map((entrant) => {
    const [{ seed }] = evening.restart().seatings.values();
    evening.play({ [entrant]: 1 });
    return seed;
  });
  expect([new Set(seeds).size, seeds[0] === seeds[1]]).toEqual([count, sameSeed]);
});

test('a match that began inside the window counts, and a call that was only waiting lapses', () => {
  const evening = bestScore({ boxes: 2, endsAt: new Date(10_000).toISOString() })
    .press(1)
    .wait(9000);
  evening.now = 10_000;
  expect([evening.press(2).wanted, evening.state]).toEqual([['P1@box-1'], 'running']);
  expect(ranking(evening.wait(100_000).score({ 1: 9 }))).toEqual([
    [1, 'P1', 9, 1],
    [2, 'P2', null, 0],
    [2, 'P3', null, 0],
  ]);
  expect(evening.state).toBe('finished');
});

test('a no-show loses that try, and goes to the back of the queue', () => {
  const evening = bestScore({ entrants: 2 }).wait(59_000);
  expect(evening.wanted).toEqual(['P1@box-1']);
  expect(evening.wait(2000).matches).toMatchObject([{ players: ['P1'], how: 'no-show', matchId: undefined }]);
  expect([evening.wanted, evening.play({ 2: 0 }).wanted]).toEqual([['P2@box-1'], ['P1@box-1']]);
});

test('a try whose box dies is played again on another, even after the window, and what it had scored stands', () => {
  const evening = bestScore({ entrants: 1, boxes: 2, endsAt: new Date(5000).toISOString() }).press(1);
  evening.offline.add('box-1');
  expect([evening.wait(29_000).wanted, evening.wait(4000).wanted]).toEqual([['P1@box-1'], ['P1@box-2']]);
  expect([ranking(evening.play({ 1: 0 })), evening.state]).toEqual([[[1, 'P1', 1, 1]], 'finished']);
});

test('a try that is to be played again comes first, and a corrected one needs no box', () => {
  const evening = bestScore().play({ 1: 50 }).log({ type: 'amended', match: 1 });
  expect(evening.play({ 2: 3 }).wanted).toEqual(['P1@box-1']);
  evening.play({ 1: 2 }).log({ type: 'amended', match: 2, score: null });
  expect(ranking(evening)).toEqual([
    [1, 'P1', 2, 1],
    [2, 'P2', null, 1],
    [2, 'P3', null, 0],
  ]);
});

test('all who tie for the last place qualify, and one who has left makes way', () => {
  const evening = bestScore({ entrants: 5, boxes: 5, tries: 1 }).play({ 1: 3, 2: 9, 3: 5, 4: 3 });
  expect([2, 3, 8].map((top) => qualifiersOf(evening.contest, top))).toEqual([
    [2, 3],
    [2, 3, 1, 4],
    [2, 3, 1, 4],
  ]);
  evening.log({ type: 'withdrawn', entrant: 2, isByHost: true });
  expect([qualifiersOf(evening.contest, 2), ranking(evening)[0]]).toEqual([
    [3, 1, 4],
    [1, 'P2', 9, 1],
  ]);
});
