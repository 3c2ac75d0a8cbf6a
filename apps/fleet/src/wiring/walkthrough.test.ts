import { BUILDS } from '@arcade/virtual';
import { STEP_MS, Walkthrough } from './walkthrough';

/** A person who does as asked, at a box whose buttons and LEDs are wired to others, or with null to nothing. */
function walk(parts, { buttons = {}, leds = {}, dead = [] } = {}) {
  const test = new Walkthrough(parts, 0);
  const wired = (wires, name) => (name in wires ? wires[name] : name);
  for (let now = 0; test.step;) {
    const { part, name } = test.step;
    const anyWorking = parts.buttons.find((button) => wired(buttons, button));
    const finger = part === 'button' ? name : part === 'led' ? wired(leds, name) : !dead.includes(part) && anyWorking;
    const reported = finger && wired(buttons, finger);
    if (reported) test.pressed(reported, (now += 2000));
    else test.tick((now += STEP_MS));
  }
  return faultsOf(test);
}

const faultsOf = ({ info }) =>
  info.findings
    .filter(({ verdict }) => verdict !== 'ok')
    .map(({ message }) => message.split('. ')[0].replace(/\.$/, ''));

test.each(['simon', 'senso', 'snake', 'pong'])('a sound %s box passes', (build) => {
  expect(walk(BUILDS[build])).toEqual([]);
});

test('swapped buttons are named, and their LEDs are not blamed', () => {
  expect(walk(BUILDS.simon, { buttons: { yellow: 'blue', blue: 'yellow' } })).toEqual([
    'Button "yellow" is swapped: it comes in as "blue"',
    'Button "blue" is swapped: it comes in as "yellow"',
  ]);
});

test('swapped LEDs are named, and their buttons are not blamed', () => {
  expect(walk(BUILDS.senso, { leds: { red: 'green', green: 'red' } })).toEqual([
    'LED "red" is swapped: "green" lights in its place',
    'LED "green" is swapped: "red" lights in its place',
  ]);
});

test('a dead LED, buzzer and display are named', () => {
  expect(walk(BUILDS.simon, { leds: { red: null }, dead: ['buzzer', 'lcd'] })).toEqual([
    'LED "red" is dead: it stayed dark',
    'The buzzer is dead: it made no tone',
    'The LCD is dead: it could not be read',
  ]);
});

test('the LED of a dead button is not called dead', () => {
  expect(walk(BUILDS.simon, { buttons: { blue: null } })).toEqual([
    'Button "blue" is dead: no press came',
    'LED "blue" was not tested',
  ]);
});

test('a double press blames no button or LED, and passes no display unseen', () => {
  const test = new Walkthrough(BUILDS.simon, 0);
  for (let now = 0; test.step; now += 2000) {
    const { index } = test.info.step;
    const button = test.step.name ?? 'red';
    test.pressed(button, now);
    if (test.step?.name !== button) test.pressed(button, now + 200);
    expect(test.info.findings).toHaveLength(index + 1);
  }
  expect(faultsOf(test)).toEqual([]);
});

test('two buttons on one pin are found when the second is pressed again', () => {
  expect(walk(BUILDS.simon, { buttons: { blue: 'yellow' } })[0]).toBe(
    'Button "blue" is swapped: it comes in as "yellow"',
  );
});

test('a step back forgets a slip of the finger, also when the LEDs are judged', () => {
  const test = new Walkthrough({ buttons: ['a', 'b'], leds: ['a', 'b'] }, 0);
  test.pressed('b', 0);
  expect(() => test.goBackTo(2, 0)).toThrow('has not come to step 2');
  test.goBackTo(0, 0);
  for (const button of 'abab') test.pressed(button, 0);
  expect([test.info.state, faultsOf(test)]).toEqual(['finished', []]);
});

test('a board is tested by moving one piece from lit cell to lit cell, and by answers from the console', () => {
  const test = new Walkthrough({ grid: [2, 2], leds: ['green', 'red'] }, 0);
  test.answer(0, 'saw:green', 0);
  expect(() => test.answer(0, 'saw:green', 0)).toThrow('not at step 0');
  expect(() => test.answer(1, 'maybe', 0)).toThrow('It has: saw:green, saw:red, none, skip');
  test.answer(1, 'none', 0);
  for (const grid of [0b0001, 0, 0b0100, 0, 0b0010, 0]) test.sensed(grid, 0);
  test.answer(5, 'yes', 0);

  expect(test.info.state).toBe('finished');
  expect(faultsOf(test)).toEqual([
    'LED "red" is dead: it stayed dark',
    'Cell 2 is swapped: its LED led to the sensor of cell 3',
    'Cell 3 is swapped: its LED led to the sensor of cell 2',
    'Cell 4 has a dead sensor: it lights, but feels no piece',
  ]);
});
