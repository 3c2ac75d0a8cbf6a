import { GuestResults } from './guest-results';

test('a guest waits until the oldest of its last 30 results is a minute old, and a real box never does', () => {
  const results = new GuestResults();
  const play = (id, source, count) => {
    for (let second = 1; second <= count; second++) results.count({ id, source }, second * 1000);
    return Math.max(0, results.mayPlayAt(id));
  };
  expect([play('a', 'browser', 29), play('b', 'browser', 30), play('c', 'box', 50)]).toEqual([0, 61_000, 0]);
});
