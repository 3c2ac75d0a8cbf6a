import { outcomeOf } from './outcome';

test.each([
  ['one person', { scores: [4] }, [undefined]],
  ['a best-of-three won with fewer points', { scores: [-7, 7], places: [1, 2] }, ['Won', 'Lost']],
  ['equal scores', { scores: [0, 0] }, ['A draw', 'A draw']],
  ['three, of whom the best left', { scores: [9, 2, 5], left: [0] }, ['Place 3 of 3', 'Place 2 of 3', 'Place 1 of 3']],
])('the outcomes of %s go by place', (_, end, outcomes) => {
  expect(end.scores.map((_, seat) => outcomeOf({ end }, seat))).toEqual(outcomes);
});
