import { Replay, verify } from '@arcade/engine';
import { pong, seega, senso, simon, snake } from '@arcade/rules';
import { BUILDS } from '@arcade/virtual';
import fc from 'fast-check';
import { CREDIT_MS, measuredClock } from '../testing/measured-clock';
import { Table } from '../testing/table';
import { tally } from '../testing/tally';

/** By then every real-time game has ended by its own rules. */
const LONG_AFTER_MS = 120_000;

/** Seats boxes on links with these round trips. `send` waits until an input arrives, and gives it to the cabinet. */
function linkedTable(game, roundTrips, options = {}) {
  const table = new Table(game, { seats: roundTrips.length, ...options });
  const clocks = roundTrips.map(measuredClock);
  clocks.forEach((clock, seat) => table.arrive(seat, 'boot', clock, BUILDS[game.id]));
  const send = (action, seenAt, heardAt) =>
    table.wait(heardAt - table.now).input(action, clocks[action.seat].madeAt(seenAt, heardAt));
  return Object.assign(table, { send });
}

describe('a snake that is turned 100 ms before the wall', () => {
  const WALL_AT = 4500;
  const up = { type: 'press', seat: 0, button: 'up' };
  const isBoard = (table) => (table.oled().bytes[3] & 0b1000) !== 0;

  test('lives, though the turn arrives after it, and is never shown dead', () => {
    const table = linkedTable(snake, [250]).wait(WALL_AT + 149);
    expect([table.mode, isBoard(table)]).toEqual(['settling', true]);
    table.send(up, WALL_AT - 100, WALL_AT + 150);
    expect([table.mode, isBoard(table), table.match.inputCount]).toEqual(['playing', true, 1]);
    expect(table.wait(5000).results[0]).toMatchObject({
      seats: [{ lagMs: 250 }],
      recording: { inputs: [{ at: WALL_AT - 100 }] },
    });
  });

  test.each([
    [0, 0],
    [100, 125],
    [1000, 300],
  ])('or not at all, is shown dead over a round trip of %i ms after %i ms', (roundTripMs, waitMs) => {
    const table = linkedTable(snake, [roundTripMs]);
    expect([isBoard(table.wait(WALL_AT + waitMs - 1)), isBoard(table.wait(1))]).toEqual([true, false]);
  });

  test('stays dead once it has been shown so', () => {
    const table = linkedTable(snake, [40]).send(up, WALL_AT - 100, WALL_AT + 150);
    expect([table.mode, isBoard(table)]).toEqual(['closing', false]);
  });

  test('gets its last step again if the link drops before the death is settled', () => {
    const table = linkedTable(snake, [250])
      .wait(WALL_AT + 100)
      .leave()
      .arrive()
      .wait(3000);
    expect([table.tap('up').wait(400).mode, isBoard(table)]).toEqual(['playing', true]);
  });

  test('does not count before the pause that came between', () => {
    const table = linkedTable(snake, [250])
      .wait(1000)
      .tell((cabinet, now) => cabinet.interrupt(now));
    expect(table.send(up, 3900, 4150).wait(5000).results[0].recording.inputs).toMatchObject([{ at: 1000 }]);
  });
});

const buttonsOf = (game) =>
  BUILDS[game.id]?.buttons.filter((name) => name !== 'restart') ?? ['tap', 'tap', 'tap', 'tap', 'stop'];

/** Turns random numbers into what each seat does and when. Each input has a millisecond of its own, and keeps its box's order. */
function inputsOf(game, roundTrips, script) {
  const boards = roundTrips.map(() => 0);
  const heard = roundTrips.map(() => 0);
  let seenAt = game === pong ? 2000 : 0;
  const inputs = script.map(([gapMs, choice, isDown, lateness], n) => {
    const seat = n % roundTrips.length;
    const buttons = game === seega ? [] : buttonsOf(game);
    const action =
      game === seega
        ? { type: 'sensor', seat, name: 'grid', value: (boards[seat] ^= 1 << choice) }
        : { type: isDown ? 'press' : 'release', seat, button: buttons[choice % buttons.length] };
    seenAt += 1 + gapMs;
    heard[seat] = Math.max(heard[seat], seenAt + Math.round(lateness * roundTrips[seat]));
    return { action, seenAt, heardAt: heard[seat] };
  });
  return inputs.sort((a, b) => a.heardAt - b.heardAt);
}

