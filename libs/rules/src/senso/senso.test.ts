import { Match } from '@arcade/engine';
import { play } from '@arcade/engine/testing';
import { senso } from './senso';

const ALL = ['red', 'yellow', 'green', 'blue'];
const HERTZ = { red: 523, yellow: 587, green: 659, blue: 698 };
const otherThan = (colour) => (colour === 'red' ? 'blue' : 'red');

/** From the start of a show: watches it, repeats it, and waits for what comes next. */
function repeat(box, beatMs) {
  const { shown } = box;
  box.wait(shown.length * (beatMs + 100)).tap(...shown);
  return box.wait(400 + beatMs);
}

/** From Waiting to the start of the fanfare. */
function winRound(box, beatMs) {
  box.tap('red').wait(beatMs);
  for (let length = 1; length <= 10; length++) repeat(box, beatMs);
  return box;
}

test('all four LEDs wait for any button, and a second of dark comes before the first colour', () => {
  const box = play(senso);
  expect(box.wait(3_600_000).lit).toEqual(ALL);
  expect(box.tap('green').wait(999).lit).toEqual([]);
  expect(box.wait(1).lit).toHaveLength(1);
});

test('one sequence is shown at each length, each colour for a beat with its tone, then 100 ms dark', () => {
  const box = play(senso).tap('red').wait(1000);
  let before = [];
  for (let length = 1; length <= 10; length++) {
    const { shown } = box;
    expect(shown).toEqual([...before, expect.any(String)]);
    for (const colour of shown) {
      expect([box.wait(999).lit, box.hertz]).toEqual([[colour], HERTZ[colour]]);
      expect([box.wait(1).lit, box.hertz]).toEqual([[], 0]);
      box.wait(100);
    }
    expect(box.tap(...shown).wait(1399).lit).toEqual([]);
    box.wait(1);
    before = shown;
  }
  expect(new Set(before)).toEqual(new Set(ALL));
});

test('a press flashes its colour and tone for 300 ms, and only counts once the show is over', () => {
  const box = play(senso).tap('red').wait(2099);
  const { state } = box;
  expect(box.tap(...ALL).state).toBe(state);
  expect(box.wait(1).frame.echo.green).toEqual({ leds: ['green'], hertz: 659, ms: 300 });
});

test('presses count in the order that they go down, even while others are held', () => {
  const box = repeat(repeat(play(senso).tap('red').wait(1000), 1000), 1000);
  const { shown } = box;
  box.wait(3300);
  for (const colour of shown) box.press(colour);
  expect(box.wait(1400).shown).toHaveLength(4);
});

test('a wrong press lights the right colour over a low tone, and ends the match', () => {
  const box = repeat(play(senso).tap('red').wait(1000), 1000);
  const [first, second] = box.shown;
  expect(box.wait(2200).tap(first, otherThan(second)).scores).toEqual([1]);
  expect([box.wait(999).lit, box.hertz]).toEqual([[second], 131]);
  expect([box.wait(1).lit, box.hertz, box.wait(99).state.done]).toEqual([[], 0, undefined]);
  expect([box.wait(1).lit, box.state.done]).toEqual([ALL, true]);
});

test('a round won brings a fanfare, and then a new sequence that is 100 ms quicker', () => {
  const box = winRound(play(senso), 1000);
  const { sequence } = box.state;
  expect(box.lit).toEqual(ALL);
  expect(box.frame.sound.steps).toEqual([
    [880, 200, 100],
    [988, 200, 100],
    [1047, 750, 1250],
  ]);
  expect(box.wait(2599).tap('red').lit).toEqual(ALL);
  expect(box.wait(1).tap('red').wait(899).lit).toEqual([]);
  expect(box.wait(1).frame.leds.show.steps).toEqual([[expect.any(Array), 900, 100]]);
  expect(box.state.sequence).not.toEqual(sequence);
  expect(senso.standing(box.state)).toEqual([10]);
});

test('ten rounds score 100, and end with ten laps of running light', () => {
  const box = play(senso);
  for (let beatMs = 1000; beatMs >= 100; beatMs -= 100) winRound(box, beatMs).wait(2600);
  expect(box.scores).toEqual([100]);
  const lights = Array.from({ length: 80 }, (_, index) => box.wait(index && 200).lit[0]);
  expect(lights).toEqual(Array(10).fill(['red', 'yellow', 'green', 'blue', 'blue', 'green', 'yellow', 'red']).flat());
  expect([box.wait(199).state.done, box.wait(1).state.done]).toEqual([undefined, true]);
});

test('a new sequence goes to the debug log', () => {
  const lines = [];
  const match = new Match(senso, { options: {}, seats: 1, best: 0, seed: 1 }, { debug: (line) => lines.push(line) });
  match.input(0, { type: 'press', seat: 0, button: 'red' });
  expect(lines).toEqual([`Senso round 1: ${match.state.sequence.join(' ')}`]);
});
