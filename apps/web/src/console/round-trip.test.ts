import { roundTripOf } from './round-trip';

test.each([
  [{ roundTripMs: 41.6, maxLagMs: 300 }, '42 ms', 'credited', /count when they were made/],
  [
    { roundTripMs: 420, maxLagMs: 300 },
    '420 ms',
    'partly credited',
    /makes up for 300 ms, so presses count 120 ms late/,
  ],
  [{ roundTripMs: 42, maxLagMs: 0 }, '42 ms', 'not credited', /--max-lag-ms 0/],
  [null, 'Ping 14 ms', 'not credited', /Update its firmware/],
])('a box whose link is %j shows "%s, %s"', (link, time, credit, explanation) => {
  const words = roundTripOf({ link, health: { rttMs: 14 } });
  expect(words).toMatchObject({ time, credit, explanation: expect.stringMatching(explanation) });
});