const scriptOf = (mostLate) =>
  fc.array(
    fc.tuple(
      fc.oneof(fc.nat(60), fc.nat(900)),
      fc.nat(24),
      fc.nat(2).map(Boolean),
      fc.nat(100).map((percent) => (percent / 100) * mostLate),
    ),
    { minLength: 20, maxLength: 50 },
  );
const roundTripsOf = (seats) =>
  fc.array(fc.oneof(fc.constant(0), fc.integer({ min: 4, max: CREDIT_MS })), { minLength: seats, maxLength: seats });
const close = (table, at) => table.wait(at - table.now).tell((cabinet, now) => cabinet.close(now));

const GAMES = [
  ['Simon', simon, 1, {}],
  ['Senso', senso, 1, {}],
  ['Snake', snake, 1, {}],
  ['classic Pong', pong, 1, { rules: 'classic' }],
  ['Pong for two', pong, 2, {}],
  ['Seega for two', seega, 2, {}],
  ['a game for four', tally, 4, {}],
];

describe.each(GAMES)('in %s', (_, game, seats, options) => {
  test('any delays within the credit give the same result and recording as no delay', () => {
    let played = 0;
    const property = fc.property(roundTripsOf(seats), scriptOf(1), (roundTrips, script) => {
      const [late, prompt] = [roundTrips, roundTrips.map(() => 0)].map((links) => {
        const table = linkedTable(game, links, { options, once: true });
        for (const { action, seenAt, heardAt } of inputsOf(game, links, script)) table.send(action, seenAt, heardAt);
        const [result] = close(table, LONG_AFTER_MS).results;
        return result && { ...result, seats: result.seats.map(({ lagMs, ...seat }) => seat) };
      });
      played += Number(prompt !== undefined);
      expect(late).toEqual(prompt);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
    expect(played).toBeGreaterThan(10);
  });

  test('nothing that was shown or stored as final is undone, however late inputs come', () => {
    // Seega's sides take turns, so it shows its points at once. These random players do not wait for theirs.
    const { meanwhile, ...patient } = game;
    const factsOf = (state, setup) => JSON.stringify([game.standing(state, setup), state.table?.points, state.scores]);
    const telling = {
      ...(game === seega ? patient : game),
      view: (state, _seat, setup) => ({ scene: factsOf(state, setup) }),
    };

    const property = fc.property(roundTripsOf(seats), scriptOf(3), (roundTrips, script) => {
      const [shown, stored] = [[], []];
      const onShow = (_seat, { frame }) => frame.scene && frame.scene !== shown.at(-1) && shown.push(frame.scene);
      const table = linkedTable(telling, roundTrips, { options, once: true, onShow });
      for (const { action, seenAt, heardAt } of inputsOf(game, roundTrips, script)) {
        stored.push(...JSON.parse(table.send(action, seenAt, heardAt).cabinet.takeSave().inputs?.json ?? '[]'));
      }
      const [result] = close(table, table.now + 1000).results;
      fc.pre(result?.matchId === 'match-1');
      const recording = { ...result.recording, inputs: [...stored, ...result.recording.inputs] };
      expect(verify(game, recording)).toEqual(result.seats.map(({ score }) => score));

      const truth = [];
      const update = (state, input, context) => {
        const next = game.update(state, input, context);
        truth.push(factsOf(state, context), factsOf(next, context));
        return next;
      };
      new Replay({ ...game, update }, recording).seek(recording.end.at);
      const notYetFound = truth.reduce((rest, facts) => (facts === rest[0] ? rest.slice(1) : rest), shown);
      expect(notYetFound).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 20 });
  });
});
