import { pong, quiz, reflex, senso, simon, snake, survivor } from '@arcade/rules';
import { BUILDS } from '@arcade/virtual';
import { Table } from '../testing/table';

const ALL = [simon, senso, snake, pong, reflex, survivor, quiz];

function tableOf(game, parts, given = {}) {
  const settings = { menu: ALL.map(({ id }) => id) };
  return new Table(game, { settings, others: ALL.filter((other) => other !== game), ...given }).arrive(
    0,
    'boot',
    undefined,
    parts,
  );
}
const release = (table, button) => table.input({ type: 'release', seat: 0, button });
const hold = (table, button, ms = 2000) => release(table.press(button).wait(ms), button);

test('holding a button for 2 s opens it; the first steps through the games that fit, and the second chooses', () => {
  const table = hold(tableOf(simon, BUILDS.simon), 'red');
  expect(table.lcd()).toEqual(['Simon', 'yellow:+ blue:OK']);
  expect([1, 2, 3, 4].map(() => table.tap('yellow').lcd()[0])).toEqual(['Reflex', 'Survivor', 'Simon', 'Reflex']);
  expect(table.tap('red').tap('blue').tap('blue').chosen).toEqual(['reflex']);
});

test('a shorter press, or one in mid-match, only plays', () => {
  const table = hold(tableOf(simon, BUILDS.simon), 'blue', 1999).wait(1000);
  expect(table.lcd()).toEqual(['Level 1', 'Your turn']);
  expect(hold(table, 'blue').lcd()[0]).toBe('Level 1');
});

test('it closes after 15 s, or when the present game is chosen, and the match that its press began leaves no score', () => {
  const table = hold(tableOf(simon, BUILDS.simon), 'blue');
  expect([table.wait(14_999).lcd()[1], table.wait(1).lcd()]).toEqual(['yellow:+ blue:OK', ['Simon', 'Best: 0']]);
  expect(hold(table, 'blue').tap('blue').lcd()).toEqual(['Simon', 'Best: 0']);
  table.tell((cabinet, now) => cabinet.close(now));
  expect([table.results, table.chosen]).toEqual([[], []]);
});

test('a match that ends while the button is held leaves no score, unless the button comes up in time', () => {
  const sudden = { ...simon, update: (state, input) => (input.type === 'press' ? { ...state, scores: [7] } : state) };
  const begun = () => new Table(sudden, { settings: { menu: ['simon'] } }).arriveAll().press('blue').wait(1999);
  expect([begun().wait(60_000).scores, release(begun(), 'blue').scores]).toEqual([[], [[7]]]);
});

test('arrows step both ways and choose with right; with no display, each game has an LED', () => {
  const arrows = hold(tableOf(snake, BUILDS.snake), 'left');
  expect([arrows.tap('down').lcd()[0], arrows.tap('up').tap('up').lcd()[0], arrows.tap('right').chosen]).toEqual([
    'Pong',
    'Reflex',
    ['reflex'],
  ]);
  const lights = hold(tableOf(senso, BUILDS.senso), 'green');
  expect([0, 1, 2].map(() => [lights.frame().leds.on, lights.tap('red')][0])).toEqual([['red'], ['yellow'], ['green']]);
});

test("a box that plays another has none; a muted box's is silent; and it outlasts Identify", () => {
  expect(hold(tableOf(pong, BUILDS.pong, { seats: 2 }).arrive(1), 'up').lcd()).toBeUndefined();
  const table = hold(tableOf(simon, BUILDS.simon, { box: { muted: true } }), 'blue').tap('yellow');
  expect(table.frame().sound).toBeUndefined();
  table.tell((cabinet, now) => cabinet.override(now, 0, { lines: ['Here'] }, 1000));
  expect([table.lcd(), table.wait(1000).lcd()[0]]).toEqual([['Here'], 'Reflex']);
});
