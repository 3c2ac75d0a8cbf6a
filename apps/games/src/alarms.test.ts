import { Alarms } from './alarms';

beforeEach(() => jest.useFakeTimers());
afterEach(() => jest.useRealTimers());

test('sleepers share a timer for each millisecond, and it goes with the last of them', () => {
  const alarms = new Alarms();
  const woken = [];
  const [a, b, c, d] = [...'abcd'].map((name) => ({ wake: (due) => woken.push(name + due) }));
  for (const sleeper of [a, b, c]) alarms.set(sleeper, 110, 100);
  alarms.set(d, 120, 100);
  alarms.set(d, Infinity, 100);
  expect(jest.getTimerCount()).toBe(2);

  alarms.clear(b, 110);
  alarms.clear(d, 120);
  expect(jest.getTimerCount()).toBe(1);
  jest.advanceTimersByTime(9);
  expect(woken).toEqual([]);
  jest.advanceTimersByTime(100);
  expect(woken).toEqual(['a110', 'c110']);
});
