import { lagOf } from './network';

test('a slow network delays each message, and one with less jitter does not overtake', async () => {
  jest.useFakeTimers({ now: 0 });
  const jitters = [50, 0, 0];
  const lag = lagOf({ delayMs: 100, jitterMs: 50 }, () => jitters.shift());
  const arrivals = [];
  for (const [name, direction] of [
    ['first', 'up'],
    ['second', 'up'],
    ['answer', 'down'],
  ]) {
    lag(() => arrivals.push(`${name} at ${Date.now()}`), direction);
  }
  await jest.runAllTimersAsync();
  expect(arrivals).toEqual(['answer at 100', 'first at 150', 'second at 150']);
});
