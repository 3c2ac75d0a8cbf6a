import { Screen } from '@arcade/engine';
import { play } from '@arcade/engine/testing';
import { snake } from './snake';
import { cellAt, xOf, yOf } from './state';

const head = (box) => [xOf(box.state.body[0]), yOf(box.state.body[0])];
const FAR_FOODS = [cellAt(1, 14), cellAt(2, 14)];

function start(state = {}, options = {}) {
  const box = play(snake, options);
  box.match.state = { ...box.state, foods: FAR_FOODS, ...state };
  return box;
}

const foodAhead = { foods: [cellAt(17, 8), cellAt(1, 14)] };

test('it starts at once with three segments heading right, and steps every 300 ms', () => {
  const box = start();
  expect(box.pixels(55, 32, 14, 4)).toEqual(['.############.', '.##########.#.', '.############.', '.############.']);
  expect([head(box.wait(299)), head(box.wait(1)), head(box.wait(300))]).toEqual([
    [16, 8],
    [17, 8],
    [18, 8],
  ]);
});

test('food is a ring, and the frame is the inner edge of the wall', () => {
  const box = start();
  expect(box.pixels(2, 56, 6, 6)).toEqual(['.#.##.', '.##..#', '.##..#', '.#.##.', '.#####', '......']);
  expect(box.pixels(123, 2, 3, 3)).toEqual(['...', '##.', '.#.']);
});

test.each([0, 42, 123])('a score of %i is drawn within its corner', (score) => {
  const [plain, scored] = [start({ score: 1 }), start({ score })];
  expect(scored.pixels(0, 0, 20, 16)).not.toEqual(plain.pixels(0, 0, 20, 16));
  expect(scored.screen.fill(0, 0, 20, 16).bytes).toEqual(plain.screen.fill(0, 0, 20, 16).bytes);
});

test.each([
  [[], 14, [30, 8]],
  [['up'], 7, [16, 1]],
  [['down'], 6, [16, 14]],
  [['up', 'left'], 16, [1, 7]],
])('after turns %j the snake lives for %i steps, and then meets the wall', (turns, steps, last) => {
  const box = start().tap(...turns);
  expect([head(box.wait(steps * 300)), box.scores]).toEqual([last, undefined]);
  expect(box.wait(300).scores).toEqual([0]);
});

test.each([
  ['en', (screen) => screen.centred('Game Over', 11, 2)],
  ['fr', (screen) => screen.centred('Partie', 2, 2).centred('terminée', 19, 2)],
])('the end is told in %s, and stays until restart', (language, draw) => {
  const box = start({}, { language }).wait(3_600_000).tap('up', 'pause');
  expect(box.screen.fill(0, 40, 128, 24, false).bytes).toEqual(draw(new Screen()).bytes);
  expect(box.state.done).toBeUndefined();
  expect(box.tap('restart').wait(3000).state.done).toBe(true);
});

test("the tail's present cell kills", () => {
  const box = start({ body: [cellAt(16, 8), cellAt(15, 8), cellAt(15, 9), cellAt(16, 9)], length: 4 });
  expect(box.tap('down').wait(300).scores).toEqual([0]);
});

test('eating scores, moves that food, adds three segments one a step, and takes 20 ms off the step', () => {
  const box = start(foodAhead).wait(300);
  expect(box.state.score).toBe(1);
  expect(box.state.foods.map((food) => foodAhead.foods.includes(food))).toEqual([false, true]);
  box.match.state = { ...box.state, foods: FAR_FOODS };
  expect([279, 1, 280, 280, 280].map((ms) => box.wait(ms).state.body.length)).toEqual([3, 4, 5, 6, 6]);
});

test.each([
  ['classic', 60, 40],
  ['classic', 40, 40],
  ['gentle', 300, 290],
  ['gentle', 100, 100],
])('at the %s pace, food takes a step of %i ms to %i', (pace, stepMs, next) => {
  expect(start({ ...foodAhead, stepMs }, { pace }).wait(300).state.wakeAt).toBe(300 + next);
});

test('at 99 segments food still scores, but neither lengthens nor quickens', () => {
  expect(start({ ...foodAhead, length: 96 }).wait(300).state).toMatchObject({ length: 99, stepMs: 280 });
  expect(start({ ...foodAhead, length: 99 }).wait(300).state).toMatchObject({ length: 99, stepMs: 300, score: 1 });
});

test('food is never on a wall, the snake, the score or the other food', () => {
  for (let seed = 0; seed < 500; seed++) {
    for (const { foods, body } of [play(snake, { seed }).state, start(foodAhead, { seed }).wait(300).state]) {
      const isFree = (x, y) => x > 0 && x < 31 && y > 0 && y < 15 && (x >= 5 || y >= 4);
      expect(new Set(foods.filter((food) => isFree(xOf(food), yOf(food)) && !body.includes(food))).size).toBe(2);
    }
  }
});

test('the snake cannot reverse, and two quick turns are taken one a step while a third is dropped', () => {
  expect(head(start().tap('left').wait(300))).toEqual([17, 8]);
  const box = start().tap('up', 'down', 'left', 'down');
  expect([300, 300, 300].map((ms) => head(box.wait(ms)))).toEqual([
    [16, 7],
    [15, 7],
    [14, 7],
  ]);
});

test('pause shows only PAUSED, takes no turns, and toggles at most once in 500 ms', () => {
  const paused = new Screen().text('PAUSED', 34, 24, 2).bytes;
  const box = start().tap('pause');
  expect(box.wait(499).tap('pause', 'up').screen.bytes).toEqual(paused);
  expect(head(box.wait(1).tap('pause').wait(300).tap('pause').wait(300))).toEqual([18, 8]);
});

test('restart ends the match at any time, and counts 3, 2, 1', () => {
  const box = start(foodAhead).wait(300).tap('pause', 'restart');
  expect(box.scores).toEqual([1]);
  for (const count of ['3', '2', '1']) {
    expect(box.tap('restart').wait(999).screen.bytes).toEqual(new Screen().centred(count, 18, 4).bytes);
    box.wait(1);
  }
  expect(box.state.done).toBe(true);
});

test('a match is played once it is steered, and restart is no play', () => {
  expect(start().tap('left', 'restart').match.played).toBe(false);
  expect(start().tap('up').match.played).toBe(true);
});
