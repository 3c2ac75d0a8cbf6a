import { EVERY_LED } from '@arcade/engine';
import { play } from '@arcade/engine/testing';
import { reflex } from './reflex';

const toSignal = (box) => box.wait(box.state.wakeAt - box.match.now);

test('the signal comes after 2 to 5 s, and nothing that is shown before it depends on when', () => {
  const matches = Array.from({ length: 200 }, (_, seed) => play(reflex, { seed, seats: 2 }).wait(1999));
  const waits = matches.map(({ state }) => state.wakeAt);
  expect([
    Math.min(...waits) >= 2000,
    Math.max(...waits) <= 5000,
    Math.max(...waits) - Math.min(...waits) > 2800,
  ]).toEqual([true, true, true]);
  expect(new Set(matches.map((box) => JSON.stringify([box.frame, box.pixels(0, 0, 128, 64), box.stage]))).size).toBe(1);
  const box = toSignal(matches[0]);
  expect([box.lcd[0], box.lit, box.hertz]).toEqual(['GO!', [EVERY_LED], 1319]);
});

test('a first press scores 1,000 less its reaction; one before the signal or in its first 100 ms scores nothing', () => {
  const box = play(reflex, { seats: 7, rounds: 1 });
  expect(box.at(0).tap('red').lcd[0]).toBe('Too early');
  toSignal(box).wait(99).at(1).tap('red');
  box.wait(1).at(2).tap('any other');
  box.wait(150).tap('red').at(3).tap('red').at(4).tap('red');
  box.wait(50).at(3).tap('red');
  box.wait(900).at(5).tap('red');
  box.wait(300);
  expect(box.scores).toEqual([0, 0, 900, 750, 750, 0, 0]);
  expect([0, 2, 3, 4, 5, 6].map((seat) => box.at(seat).lcd.join())).toEqual([
    'Too early,Place 5/7',
    '100 ms,Place 1/7',
    '250 ms,Place 2/7',
    '250 ms,Place 2/7',
    '1200 ms,Place 4/7',
    'No press,Place 5/7',
  ]);
  expect(box.stage).toMatchObject({ title: 'Fastest: 100\u00a0ms', standings: true });
});

test('the stage gives the signal only once somebody has reacted, so watching it gains nothing', () => {
  const box = play(reflex, { seats: 2 });
  const before = box.stage;
  expect(toSignal(box).wait(200).stage).toEqual(before);
  expect(box.tap('red').stage).toMatchObject({ title: 'GO!', seats: [{ mark: 'good', note: '200 ms' }, {}] });
});

test('five rounds add up, in French too', () => {
  const box = play(reflex, { language: 'fr' });
  for (let round = 1; round <= 5; round++) {
    expect([box.lcd, box.scores]).toEqual([['Attendez...', `Manche ${round}/5`], undefined]);
    toSignal(box).wait(200).tap('red').wait(1300);
    expect(box.lcd).toEqual(['200 ms', `Score ${800 * round}`]);
    box.wait(4000);
  }
  expect([box.scores, box.state.done]).toEqual([[4000], true]);
});
