import { isOpen } from './opening-hours';

const inParis = (hours, time) => isOpen(hours, 'Europe/Paris', Date.parse(time));

test('a site is open from its opening minute until its closing one, on its days', () => {
  const hours = [{ days: ['tue'], from: '09:00', to: '17:30' }];
  const times = ['06T08:59', '06T09:00', '06T17:29', '06T17:30', '07T12:00'];
  expect(times.map((time) => inParis(hours, `2026-01-${time}+01:00`))).toEqual([false, true, true, false, false]);
});

test('hours follow the wall clock across a clock change', () => {
  const hours = [{ days: ['sat', 'sun'], from: '09:00', to: '17:00' }];
  expect(inParis(hours, '2026-03-28T07:30Z')).toBe(false);
  expect(inParis(hours, '2026-03-29T07:30Z')).toBe(true);
});

test("Sunday's late opening runs into Monday", () => {
  const hours = [{ days: ['sun'], from: '20:00', to: '02:00' }];
  const times = ['04T01:00', '04T23:00', '05T01:59', '05T02:00'];
  expect(times.map((time) => inParis(hours, `2026-01-${time}+01:00`))).toEqual([false, true, true, false]);
});

test('no hours is always open, and an empty list never', () => {
  expect([null, []].map((hours) => inParis(hours, '2026-01-06T12:00Z'))).toEqual([true, false]);
});
