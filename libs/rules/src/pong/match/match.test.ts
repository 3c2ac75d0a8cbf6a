import { Screen } from '@arcade/engine';
import { play } from '@arcade/engine/testing';
import { pong } from '../pong';
import { PX } from './ball';
import { rivalSpeed } from './rival';
import { gameWinner, server } from './scoring';

const start = (options = {}) => play(pong, options).wait(2500);
const paddle = (box) => box.pixels(19, 0, 1, 64).indexOf('#');

function arrange(box, { x, y, dx, hits = 0 }, rest = {}) {
  const { serveAt, ...table } = box.state.table;
  const ball = { x: x * PX, y: y * PX, dx: dx * PX, dy: 0, hits, tail: [] };
  box.match.state = { ...box.state, table: { ...table, ball, ...rest } };
  return box;
}

/** Sends the ball past the other seat, this many times. */
function win(box, seat, points = 1) {
  for (let point = 0; point < points; point++) {
    arrange(box.tap('up'), seat ? { x: 18, y: 62, dx: -2 } : { x: 108, y: 62, dx: 2 }, { paddles: [0, 0] }).wait(40);
  }
  return box;
}

test.each([
  [[10, 0], undefined],
  [[11, 9], 0],
  [[11, 10], undefined],
  [[12, 14], 1],
])('at %j the game goes to seat %s', (points, winner) => {
  expect(gameWinner({ points })).toBe(winner);
});

test('the serve changes every two points, every point from 10-10, and alternates by game', () => {
  const servers = (games) =>
    Array.from({ length: 25 }, (_, played) => server({ games, points: [played >> 1, (played + 1) >> 1] })).join('');
  expect(servers([0, 0])).toBe('0011001100110011001101010');
  expect(servers([0, 1])).toBe('1100110011001100110010101');
});

test("the ball rests on the server's paddle for a second", () => {
  const box = win(start(), 0, 2).wait(960);
  expect(box.pixels(101, 8, 4, 3)).toEqual(['.#.#', '####', '.#.#']);
  expect(box.wait(80).state.table.ball.x).toBe(100 * PX);
});

test.each([
  ['en', 'Won!'],
  ['fr', 'Gagné !'],
])('a match ends in %s with points won less points lost, and the next follows', (language, text) => {
  const box = win(win(start({ language }), 1, 4), 0, 11);
  expect(box.scores).toEqual([7]);
  expect(box.screen.fill(0, 0, 17, 64).fill(111, 0, 17, 64).bytes).toEqual(
    new Screen().centred(text, 24, 2).fill(0, 0, 17, 64).fill(111, 0, 17, 64).bytes,
  );
  expect(box.wait(3000).state.done).toBe(true);
});

test('best of three goes on until one side has two games, and counts the points of all', () => {
  const box = win(start({ bestOf: 3 }), 0, 11).wait(3000);
  expect([box.scores, box.state.table.score.points, box.pixels(0, 0, 2, 3)]).toEqual([
    undefined,
    [0, 0],
    ['##', '##', '..'],
  ]);
  win(win(box, 0, 3), 1, 11).wait(3000);
  expect(win(box, 1, 11).scores).toEqual([14 - 22]);
});

test('the rebound is steeper the further from the centre of the paddle, and beyond it is a miss', () => {
  const [top, upper, centre, bottom, miss] = [22, 27, 31.5, 41, 43].map(
    (y) => arrange(start(), { x: 26, y, dx: -2 }).wait(40).state.table.ball,
  );
  expect([top.dy, upper.dy, centre.dy, bottom.dy]).toEqual([-34, -16, 0, 34]);
  expect([top.dx > 0, miss.dx > 0]).toEqual([true, false]);
});

test('the ball speeds up with each return, and grows a tail', () => {
  const fresh = arrange(start(), { x: 26, y: 31.5, dx: -2 }).wait(240);
  const late = arrange(start(), { x: 28, y: 31.5, dx: -4, hits: 3 }).wait(240);
  expect([fresh.state.table.ball.dx, late.state.table.ball.dx]).toEqual([2.25 * PX, 4.25 * PX]);
  expect(fresh.pixels(26, 32, 22, 1)).toEqual(['.......####...........']);
  expect(late.pixels(26, 32, 22, 1)).toEqual(['..#....#...#...#..###.']);
});

test('a held button keeps the paddle moving until it is let go, and the later of two wins', () => {
  const box = start();
  expect(paddle(box.press('up'))).toBe(21);
  expect(paddle(box.wait(200))).toBe(11);
  expect(paddle(box.press('down').wait(200))).toBe(24);
  expect(paddle(box.release('down').wait(1000))).toBe(0);
  expect(paddle(box.release('up').tap('down').wait(200))).toBe(3);
});

test('the rival returns a flat ball, and a steep one beats it until it has quickened', () => {
  const answers = (dy, points) => {
    const box = start();
    const ball = { x: 50 * PX, y: 8 * PX, dx: 64, dy, hits: 0, tail: [] };
    const score = { points, games: [0, 0], total: [0, 0] };
    return arrange(box, ball, { ball, score, aim: 0, paddles: [0, 0] }).wait(600).state.table.score.total[0] === 0;
  };
  expect([answers(0, [0, 0]), answers(40, [0, 0]), answers(40, [9, 0])]).toEqual([true, false, true]);
  expect(rivalSpeed({ points: [0, 0], games: [1, 0] })).toBeGreaterThan(rivalSpeed({ points: [0, 0], games: [0, 0] }));
});

test('two people each move and see their own paddle on the left, and each gets a score', () => {
  const box = start({ seats: 2 }).wait(400);
  const other = box.opponent.tap('down');
  expect([paddle(box), paddle(other)]).toEqual([24, 27]);
  expect(other.pixels(18, 0, 91, 64)).toEqual(box.pixels(18, 0, 91, 64).map((row) => [...row].reverse().join('')));
  expect(paddle(other.wait(1000))).toBe(27);
  expect(win(win(box, 0, 2), 1, 11).scores).toEqual([-9, 9]);
  expect([box.hertz, other.hertz]).toEqual([147, 659]);
});

test('one of two who leaves loses, even from ahead', () => {
  const { match } = win(start({ seats: 2 }), 0, 5);
  match.stop('left', 0);
  expect(match.end.scores).toEqual([-1, 1]);
});

test('the winner of a best of three comes first, though with fewer points', () => {
  const box = start({ seats: 2, bestOf: 3 });
  win(win(box, 1, 9), 0, 11).wait(3000);
  win(box, 1, 11).wait(3000);
  win(win(box, 1, 9), 0, 11);
  expect([box.scores, box.places]).toEqual([
    [-7, 7],
    [1, 2],
  ]);
});
