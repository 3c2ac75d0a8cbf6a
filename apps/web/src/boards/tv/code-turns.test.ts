import { codesUp, nextTurn, NO_TURNS } from './code-turns';

test('codes that do not fit take turns, and a new one comes up at once and has a whole turn', () => {
  let turns = NO_TURNS;
  const turn = (waiting) => codesUp((turns = nextTurn(turns, [...waiting], 2)), [...waiting], 2).join('');
  expect([turn('abcde'), turn('abcde'), turn('abcde'), turn('abcde')]).toEqual(['ab', 'cd', 'ea', 'bc']);
  expect(codesUp(turns, [...'abcdef'], 2)).toEqual(['f', 'b']);
  expect([turn('abcdef'), turn('abcdef')]).toEqual(['fc', 'de']);
  turn('f');
  expect(turns.had).toEqual(['f']);
});

test('while codes come as fast as they fit, each is up for a whole turn before it runs out', () => {
  let [turns, waiting] = [NO_TURNS, []];
  const seen = new Set();
  for (let turn = 0; turn < 100; turn++) {
    waiting = [...waiting, ...['a', 'b', 'c'].map((box) => box + turn)].slice(-60);
    turns = nextTurn(turns, waiting, 3);
    for (const code of codesUp(turns, waiting, 3)) seen.add(code);
  }
  expect(seen.size).toBe(300);
});
