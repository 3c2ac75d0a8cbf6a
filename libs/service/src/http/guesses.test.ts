import { Guesses } from './guesses';

const HOUR_MS = 3_600_000;

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test.each([-HOUR_MS, HOUR_MS])('a bar lasts its minute when the date is moved by %i ms', (stepMs) => {
  const guesses = new Guesses(2);
  guesses.failed('desk');
  guesses.failed('desk');
  jest.setSystemTime(Date.now() + stepMs);
  jest.advanceTimersByTime(59_000);
  expect([guesses.isBarred('desk'), guesses.isBarred('hall')]).toEqual([true, false]);
  jest.advanceTimersByTime(1000);
  expect(guesses.isBarred('desk')).toBe(false);

  guesses.failed('desk');
  expect(guesses.isBarred('desk')).toBe(false);
  guesses.failed('desk');
  expect(guesses.isBarred('desk')).toBe(true);
});

test('only so many addresses are remembered, and the oldest makes way', () => {
  const guesses = new Guesses(1);
  for (let address = 0; address <= 100_000; address++) guesses.failed(String(address));
  expect(['0', '1', '100000'].map((address) => guesses.isBarred(address))).toEqual([false, true, true]);
});
