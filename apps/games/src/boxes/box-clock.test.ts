import { CLOCK_MODULUS } from '@arcade/protocol';
import fc from 'fast-check';
import { CREDIT_MS, measuredClock } from '../testing/measured-clock';
import { BoxClock } from './box-clock';

const FIRST_SYNCS = [-450, -300, -150];

/** A box whose clock reads `read(time)`, and a link that takes so long each way. */
function linkTo(read, maxLagMs = CREDIT_MS) {
  const clock = new BoxClock(maxLagMs);
  const reading = (time) => ((Math.floor(read(time)) % CLOCK_MODULUS) + CLOCK_MODULUS) % CLOCK_MODULUS;
  return {
    clock,
    sync: (sentAt, downMs, upMs = downMs) =>
      clock.answer(clock.ask(sentAt), reading(sentAt + downMs), sentAt + downMs + upMs),
    /** How far from the time that its player was seeing a press counts. */
    errorOf: (seenAt, downMs, upMs = downMs) => clock.madeAt(reading(seenAt + downMs), seenAt + downMs + upMs) - seenAt,
  };
}

test('a press counts at the time that its player was seeing, going by the sync that came soonest', () => {
  const { sync, errorOf } = linkTo((time) => time + 5000);
  expect([sync(0, 90, 10), sync(150, 40, 160), sync(300, 70, 5)]).toEqual([100, 200, 75]);
  expect(errorOf(1000, 40, 200)).toBe(3);
});

test('a press counts when it comes if it has no stamp, if no sync is answered yet, or if the credit is off', () => {
  const [unmeasured, measured, off] = [linkTo((time) => time), linkTo((time) => time), linkTo((time) => time, 0)];
  for (const { sync } of [measured, off]) for (const sentAt of FIRST_SYNCS) sync(sentAt, 50);
  expect([unmeasured.errorOf(1000, 50), measured.clock.madeAt(undefined, 1100), off.errorOf(1000, 50)]).toEqual([
    100, 1100, 100,
  ]);
});

test('a first sync that was held up dates no press before the picture that it answers, after any hello', () => {
  const { clock, sync, errorOf } = linkTo((time) => time);
  for (const helloAt of [0, 10_000]) {
    clock.forget();
    const errors = [80, 40, 10].map((downMs, n) => {
      sync(helloAt + n * 150, downMs, 10);
      return errorOf(helloAt + n * 150 + 100, 10);
    });
    expect(errors).toEqual([20, 20, 3]);
  }
});

test('an answer that nobody asked for, or that comes twice, is no measure', () => {
  const clock = new BoxClock(CREDIT_MS);
  const n = clock.ask(0);
  expect([clock.answer(n + 1, 0, 10), clock.answer(n, 0, 20), clock.answer(n, 0, 30)]).toEqual([
    undefined,
    20,
    undefined,
  ]);
});

test('the wait follows the link: none for a quick box, and never more than the credit', () => {
  const waitAfter = (...oneWayMs) => {
    const { clock, sync } = linkTo((time) => time);
    for (const sentAt of FIRST_SYNCS) sync(sentAt, oneWayMs[0]);
    oneWayMs.forEach((ms, n) => sync(n * 5000, ms));
    return clock.expectedBy(100_000) - 100_000;
  };
  expect([waitAfter(1), waitAfter(50), waitAfter(50, 1), waitAfter(500), waitAfter(50, 1, 1, 1, 1, 1, 1)]).toEqual([
    0, 125, 125, 300, 0,
  ]);
});

test('a clock that drifts, wraps or has restarted is followed to within 25 ms', () => {
  const drift = fc.integer({ min: -200, max: 200 }).map((ppm) => 1 + ppm / 1e6);
  const start = fc.oneof(
    fc.nat(CLOCK_MODULUS),
    fc.nat(120_000).map((ms) => CLOCK_MODULUS - ms),
  );
  const property = fc.property(
    drift,
    start,
    start,
    fc.nat(24),
    fc.nat(120),
    (rate, first, second, restartsAt, oneWayMs) => {
      // A jump that is smaller than the round trip cannot be told from a delay.
      fc.pre(Math.abs(first - second) > 1000 && Math.abs(first - second) < CLOCK_MODULUS - 1000);
      const { sync, errorOf } = linkTo((time) => time * rate + (time < restartsAt * 5000 ? first : second));
      for (const sentAt of FIRST_SYNCS) sync(sentAt, oneWayMs);
      for (let n = 0; n < 24; n++) {
        sync(n * 5000, oneWayMs);
        expect(Math.abs(errorOf(n * 5000 + 4000, oneWayMs))).toBeLessThanOrEqual(25);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 100 });
});

test('whatever a clock says, an input counts within the credit, never in the future, and never before the last', () => {
  const lie = fc.oneof(
    fc.integer({ min: -2000, max: 2000 }),
    fc.integer(),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
  );
  const events = fc.array(fc.tuple(fc.constantFrom('ask', 'answer', 'input', 'input'), fc.nat(400), lie), {
    size: 'medium',
  });
  const property = fc.property(events, (script) => {
    const clock = measuredClock(100);
    let [now, n, last] = [0, 0, -Infinity];
    for (const [event, waitMs, offset] of script) {
      now += waitMs;
      if (event === 'ask') n = clock.ask(now);
      if (event === 'answer') clock.answer(n, now + offset, now);
      if (event !== 'input') continue;
      const madeAt = clock.madeAt(now + offset, now);
      expect([madeAt >= Math.max(now - CREDIT_MS, last), madeAt <= now, Number.isInteger(madeAt)]).toEqual([
        true,
        true,
        true,
      ]);
      expect(now - clock.earliestExpected(now)).toBeLessThanOrEqual(CREDIT_MS);
      last = madeAt;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
