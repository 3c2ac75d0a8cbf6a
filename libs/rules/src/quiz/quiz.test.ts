import { play } from '@arcade/engine/testing';
import { quiz } from './quiz';

const questions = [
  { question: 'Sky?', answers: ['Green', 'Blue'], right: 1 },
  { question: 'Two and two?', answers: ['3', '5', '4'], right: 2 },
];

test("a seat's first press counts, a right one scores 1,000, and the host goes on", () => {
  const box = play(quiz, { seats: 4, questions });
  box.at(0).tap('blue', 'yellow').at(1).tap('yellow', 'blue').at(2).tap('red', 'blue');
  expect([box.lcd, box.lit, box.stage.seats]).toEqual([
    ['Question 1/2', 'Answer 2 is in'],
    ['blue'],
    [...Array(3).fill({ mark: 'done' }), {}],
  ]);

  expect(box.next().stage.choices).toEqual([
    { button: 'yellow', text: 'Green', count: 1, isRight: false },
    { button: 'blue', text: 'Blue', count: 2, isRight: true },
  ]);
  expect([0, 1, 3].map((seat) => box.at(seat).lcd[0])).toEqual(['Right! +1000', 'Wrong', 'No answer']);
  expect(box.at(3).tap('blue').wait(3_600_000).stage.next.label).toBe('Next question');
  box.next().tap('red').wait(30_000);
  expect([box.stage.next.label, box.scores]).toEqual(['Show the podium', undefined]);
  expect(box.next().scores).toEqual([2000, 0, 1000, 0]);
});

test('the answer is shown when everyone has chosen', () => {
  expect(play(quiz, { seats: 2, questions }).tap('blue').at(1).tap('blue').wait(800).stage.standings).toBe(true);
});

test("the host's button for a moment that has passed does nothing", () => {
  const box = play(quiz, { questions });
  const again = { type: 'move', seat: 0, move: box.stage.next.step };
  expect(box.input(again).input(again).state).toMatchObject({ phase: 'reveal', index: 0 });
});

test.each([
  [0, 1000],
  [5000, 750],
  [9999, 500],
])('with the speed bonus, a right answer after %d of 10,000 ms scores %d', (ms, points) => {
  const box = play(quiz, { seats: 2, questions, speedBonus: true, seconds: 10 });
  expect(box.wait(ms).tap('blue').next().state.totals).toEqual([points, 0]);
});

test('nothing that is shown before the answer depends on which is right', () => {
  const shown = [0, 1].map((right) => {
    const box = play(quiz, { seats: 3, questions: [{ ...questions[0], right }] })
      .tap('blue')
      .at(1)
      .tap('yellow');
    return JSON.stringify([
      box.match.overview(),
      quiz.needs(box.match.setup.options),
      [0, 1, 2].map((seat) => box.at(seat).frame),
    ]);
  });
  expect(shown[0]).toBe(shown[1]);
});

test('it needs as many buttons as its longest question has answers, and refuses a right answer that is none', () => {
  expect(quiz.needs(quiz.options.parse({ questions })).buttons).toEqual(['yellow', 'blue', 'red']);
  expect(quiz.options.safeParse({ questions: [{ ...questions[0], right: 2 }] }).success).toBe(false);
});

test('its sheet has a row for each seat and each question, and keeps the answers to one that is still open', () => {
  const box = play(quiz, { seats: 2, questions }).wait(1200).tap('blue').next().next();
  const asked = { number: 1, question: 'Sky?', 'right answer': 'Blue' };
  expect(box.match.sheet()).toEqual([
    { seat: 0, cells: { ...asked, answer: 'Blue', right: 1, points: 1000, 'time (ms)': 1200 } },
    { seat: 1, cells: { ...asked, answer: null, right: 0, points: 0, 'time (ms)': null } },
  ]);
  expect(box.tap('red').match.sheet()[1].cells).toMatchObject({ number: 2, answer: '4', right: 1, points: null });
});
