import { PlayClock } from './play-clock';

test('the clock stands still while the process does, and tells of that once', () => {
  let real = 0.5;
  const clock = new PlayClock(() => real);
  real += 1000;
  expect([clock.now(), clock.takeGap()]).toEqual([1000, false]);
  real += 90_000;
  expect([clock.now(), clock.takeGap(), clock.takeGap()]).toEqual([1000, true, false]);
  real += 40;
  expect(clock.now()).toBe(1040);
});

test('a timer that fires a moment early brings the clock to its time, and the clock never goes back', () => {
  let real = 0;
  const clock = new PlayClock(() => real);
  clock.reach(500);
  expect(clock.now()).toBe(0);
  real = 499;
  clock.reach(500);
  expect([clock.now(), ((real = 501), clock.now())]).toEqual([500, 501]);
});
