import { Screen } from '@arcade/engine';
import { play } from '@arcade/engine/testing';
import { pong } from './pong';

const PLAY_AT = 2500;
const start = (seed = 1) => play(pong, { rules: 'classic', seed });

function arrange(box, table) {
  box.match.state = { ...box.state, table: { ...box.state.table, ...table } };
  return box;
}

/** The game just after the ball's next step from this arrangement. */
const stepFrom = (table) => arrange(start().wait(PLAY_AT), table).wait(160);

test('the court, to the pixel', () => {
  const court = new Screen().fill(16, 0, 1, 64).fill(111, 0, 1, 64).fill(19, 0, 4, 16).fill(104, 47, 4, 16);
  court.fill(62, 31, 3, 1).fill(63, 30, 1, 3).text('7', 115, 48, 2);
  [...'4302'].forEach((digit, place) => court.text(digit, 0, 48 - place * 16, 2));
  expect(arrange(start().wait(2000), { points: [12_034, 7] }).screen.bytes).toEqual(court.bytes);
});

test('dy is anything from -5 to 4', () => {
  const all = new Set(Array.from({ length: 100 }, (_, seed) => start(seed).state.table.dy));
  expect(all).toEqual(new Set([-5, -4, -3, -2, -1, 0, 1, 2, 3, 4]));
});

test('the ball steps as the rally starts, and then every 160 ms', () => {
  const box = start();
  const { dy } = box.state.table;
  expect(box.wait(PLAY_AT).state.table).toMatchObject({ x: 60, y: 31 + dy });
  expect([box.wait(159).state.table.x, box.wait(1).state.table.x]).toEqual([60, 57]);
});

test('a press moves the paddle 3 px at once, within 0 to 48, and holding does no more', () => {
  const box = start().wait(PLAY_AT);
  expect(box.tap('up').state.table.player).toBe(0);
  expect(box.press('down').wait(1000).state.table.player).toBe(3);
  expect(box.tap(...Array(20).fill('down')).state.table.player).toBe(48);
  expect(box.tap('up').state.table.player).toBe(45);
});

test.each([
  [3, -4, -1],
  [3, -5, 8],
  [60, 4, 64],
  [61, 4, 57],
])('a ball at y = %i with dy = %i goes to %i', (y, dy, next) => {
  expect(stepFrom({ y, dy }).state.table.y).toBe(next);
});

test.each([
  [24, -3, 20, -3],
  [24, -3, 21, 3],
  [24, -3, 37, 3],
  [24, -3, 38, -3],
  [27, -3, 30, -3],
  [102, 3, 20, 3],
  [102, 3, 21, -3],
  [105, 3, 37, -3],
  [105, 3, 38, 3],
  [99, 3, 30, 3],
])('with both paddles at 21, a ball from x = %i, dx = %i, y = %i has dx = %i', (x, dx, y, next) => {
  expect(stepFrom({ x, dx, y, dy: 0, player: 21, rival: 21 }).state.table).toMatchObject({ dx: next, points: [0, 0] });
});

test('a return gets a new dy, and is heard', () => {
  const box = stepFrom({ x: 24, y: 0, dy: 9 });
  expect([box.state.table.dy <= 4, box.hertz > 0]).toEqual([true, true]);
});

test('the rival moves 3 px as the rally starts and then every 2 s, towards the ball', () => {
  const box = arrange(start().wait(PLAY_AT), { x: 30, dx: 3, y: 52, dy: 0 });
  expect([0, 1999, 1].map((ms) => box.wait(ms).state.table.rival)).toEqual([44, 44, 47]);
  expect(arrange(box, { x: 30, y: 60 }).wait(2000).state.table.rival).toBe(48);
  expect(arrange(box, { x: 30, y: 0, rival: 2 }).wait(2000).state.table.rival).toBe(0);
});

test.each([
  [{ x: 21, dx: -3 }, [0, 1]],
  [{ x: 108, dx: 3 }, [1, 0]],
])("a ball that leaves from %j makes it %j, and the next rally's start stands for 500 ms", (ball, points) => {
  const box = stepFrom({ ...ball, player: 30 }).tap('down');
  expect(box.wait(499).state.table).toMatchObject({ points, player: 0, rival: 47, x: 63, y: 31, dx: -3 });
  expect(box.wait(1).state.table).toMatchObject({ x: 60, rival: 44 });
  expect(pong.standing(box.state)).toEqual([points[0]]);
});

test.each([
  [4, [160, 2000], [160, 2000]],
  [5, [160, 2000], [140, 2000]],
  [10, [140, 2000], [120, 1800]],
  [50, [60, 1312], [60, 1180]],
  [500, [60, 21], [60, 20]],
])('point %i takes the intervals of ball and rival from %j to %j', (total, [ballMs, rivalMs], next) => {
  const { table } = stepFrom({ x: 21, points: [2, total - 3], ballMs, rivalMs }).wait(500).state;
  expect([table.ballAt - table.rallyAt, table.rivalAt - table.rallyAt]).toEqual(next);
});
