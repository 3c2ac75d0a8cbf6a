import { creditOf, roundTripMsOf } from './round-trip';

test.each([
  [{ roundTripMs: 41.6, maxLagMs: 300 }, 42, 'fully'],
  [{ roundTripMs: 300.4, maxLagMs: 300 }, 300, 'fully'],
  [{ roundTripMs: 420, maxLagMs: 300 }, 420, 'partly'],
  [{ roundTripMs: 42, maxLagMs: 0 }, 42, 'off'],
  [null, 14, 'clockless'],
])('a box whose link is %j shows %d ms, with the credit "%s"', (link, ms, credit) => {
  const box = { link, health: { rttMs: 14 } };
  expect([roundTripMsOf(box), creditOf(box)]).toEqual([ms, credit]);
});
