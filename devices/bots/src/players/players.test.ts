import { games, pong, reflex, senso, simon, snake, survivor } from '@arcade/rules';
import { rehearse } from '../testing/rehearse';

const scoresOf = ({ recordings }) => recordings.map(({ end }) => end.scores[0]);

test.each(games)('a bot plays $id match after match, and sees no result that was not recorded', (game) => {
  const rehearsal = rehearse(game, { minutes: 7, skill: 0.3, roundTripsMs: [60] });
  expect(rehearsal.seen.length).toBeGreaterThan(1);
  const recorded = scoresOf(rehearsal);
  expect(Math.max(...recorded.map(Math.abs))).toBeGreaterThan(1);
  for (const score of rehearsal.seen) {
    const index = recorded.findIndex((each) => each === (score ?? each));
    expect(index).not.toBe(-1);
    recorded.splice(0, index + 1);
  }
});

test('a bot counts a match of Snake in whichever row it ends', () => {
  const rehearsal = rehearse(snake, { minutes: 20, skill: 0 });
  const scored = (scores) => scores.filter((score) => score > 0);
  expect(scored(rehearsal.seen).length).toBeGreaterThan(15);
  expect(scored(rehearsal.seen)).toEqual(scored(scoresOf(rehearsal)));
});

test('a bot that never slips wins Simon and Senso, from the lights alone', () => {
  expect(scoresOf(rehearse(simon, { minutes: 3, skill: 1 }))).toEqual([10]);
  expect(scoresOf(rehearse(senso, { minutes: 15, skill: 1 }))).toEqual([100]);
});

test("Pong's rival can beat a clumsy bot, and loses to a good one", () => {
  expect(Math.min(...scoresOf(rehearse(pong, { minutes: 6, skill: 0, roundTripsMs: [150] })))).toBeLessThan(0);
  expect(scoresOf(rehearse(pong, { minutes: 4, skill: 0.9, roundTripsMs: [80] }))[0]).toBeGreaterThan(0);
});

test('a bot scores in classic Pong, and in the end walks away from it', () => {
  expect(scoresOf(rehearse(pong, { minutes: 8, skill: 0.6, options: { rules: 'classic' } }))[0]).toBeGreaterThan(5);
});

test('on a slow link, a bot gets further in Snake if its turns count when they were made', () => {
  const bestWith = (maxLagMs) =>
    Math.max(...scoresOf(rehearse(snake, { minutes: 2, skill: 1, roundTripsMs: [250], maxLagMs })));
  expect(bestWith(0)).toBeLessThan(5);
  expect(bestWith(300)).toBeGreaterThan(8);
});

test('bots play Reflex and Survivor together, from the lights alone', () => {
  const matchesOf = (game) =>
    rehearse(game, { minutes: 5, skill: 0.6, roundTripsMs: [0, 100, 200], maxLagMs: 300 }).recordings;
  const [quick] = matchesOf(reflex);
  expect(quick.end.scores.filter((score) => score > 2000 && score < 4200)).toHaveLength(3);
  expect(Math.max(...matchesOf(survivor).flatMap(({ end }) => end.scores))).toBeGreaterThan(2);
});
