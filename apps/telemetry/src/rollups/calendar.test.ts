import { Calendar } from './calendar';

const latest = (zone, count, step, now) =>
  new Calendar(zone).latest(count, step, Date.parse(now)).map((at) => new Date(at).toISOString().slice(5, 16));

test('the hour that the clocks repeat is two hours', () => {
  expect(latest('Europe/Paris', 3, 'hour', '2026-10-25T01:30Z')).toEqual(['10-24T23:00', '10-25T00:00', '10-25T01:00']);
});

test('a day is as long as the clocks make it', () => {
  expect(latest('Europe/Paris', 2, 'day', '2026-10-26T12:00Z')).toEqual(['10-24T22:00', '10-25T23:00']);
});

test('hours begin on the hour where the zone is off by a fraction of one', () => {
  expect(latest('Asia/Kathmandu', 2, 'hour', '2026-05-01T10:00Z')).toEqual(['05-01T08:15', '05-01T09:15']);
});
