// Each format through any order of results, no-shows, withdrawals, corrections, outages and restarts.
import fc from 'fast-check';
import { entrantsIn, formatOf, hasBegun, takesEntrant } from './formats/progress';
import { Evening } from './testing/evening';

const pick = (items, n) => items[n % items.length];
const called = ({ calls }) => calls.flatMap(entrantsIn);
const anyone = ({ contest }, n) => pick(contest.progress.entrants, n);
const anyBox = (n) => `box-${(n % 6) + 1}`;
const toggle = (set, item) => set.delete(item) || set.add(item);
const setBoxes = (evening, boxes) =>
  evening.change((draft) => draft.set({ settings: { ...draft.contest.settings, boxes } }));

function amend(evening, n, m) {
  const { progress } = evening.contest;
  if (progress.play.format === 'best-score')
    return evening.log({
      type: 'amended',
      match: pick(progress.play.tries, n).number,
      score: pick([undefined, null, m], m),
    });
  const knockout = formatOf(progress);
  const known = progress.play.pairings.filter(({ number }) => knockout.entrantsOf(number).length === 2);
  const match = pick(known, n)?.number;
  if (!match) return;
  const winner = pick([...knockout.entrantsOf(match), undefined], m);
  const isSame = winner && winner === progress.play.pairings[match - 1].decision?.winner;
  const announced = [match, ...(isSame ? [] : knockout.restingOn(match))];
  const others = ({ matches, calls }) => [
    matches.filter(({ number, how }) => !announced.includes(number) && how !== 'bye' && how !== 'withdrawal'),
    calls.filter((call) => !announced.includes(call.match)),
  ];
  const before = others(evening);
  expect(others(evening.log({ type: 'amended', match, winner }))).toEqual(before);
}

const STEPS = {
  press: (evening, n) => evening.press(pick(called(evening), n)),
  pressAll: (evening) => evening.press(...called(evening)),
  score: (evening, n, m) =>
    evening.score({ [pick(called(evening), n)]: (m % 4) - 1 }, pick(['finished', 'left', 'stopped'], n + m)),
  playAll: (evening, n) => evening.play(Object.fromEntries(called(evening).map((each) => [each, (each * n) % 5]))),
  wait: (evening, n) => evening.wait(pick([500, 2000, 7000], n)),
  withdraw: (evening, n) => {
    const entrant = anyone(evening, n);
    if (!evening.contest.progress.withdrawn.includes(entrant))
      evening.log({ type: 'withdrawn', entrant, isByHost: true });
  },
  bringBack: (evening, n) => evening.log({ type: 'entered', entrant: anyone(evening, n) }),
  latecomer: (evening) => takesEntrant(evening.contest.progress) && evening.enter(),
  amend,
  power: (evening, n) => toggle(evening.offline, anyBox(n)),
  walkUp: (evening, n) => toggle(evening.busy, anyBox(n)),
  box: (evening, n) => {
    const boxes = new Set(evening.contest.settings.boxes);
    toggle(boxes, anyBox(n));
    setBoxes(evening, [...boxes]);
  },
  endSeating: (evening, n) => evening.seatings.delete(pick([...evening.seatings.keys()], n)),
  window: (evening, n) => evening.log({ type: pick(['closed', 'stopped', 'reopened', 'reopened', 'reopened'], n) }),
  restart: (evening) => {
    const { progress } = evening.contest;
    expect(evening.restart().contest.progress).toEqual(progress);
  },
};
const OFTEN = ['press', 'pressAll', 'score', 'playAll', 'playAll', 'wait'];

const twice = (items) => items.filter((item, n) => items.indexOf(item) !== n);

function expectSoundCalls(evening) {
  const { calls, seatings, contest } = evening;
  const seats = calls.flatMap(({ legs }) => legs.flatMap((leg) => leg.seats));
  const waiting = calls.filter((call) => !hasBegun(call)).flatMap(entrantsIn);
  const { play } = contest.progress;
  if (play.seeds) for (const { match, seed } of calls) expect(seed).toBe(play.seeds[play.tries[match - 1].round]);
  expect({
    entrants: twice(seats.map(({ entrant }) => entrant)),
    boxes: twice(seats.map(({ box }) => box)),
    matches: twice(calls.map(({ match }) => match)),
    seated: twice([...seatings.values()].flatMap((seating) => seating.seats.map(({ box }) => box))),
    withdrawn: waiting.filter((entrant) => contest.progress.withdrawn.includes(entrant)),
  }).toEqual({ entrants: [], boxes: [], matches: [], seated: [], withdrawn: [] });
}

/** With working boxes and no host, whoever is called comes and plays, or else nobody does. */
function runOut(evening, doPeopleCome) {
  evening.offline.clear();
  evening.busy.clear();
  setBoxes(evening, [0, 1, 2].map(anyBox)).wait(3000);
  for (let round = 0; evening.calls.length > 0; round++) {
    expect(round).toBeLessThan(200);
    const players = doPeopleCome ? called(evening) : evening.calls.filter(hasBegun).flatMap(entrantsIn);
    evening.play(Object.fromEntries(players.map((entrant) => [entrant, entrant])));
    expectSoundCalls(evening);
  }
}

test.each([
  { format: 'best-score', sameSeed: true },
  { format: 'knockout', isVersus: true },
  { format: 'knockout', isVersus: false },
])('%j: nobody is called twice, no box has two calls, and it ends with a full ranking', (plan) => {
  const step = fc.tuple(fc.constantFrom(...OFTEN, ...OFTEN, ...Object.keys(STEPS)), fc.nat(999), fc.nat(999));
  const sizes = fc.record({ entrants: fc.integer({ min: 2, max: 17 }), boxes: fc.integer({ min: 1, max: 6 }) });
  const evenings = fc.property(
    sizes,
    fc.array(step, { maxLength: 60, size: 'max' }),
    fc.boolean(),
    (size, steps, doPeopleCome) => {
      const evening = new Evening({ ...plan, ...size, noShowAfterS: 6 });
      for (const [name, n, m] of steps) {
        STEPS[name](evening, n, m);
        expectSoundCalls(evening.wait(0));
      }
      runOut(evening, doPeopleCome);

      const wasOpen = evening.contest.progress.phase === 'open';
      const isKnockout = plan.format === 'knockout';
      if (!isKnockout) evening.log({ type: 'closed' });
      const { standings, state, contest, seatings } = evening.wait(7000);
      expect([state, seatings.size]).toEqual(['finished', 0]);
      expect(standings.map(({ player }) => player).sort()).toEqual([...contest.players].sort());
      expect(standings.map(({ rank }) => rank)).toEqual(
        standings.map(({ rank }) => 1 + standings.findIndex((other) => other.rank === rank)),
      );
      if (isKnockout && wasOpen) {
        const winner = contest.progress.play.pairings.at(-1).decision.winner;
        if (winner) expect(standings.filter(({ rank }) => rank === 1)).toMatchObject([{ entrant: winner }]);
      } else if (wasOpen) {
        const staying = standings.filter((own) => own.state !== 'withdrawn');
        expect(staying.map(({ tries }) => tries)).toEqual(staying.map(() => 2));
      }
    },
  );
  fc.assert(evenings, { seed: 17, numRuns: Number(process.env.CONTEST_EVENINGS ?? 60) });
});
