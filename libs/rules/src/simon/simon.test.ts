import { play } from '@arcade/engine/testing';
import { simon } from './simon';

const otherThan = (colour) => (colour === 'blue' ? 'yellow' : 'blue');

/** Watches the level's show to its end, and gives the colours that it had. */
function watch(box) {
  const { shown } = box;
  box.wait(shown.length * 1250);
  return shown;
}

function reach(level, options = {}) {
  const box = play(simon, options).tap('blue');
  for (let done = 1; done < level; done++) box.tap(...watch(box)).wait(5000);
  return box;
}

test.each([
  ['fr', 'Simon le jeu', 'Meilleur: 4', 'Niveau', 'Mémorise', 'Votre tour', 'Bravo', 'Erreur', 'Partie terminée'],
  ['en', 'Simon', 'Best: 4', 'Level', 'Watch', 'Your turn', 'Well done', 'Wrong', 'Game over'],
])('a match in %s shows every text for its time', (language, title, best, level, show, turn, right, wrong, over) => {
  const box = play(simon, { language, record: 4 });
  expect(box.lcd).toEqual([title, best]);
  const [first] = box.tap('yellow').shown;
  expect(box.wait(1249).lcd).toEqual([`${level} 1`, show]);
  expect(box.wait(1).lcd).toEqual([`${level} 1`, turn]);
  expect(box.tap(first).wait(4999).lcd).toEqual([`${level} 1`, right]);
  expect(box.wait(1).lcd).toEqual([`${level} 2`, show]);
  expect(box.wait(2500).tap(otherThan(first)).wait(4999).lcd).toEqual([`${level} 2`, wrong]);
  expect(box.wait(1).lcd).toEqual([`${level} 2`, over]);
  expect(box.wait(4999).state.done).toBeUndefined();
  expect(box.wait(1).state.done).toBe(true);
  expect(box.scores).toEqual([1]);
});

test('each colour is lit and sounded for 1,000 ms, then dark for 250', () => {
  const box = reach(9, { colours: 3 });
  expect(new Set(box.shown)).toEqual(new Set(['yellow', 'blue', 'red']));
  for (const colour of box.shown) {
    expect([box.wait(999).lit, box.hertz]).toEqual([[colour], { blue: 209, yellow: 252, red: 310 }[colour]]);
    expect([box.wait(1).lit, box.hertz]).toEqual([[], 0]);
    box.wait(250);
  }
  expect(box.hertz).toBe(880);
});

test('right is a low tone then a high one, and wrong one lower tone', () => {
  const box = reach(1);
  const [first] = watch(box);
  expect([box.tap(first).hertz, box.wait(200).hertz]).toEqual([523, 1047]);
  expect(box.wait(4800 + 2500).tap(otherThan(first)).hertz).toBe(131);
});

test('each level adds one colour to the last sequence', () => {
  expect(reach(6).shown.slice(0, -1)).toEqual(reach(5).shown);
});

test('presses during the show are ignored and get no feedback', () => {
  const box = reach(1);
  const { state } = box;
  expect(box.tap('blue', 'yellow').state).toBe(state);
  expect(box.frame.echo).toBeUndefined();
});

test('the turn has no time limit, and a held button lights and sounds', () => {
  const box = reach(1).wait(86_400_000);
  expect(box.lcd[1]).toBe('Your turn');
  expect(box.frame.echo).toEqual({ yellow: { leds: ['yellow'], hertz: 252 }, blue: { leds: ['blue'], hertz: 209 } });
});

test('a press is judged as it goes down, and the verdict waits for that button to come up', () => {
  const box = reach(1);
  const [first] = watch(box);
  expect(box.press(first).tap(otherThan(first)).wait(999).lcd[1]).toBe('Your turn');
  expect(box.release(first).lcd[1]).toBe('Well done');
});

test('the verdict comes after a second if the button stays down', () => {
  const box = reach(1);
  expect(box.press(otherThan(watch(box)[0])).wait(1000).lcd[1]).toBe('Wrong');
  expect(box.scores).toEqual([0]);
});

test('winning level 10 scores 10 and ends the match, and losing on it scores 9', () => {
  const winner = reach(10);
  expect(winner.tap(...watch(winner)).scores).toEqual([10]);
  expect(winner.lcd).toEqual(['Level 10', 'Well done']);
  expect(winner.wait(5000).lcd).toEqual(['Level 10', 'Game over']);
  const loser = reach(10);
  expect(loser.tap(otherThan(watch(loser)[0])).scores).toEqual([9]);
});

test('a match cut short scores the levels completed', () => {
  const { match } = reach(4);
  match.stop('left');
  expect(match.end.scores).toEqual([3]);
});

test('red is no colour in the two-colour game, and three colours are their own variant', () => {
  expect(play(simon).tap('red').match.played).toBe(false);
  expect(reach(10).shown).not.toContain('red');
  const three = simon.options.parse({ colours: 3 });
  expect(simon.needs(three).buttons).toEqual(['yellow', 'blue', 'red']);
  expect(simon.variant(three, 1)).toBe('3');
});

test('the best counts since boot unless a stored record is asked for', () => {
  expect([{}, { best: 'fleet' }].map((options) => simon.best(simon.options.parse(options)))).toEqual(['boot', 'fleet']);
});
