import { momentOf } from '@arcade/protocol';
import { Panel } from '@arcade/virtual';
import fc from 'fast-check';
import { Output } from './output';

const LEDS = ['a', 'b', 'c'];

/** Gives `show(frame, now)`, which returns what was sent for it, by kind. */
function boxWith(parts) {
  let sent;
  const output = new Output(parts, (kind, payload) => (sent[kind] = JSON.parse(payload)));
  return { output, show: (frame, now = 0, redoneFrom) => ((sent = {}), output.show(frame, now, 0, redoneFrom), sent) };
}
const beep = (since) => ({ sound: { since, steps: [[440, 50]] } });
const lights = (since, count, repeat) => ({
  leds: { show: { since, repeat, steps: Array.from({ length: count }, (_, n) => [[LEDS[n % 3]], 1000, 250]) } },
});

test('first everything is sent, then only what changes; the same beep again is a change', () => {
  const { show } = boxWith({ leds: LEDS, buzzer: true, lcd: [16, 2], echo: true });
  expect(show({})).toEqual({ echo: {}, led: { on: 0 }, buzzer: { steps: [] }, lcd: { lines: [] } });
  expect(show({ ...beep(10), leds: { on: ['a', 'c', 'missing'] } }, 10)).toEqual({
    led: { on: 5 },
    buzzer: { steps: [[440, 50]] },
  });
  expect(show({ ...beep(10), leds: { on: ['c', 'a'] } }, 70)).toEqual({});
  expect(show(beep(80), 80)).toEqual({ led: { on: 0 }, buzzer: { steps: [[440, 50]] } });
  expect(show({}, 500)).toEqual({});
});

test("a grid's LEDs come first in the mask", () => {
  expect(boxWith({ grid: [5, 5], leds: ['green', 'red'] }).show({ leds: { on: [0, 24, 'red'] } })).toEqual({
    led: { on: 1 + 2 ** 24 + 2 ** 26 },
  });
});

test('after a hello comes the rest of a running show, but a slightly late show comes whole', () => {
  const stepsAt = (now) => boxWith({ leds: LEDS }).show(lights(0, 2), now).led.steps;
  expect(stepsAt(20)).toEqual([
    [1, 1000, 250],
    [2, 1000, 250],
  ]);
  expect(stepsAt(1100)).toEqual([
    [0, 150],
    [2, 1000, 250],
  ]);
  expect(stepsAt(1650)).toEqual([[2, 600, 250]]);
  expect(stepsAt(2500)).toBeUndefined();
});

test('a show of more than 16 steps goes in parts, each when it is due', () => {
  const { output, show } = boxWith({ leds: LEDS, maxPayload: 1000 });
  expect([show(lights(0, 20)).led.steps.length, output.dueAt]).toEqual([16, 20_000]);
  expect([show(lights(0, 20), 20_000).led.steps.length, output.dueAt]).toEqual([4, Infinity]);
});

test('whenever a box joins and however small its payloads, it shows what the frame says', () => {
  const step = fc.tuple(fc.subarray(LEDS), fc.integer({ min: 1, max: 900 }), fc.nat(300));
  const shows = fc.record({
    since: fc.nat(300),
    steps: fc.array(step, { minLength: 1, maxLength: 40, size: 'max' }),
    repeat: fc.nat(3),
  });
  const property = fc.property(
    shows,
    fc.subarray(LEDS),
    fc.integer({ min: 401, max: 9000 }),
    fc.integer({ min: 48, max: 300 }),
    (show, on, start, maxPayload) => {
      let now = start;
      const panel = new Panel({ leds: LEDS }, () => now);
      const output = new Output({ leds: LEDS, maxPayload }, (kind, payload) => {
        expect([payload.length <= maxPayload, (JSON.parse(payload).steps ?? []).length <= 16]).toEqual([true, true]);
        panel.obey(kind, payload);
      });
      for (let look = 0; look < 150; look++) {
        if (look === 0 || now === output.dueAt) output.show({ leds: { on, show } }, now);
        const moment = momentOf(show, now);
        expect(panel.lit).toEqual(moment ? (moment.value ?? []) : on);
        now = Math.min(now + 211, output.dueAt);
      }
    },
  );
  fc.assert(property, { seed: 1, numRuns: 60 });
});

describe('for a box without echo', () => {
  const echo = { a: { leds: ['a'], hertz: 200 }, b: { leds: ['b'], hertz: 300, ms: 300 } };
  function ready() {
    const box = boxWith({ buttons: ['a', 'b'], leds: LEDS, buzzer: true });
    box.show({ echo, leds: { on: ['c'] } });
    return box;
  }

  test('a held button lights over `on`, and sounds, until it is let go', () => {
    const { output, show } = ready();
    output.button('a', true, 10);
    expect(show({ echo, leds: { on: ['c'] } }, 10)).toEqual({ led: { on: 5 }, buzzer: { steps: [[200, 30_000]] } });
    output.button('a', false, 90);
    expect(show({ echo, leds: { on: ['c'] } }, 90)).toEqual({ led: { on: 4 }, buzzer: { steps: [] } });
  });

  test('a timed echo finishes though the echo is turned off, and a show cuts it short', () => {
    const { output, show } = ready();
    output.button('b', true, 10);
    expect(show({}, 10)).toEqual({ led: { on: 0, steps: [[2, 300]] }, buzzer: { steps: [[300, 300]] } });
    expect(show(beep(200), 200)).toEqual({ led: { on: 0 }, buzzer: { steps: [[440, 50]] } });
  });
});

describe('the LCD', () => {
  const lcdOf = (lines, maxPayload = 1000) => boxWith({ lcd: [16, 2], maxPayload }).show({ lcd: lines }).lcd;

  test('gets a glyph for an accent, however it was typed, and lines cut to its size', () => {
    expect(lcdOf(['Me\u0301morise', '12345678901234567', 'third'])).toEqual({
      lines: ['Mémorise', '1234567890123456'],
      glyphs: { é: [2, 4, 14, 17, 31, 16, 14, 0] },
    });
  });

  test('gets plain letters past eight glyphs, or past maxPayload', () => {
    expect(lcdOf(['àâçéèêëîôû', '中\n']).lines).toEqual(['àâçéèêëîou', '??']);
    expect(lcdOf(['éèê'], 70)).toEqual({ lines: ['éee'], glyphs: { é: expect.anything() } });
  });
});

describe('when the match has gone back', () => {
  const boop = (since) => ({ sound: { since, steps: [[220, 50]] } });
  const BEEP = { buzzer: { steps: [[440, 50]] } };
  function afterBeep() {
    const { show } = boxWith({ buzzer: true });
    show(boop(950), 950);
    expect(show(beep(1000), 1000)).toEqual(BEEP);
    return show;
  }

  test.each([960, 1000, 1040])('a show that it now has at %i ms is not played again', (since) => {
    const show = afterBeep();
    expect([show(beep(since), 1060, 955), show(beep(since), 1100)]).toEqual([{}, {}]);
  });

  test('nor is the one before it, nor that show when the match comes to it anew', () => {
    const show = afterBeep();
    expect([show(boop(950), 1050, 955), show(beep(1080), 1080)]).toEqual([{}, {}]);
  });

  test('the same beep for another reason is played', () => {
    const show = afterBeep();
    expect([show(beep(1000), 1060, 955), show(beep(1100), 1100)]).toEqual([{}, BEEP]);
  });

  test('a show that began in the time that was redone comes whole, however late', () => {
    const { show } = boxWith({ buzzer: true });
    show({}, 0);
    expect(show(beep(1000), 1250, 1000)).toEqual(BEEP);
  });
});
