import { IntlMessageFormat } from 'intl-messageformat';
import messages from '../../languages/en.json';
import { outcomeText } from './outcome';

const t = (id, values) => new IntlMessageFormat(messages[id], 'en').format(values);

test.each([
  ['one person', { scores: [4] }, [undefined]],
  ['one person who left', { scores: [4], reason: 'left' }, ['The match was cut short.']],
  ['a best-of-three won with fewer points', { scores: [-7, 7], places: [1, 2] }, ['Won.', 'Lost.']],
  ['equal scores', { scores: [0, 0] }, ['A draw.', 'A draw.']],
  [
    'a forfeit',
    { scores: [-1, 1], reason: 'left', seat: 0 },
    ['Lost by leaving the match, which always scores below zero.', 'Won, because the other player left.'],
  ],
  [
    'two who were stopped',
    { scores: [2, -2], reason: 'stopped' },
    ['Ahead when the match was cut short.', 'Behind when the match was cut short.'],
  ],
  [
    'three, of whom the best left',
    { scores: [9, 2, 5], left: [0] },
    ['Place 3 of 3.', 'Place 2 of 3.', 'Place 1 of 3.'],
  ],
])('the outcomes of %s go by place', (_, given, outcomes) => {
  const end = { reason: 'finished', ...given };
  expect(end.scores.map((_, seat) => outcomeText(t, { end }, seat))).toEqual(outcomes);
});
