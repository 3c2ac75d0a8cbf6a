import { Settings } from '@arcade/service';
import { fleetSettings } from '../settings';
import { whoMakesWay } from './admission';

const DEFAULTS = new Settings({}, {}).read(fleetSettings);

const crowd = (count, address, state = 'active') =>
  Array.from({ length: count }, (_, n) => ({ id: `${address}-${state}-${n}`, address, state, usedAt: n }));

/** How many boxes an address gets by asking until it is refused. */
function grab(guests, address, limits = DEFAULTS) {
  for (let count = 0; ; count++) {
    try {
      const leaving = whoMakesWay(guests, address, limits);
      guests = [...guests.filter(({ id }) => id !== leaving), ...crowd(1, address)];
    } catch {
      return count;
    }
  }
}

test('one address gets half of an empty arcade, and its share of a busy one', () => {
  expect(grab([], 'school')).toBe(100);
  expect(grab(crowd(100, 'other'), 'school')).toBe(75);
  expect(grab(crowd(180, 'other'), 'school')).toBe(20);
});

test("others' idle guests count as room", () => {
  expect(grab([...crowd(100, 'one', 'gone'), ...crowd(100, 'other', 'idle')], 'school')).toBe(100);
});

test('an address that has its fill gets a box only in place of an idle one of its own', () => {
  const guests = [...crowd(10, 'other', 'gone'), ...crowd(98, 'school'), ...crowd(2, 'school', 'idle')];
  expect(whoMakesWay(guests, 'school', DEFAULTS)).toBe('school-idle-0');
  expect(grab(guests, 'school')).toBe(2);
});

test('the operator has no share, and a small arcade is all to be had from one address', () => {
  expect(grab([], undefined)).toBe(200);
  for (const maxGuests of [1, 2, 30]) expect(grab([], 'school', { ...DEFAULTS, maxGuests })).toBe(maxGuests);
});
