import { periodsAt } from './periods';

const iso = (ms) => new Date(ms).toISOString().slice(0, 16);

test.each([
  ['a 23-hour day', 'Europe/Paris', '2026-03-29T12:00Z', '2026-03-28T23:00', '2026-03-29T22:00'],
  ['a 25-hour day', 'Europe/Paris', '2026-10-25T22:30Z', '2026-10-24T22:00', '2026-10-25T23:00'],
  ['a day with no midnight', 'America/Santiago', '2026-09-06T15:00Z', '2026-09-06T04:00', '2026-09-07T03:00'],
  ['a day with two midnights', 'America/Havana', '2026-11-01T15:00Z', '2026-11-01T04:00', '2026-11-02T05:00'],
  ['a day ahead of UTC', 'Asia/Kathmandu', '2026-06-01T18:15Z', '2026-06-01T18:15', '2026-06-02T18:15'],
])('%s begins and ends by the local clock', (_, zone, now, begins, ends) => {
  const { since, until } = periodsAt(Date.parse(now), zone).day;
  expect([iso(since), iso(until)]).toEqual([begins, ends]);
});

test('a week begins on Monday and a month on the first, in the offset of that day', () => {
  const { week, month, all } = periodsAt(Date.parse('2026-03-08T20:00Z'), 'America/New_York');
  expect([iso(week.since), iso(month.since), all.since]).toEqual(['2026-03-02T05:00', '2026-03-01T05:00', 0]);
  expect([iso(week.until), iso(month.until)]).toEqual(['2026-03-09T04:00', '2026-04-01T04:00']);
});
