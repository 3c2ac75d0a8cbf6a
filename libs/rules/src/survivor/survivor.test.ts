import { play } from '@arcade/engine/testing';
import { survivor } from './survivor';

function until(box, phase) {
  while (box.state.phase !== phase) box.wait(box.state.wakeAt - box.match.now);
  return box;
}
const other = (colour) => (colour === 'blue' ? 'yellow' : 'blue');

/** These seats repeat the next level, and those slip on its last colour. The rest do nothing. */
function level(box, right, slipping = []) {
  const sequence = until(box, 'show').at(right[0] ?? slipping[0] ?? 0).shown;
  until(box, 'turn');
  for (const seat of right) box.at(seat).tap(...sequence);
  for (const seat of slipping) box.at(seat).tap(...sequence.slice(0, -1), other(sequence.at(-1)));
  until(box, 'verdict');
  return sequence;
}

test('everyone gets the same sequence, one longer each level, and the stage shows it too', () => {
  const box = play(survivor, { seats: 3, colours: 4 });
  const [first, second] = [level(box, [0, 1, 2]), level(box, [0, 1, 2])];
  expect([first.length, second.length, second[0]]).toEqual([1, 2, first[0]]);
  until(box, 'show').tap('blue');
  expect([box.at(2).shown, box.stage.lights.steps.flatMap(([lit]) => lit)]).toEqual([box.shown, box.shown]);
  expect(box.match.inputs).toHaveLength(9);
});

test('a mistake or a time-out puts a seat out, those who go together share a place, and the last one in wins', () => {
  const box = play(survivor, { seats: 5 });
  level(box, [0, 1, 2, 3]);
  expect([box.at(4).lcd, box.stage.title]).toEqual([['You are out', 'Score 0'], '4 still in']);
  level(box, [0, 1, 4], [2]);
  expect(box.scores).toBeUndefined();
  level(box, [1], [0]);
  expect([box.scores, box.places, box.at(1).lcd]).toEqual([
    [2, 3, 1, 1, 0],
    [2, 1, 3, 3, 5],
    ['Level 3', 'You win!'],
  ]);
});

test('if the last ones all go out together, they share the first place', () => {
  const box = play(survivor, { seats: 3 });
  level(box, [0, 2]);
  level(box, [], [0, 2]);
  expect(box.places).toEqual([1, 3, 1]);
});

test('a turn lasts 4 s and a second a colour, or until everyone is through', () => {
  const box = until(play(survivor, { seats: 2 }), 'turn');
  const [colour] = box.state.sequence;
  expect(box.tap(colour).wait(4999).state.phase).toBe('turn');
  expect(box.wait(1).scores).toEqual([1, 0]);
  const quick = until(play(survivor, { seats: 2 }), 'turn');
  expect(quick.tap(colour).at(1).tap(colour).wait(500).state.phase).toBe('verdict');
});

test('one who plays alone goes on until they slip, or to level 30', () => {
  const box = play(survivor);
  for (let count = 0; count < 29; count++) level(box, [0]);
  expect(box.scores).toBeUndefined();
  level(box, [0]);
  expect(box.scores).toEqual([30]);
});
