import { Match, Random, Replay, verify, z } from '.';

/** A point for each `hit` before the whistle at 1,000 ms. */
const sprint = {
  id: 'sprint',
  version: 1,
  options: z.object({}),
  start: () => ({ hits: [], wakeAt: 1000 }),
  update(state, input, { now, random }) {
    const roll = random(100);
    if (input.type === 'timer')
      return state.scores ? { ...state, done: true } : { ...state, scores: [state.hits.length], wakeAt: now + 500 };
    return input.button === 'hit' && !state.scores ? { ...state, hits: [...state.hits, roll] } : state;
  },
  view: ({ hits }) => ({ lcd: [String(hits.length)] }),
  standing: ({ hits }) => [hits.length, 0],
};
const start = (rules = {}, seats = 1) => new Match({ ...sprint, ...rules }, { options: {}, seats, best: 0, seed: 7 });
const press = (button) => ({ type: 'press', seat: 0, button });

function played() {
  const match = start();
  for (const at of [100, 200, 300]) match.input(at, press('hit'));
  match.advance(5000);
  return match.recording();
}

test('the random numbers never change', () => {
  const random = new Random(1);
  expect(Array.from({ length: 5 }, () => random.below(1_000_000))).toEqual([588393, 73188, 590310, 475307, 348091]);
});

test('a timer fires at its own time however late the host is, and before an input of the same millisecond', () => {
  const [late, exact] = [start(), start()];
  late.advance(1400);
  expect([late.end.at, late.state.wakeAt]).toEqual([1000, 1500]);
  expect([exact.input(1000, press('hit')), exact.end.scores]).toEqual([false, [0]]);
});

test('an ignored input leaves no trace, not even in the random numbers', () => {
  const [plain, noisy] = [start(), start()];
  noisy.input(5, press('other'));
  expect(noisy.played).toBe(false);
  for (const match of [plain, noisy]) match.input(10, press('hit'));
  expect([noisy.snapshot(), noisy.inputs]).toEqual([plain.snapshot(), plain.inputs]);
});

test('a press on the closing screen does not make a match that nobody played a played one', () => {
  const match = start({ update: (state, { type }) => (type === 'timer' ? { scores: [0] } : { ...state, done: true }) });
  expect([match.input(2000, press('hit')), match.played, match.inputs]).toEqual([true, false, []]);
});

test('of two people, the one who leaves scores below 0 even when ahead', () => {
  const match = start({}, 2);
  match.input(1, press('hit'));
  match.stop('left', 0);
  expect(match.end).toEqual({ at: 1, reason: 'left', seat: 0, scores: [-1, 1] });
});

test.each([
  [(state) => state, /left wakeAt at 1000/],
  [() => undefined, /returned no state/],
  [() => ({ wakeAt: 1000.5 }), /whole number of milliseconds/],
  [() => ({ scores: [NaN] }), /whole number for each/],
  [() => ({ scores: 3 }), /whole number for each/],
])('faulty rules are told what is wrong: %s', (update, message) => {
  expect(() => start({ update }).advance(1000)).toThrow(message);
});

test('a replay seeks both ways', () => {
  const replay = new Replay(sprint, played());
  expect([250, 0, 300, 100].map((at) => replay.seek(at).view(0).lcd[0])).toEqual(['2', '0', '3', '1']);
});

test.each([
  ['a higher score', (recording) => (recording.end.scores = [9]), /claims 9, but plays out as 3/],
  ['a removed input', (recording) => recording.inputs.pop(), /claims 3, but plays out as 2/],
  ['a changed input', (recording) => (recording.inputs[1].button = 'other'), /Input 2.* means nothing/],
  ['inputs out of order', (recording) => recording.inputs.reverse(), /out of order/],
  ['an input after the end', (recording) => recording.inputs.push({ at: 2000, ...press('hit') }), /after its end/],
  ['an earlier end', (recording) => (recording.end.at = 500), /it goes on/],
  ['a later end', (recording) => (recording.end.at = 1200), /finished at 1000 ms/],
  ['another version', (recording) => (recording.version = 2), /rules of sprint version 2/],
])('a recording with %s fails', (_, tamper, message) => {
  const recording = played();
  expect(verify(sprint, recording)).toEqual([3]);
  tamper(recording);
  expect(() => verify(sprint, recording)).toThrow(message);
});
