import { RoundTrips } from './round-trips';

let link, now, maxLagMs;
beforeEach(() => ([link, now, maxLagMs] = [new RoundTrips(), 0, 300]));

const times = (count, ms) => Array(count).fill(ms);
function measure(roundTrips, everyMs = 5250) {
  for (const roundTripMs of roundTrips) link.measured({ roundTripMs, maxLagMs }, (now += everyMs));
}
const hello = (ms) => measure(times(6, ms), 150);
const ping = (pings) => pings.forEach((ms) => link.pinged(ms, (now += 10_000)));

test('a link slower than the credit is known within half a minute, and must be clearly better to be well', () => {
  hello(420);
  measure(times(4, 420));
  expect(now).toBeLessThan(30_000);
  expect(link.complaint.message).toMatch(
    /\(420 ms\) is slower than the 300 ms that the server credits.*Move it closer/,
  );
  measure(times(5, 280));
  expect([link.complaint, link.isWell]).toEqual([undefined, false]);
  measure(times(3, 230));
  expect(link.isWell).toBe(true);
});

test('a slow moment is no fault, however many measures fall in it', () => {
  hello(900);
  for (const ms of [20, 20, 20, 20, 20]) expect((measure([ms]), link.complaint)).toBeUndefined();
  now += 15_000;
  measure([15_000, 10_000, 5000], 0);
  expect(link.complaint).toBeUndefined();
});

test('a larger credit allows a slower link, whatever the box says of its own ping', () => {
  maxLagMs = 600;
  for (let turn = 0; turn < 10; turn++) {
    measure([450]);
    ping([450]);
  }
  expect([link.complaint, link.isWell]).toEqual([undefined, true]);
});

test('with the credit off, a link is judged like that of a box without a clock', () => {
  maxLagMs = 0;
  measure(times(5, 40));
  expect([link.complaint, link.isWell]).toEqual([undefined, true]);
  measure(times(3, 280));
  expect(link.complaint.message).toMatch(/^Its round trip is slow \(280 ms\)/);
});

test("a box's own ping counts until it gets a clock, and again if it loses it", () => {
  ping(times(6, 280));
  expect(link.complaint.message).toMatch(/slow \(280 ms\)/);
  measure(times(5, 280));
  expect(link.complaint).toBeUndefined();
  ping(times(8, 280));
  expect(link.complaint.message).toMatch(/slow \(280 ms\)/);
});
