import { verify } from '@arcade/engine';
import { pong, senso, simon, snake } from '@arcade/rules';
import fc from 'fast-check';
import { measuredClock } from '../testing/measured-clock';
import { Table } from '../testing/table';
import { tally } from '../testing/tally';

const EVENTS = {
  press: (table, seat, button, madeAt) => table.input({ type: 'press', seat, button }, madeAt()),
  release: (table, seat, button, madeAt) => table.input({ type: 'release', seat, button }, madeAt()),
  drop: (table, seat) => table.leave(seat),
  identify: (table, seat) => table.tell((cabinet, now) => cabinet.override(now, seat, { lines: ['Here'] }, 500)),
  gap: (table) => table.tell((cabinet, now) => cabinet.interrupt(now)),
  outage: (table) => table.tell((cabinet, now) => (cabinet.wake(now), cabinet.forgetBoxes(now))),
  code: (table, seat) =>
    table.tell((cabinet, now) =>
      cabinet.prompt(now, seat, table.results.at(-1)?.matchId, { kind: 'claim', code: 'X' }),
    ),
};

/** Plays a script, and gives the modes that it went through and its results. @param wait How time passes. */
function historyOf(game, seats, settings, script, wait) {
  const history = [];
  const note = (_seat, _showing, now) => table.mode !== history.at(-1)?.[1] && history.push([now, table.mode]);
  const table = new Table(game, { seats, settings, onShow: note });
  const clocks = table.cabinet.seats.map(() => measuredClock(200));
  const boots = clocks.map(() => 0);
  const arrive = (seat) => table.arrive(seat, `boot-${boots[seat]}`, clocks[seat]);
  for (const seat of clocks.keys()) arrive(seat);

  const { buttons } = table.cabinet.setup.configuration.needs;
  for (const [ms, event, choice, lateMs] of script) {
    const seat = choice % seats;
    wait(table, ms);
    if (event === 'reboot') boots[seat]++;
    EVENTS[event]?.(table, seat, buttons[(choice >> 2) % buttons.length], () =>
      clocks[seat].madeAt(table.now - lateMs, table.now),
    );
    if (event === 'reboot' || event === 'return') clocks.forEach((_, each) => arrive(each));
  }
  table.tell((cabinet, now) => cabinet.close(now));
  return { history, results: table.results, failures: table.failures };
}

const onlyWhenAsked = (table, ms) => table.wait(ms);
function restlessly(table, ms) {
  for (let rest = ms; rest > 0; rest -= 130) table.wait(Math.min(rest, 130)).tell((cabinet, now) => cabinet.wake(now));
}

const limit = fc.option(fc.integer({ min: 1, max: 8 }), { freq: 2 });
const settings = fc.record({ abandonAfterS: limit, attractAfterS: limit, sleepAfterS: limit });
const event = fc.oneof(
  { arbitrary: fc.constantFrom('press', 'press', 'release'), weight: 4 },
  { arbitrary: fc.constantFrom('drop', 'identify', 'gap', 'outage', 'code', 'reboot', 'return', 'return'), weight: 1 },
);
const script = fc.array(fc.tuple(fc.oneof(fc.nat(300), fc.nat(5000)), event, fc.nat(47), fc.nat(400)), {
  minLength: 15,
  maxLength: 30,
});

test.each([
  ['Simon', simon, 1],
  ['Senso', senso, 1],
  ['Snake', snake, 1],
  ['Pong for two', pong, 2],
  ['a game for three', tally, 3],
])(
  'whatever happens in %s, the cabinet asks to be woken in time, and each result comes once and replays',
  (_, game, seats) => {
    const property = fc.property(settings, script, (limits, events) => {
      const { history, results, failures } = historyOf(game, seats, limits, events, onlyWhenAsked);
      expect({ history, results, failures: [] }).toEqual({
        ...historyOf(game, seats, limits, events, restlessly),
        failures,
      });
      expect(new Set(results.map(({ matchId }) => matchId)).size).toBe(results.length);
      for (const { recording } of results) expect(verify(game, recording)).toEqual(recording.end.scores);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  },
);
