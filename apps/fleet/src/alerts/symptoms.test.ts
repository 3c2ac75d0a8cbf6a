import { Symptoms } from './symptoms';

const MINUTE = 60_000;
const at = (now, rest = {}) => ({ now, online: true, awayMs: 0, buttons: ['red', 'blue'], ...rest });

let box;
beforeEach(() => (box = new Symptoms(0, 2 * MINUTE)));
const kinds = (exam = at(0)) => box.faults(exam).map(({ kind, subject }) => `${kind} ${subject}`.trim());
const isOver = (kind, exam = at(0), subject = '') => box.isOver({ kind, subject }, exam);
const report = (field, ...values) => values.forEach((value) => box.acted({ health: { [field]: value } }, 0));

test('a box that keeps reconnecting flaps until it has been steady for ten minutes', () => {
  for (const minute of [0, 1, 2, 3, 4]) box.connected(minute * MINUTE);
  expect(kinds(at(5 * MINUTE))).toEqual([]);
  box.connected(5 * MINUTE);
  expect(kinds(at(5 * MINUTE))).toEqual(['flapping']);
  expect(isOver('flapping', at(14 * MINUTE))).toBe(false);
  expect(isOver('flapping', at(15 * MINUTE))).toBe(true);
});

test('a box that is switched on each morning does not flap', () => {
  for (let day = 0; day < 10; day++) box.connected(day * 1440 * MINUTE);
  expect(kinds(at(9 * 1440 * MINUTE))).toEqual([]);
});

test('twins are not also said to flap', () => {
  for (let turn = 0; turn < 10; turn++) box.connected(turn);
  box.troubled({ kind: 'twins', message: 'Two boards' }, 10);
  expect(kinds(at(11))).toEqual(['twins']);
  expect(isOver('twins', at(11 * MINUTE))).toBe(true);
});

describe('a stuck button', () => {
  let now;
  beforeEach(() => (now = 0));
  const roster = (redDownMs) => box.listed({ held: redDownMs && [['red', redDownMs]] }, (now += 5000));
  const answerSync = () => box.acted({ link: { roundTripMs: 10, maxLagMs: 300 } }, now);
  const isFree = () => isOver('stuck-button', at(now), 'red');
  const isFreeAfterRosters = () => (roster(), roster(), isFree());

  test('is one that has been down for long, until it comes up', () => {
    roster(30_000);
    expect(kinds()).toEqual([]);
    roster(3 * MINUTE);
    expect([kinds(), isFree()]).toEqual([['stuck-button red'], false]);
    expect(isFreeAfterRosters()).toBe(true);
  });

  test('of a box without a clock is not cleared by switching off and on, but by a good press', () => {
    roster(3 * MINUTE);
    box.connected(now);
    expect(isFreeAfterRosters()).toBe(false);
    box.acted({ presses: [['red', 1]] }, now);
    expect(isFreeAfterRosters()).toBe(true);
  });

  test('that a hello lists stays stuck, though the first rosters come too soon to have it', () => {
    roster(3 * MINUTE);
    box.connected(now);
    answerSync();
    for (const ms of [100, 200]) box.listed({}, now + ms);
    expect(isFree()).toBe(false);
    for (const ms of [5000, 10_000, 15_000]) expect((roster(ms), isFree())).toBe(false);
    expect(isFreeAfterRosters()).toBe(true);
  });

  test('that was freed while its box was off needs no press, if the box has a clock', () => {
    roster(3 * MINUTE);
    box.connected(now);
    answerSync();
    expect(isFreeAfterRosters()).toBe(true);
  });

  test('that the box no longer has is over', () => {
    roster(3 * MINUTE);
    box.connected(now);
    expect(isOver('stuck-button', at(now, { buttons: ['blue'] }), 'red')).toBe(true);
  });
});

test('five minutes of mashing do not make the other buttons silent', () => {
  box.setBusyButtons(['yellow', 'blue', 'red']);
  for (let second = 0; second < 300; second++)
    box.acted({ presses: [[second % 2 ? 'red' : 'blue', 8]] }, second * 1000);
  expect(kinds(at(5 * MINUTE))).toEqual([]);
});

test("a button is silent only if the box's game uses it, and one press clears it", () => {
  box.setBusyButtons(['yellow', 'blue']);
  for (let press = 0; press < 199; press++) box.acted({ presses: [['yellow', 1]] }, press * 5000);
  expect(kinds()).toEqual([]);
  box.acted({ presses: [['yellow', 1]] }, 20 * MINUTE);
  expect(kinds()).toEqual(['silent-button blue']);
  box.acted({ presses: [['blue', 1]] }, 20 * MINUTE);
  expect(isOver('silent-button', at(0), 'blue')).toBe(true);

  box.setBusyButtons(['yellow', 'blue', 'red']);
  expect(kinds()).toEqual([]);
});

test('a signal is weak by its median, and must be clearly better before the alert closes', () => {
  report('rssi', -60, -95, -60, -95, -60, -60);
  expect(kinds()).toEqual([]);
  report('rssi', -85, -85, -85, -85);
  expect(kinds()).toEqual(['weak-signal']);
  report('rssi', -78, -78, -78, -78, -78, -78);
  expect([kinds(), isOver('weak-signal')]).toEqual([[], false]);
  report('rssi', -70, -70, -70, -70);
  expect(isOver('weak-signal')).toBe(true);
});

test('one slow round trip is no fault, and a slow minute is', () => {
  report('rttMs', 10, 10, 900, 10, 10, 10);
  expect(kinds()).toEqual([]);
  report('rttMs', 400, 400, 400, 400);
  expect(box.faults(at(0))[0].message).toMatch(/slow \(400 ms\)/);
});

test('after a restart, no alert closes for want of evidence', () => {
  box.setBusyButtons(['blue']);
  const all = ['flapping', 'twins', 'stuck-button', 'silent-button', 'weak-signal', 'slow-round-trip', 'game-failed'];
  expect(all.filter((kind) => isOver(kind, at(MINUTE), 'blue'))).toEqual([]);
});
