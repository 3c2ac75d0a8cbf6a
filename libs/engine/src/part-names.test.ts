import { missingParts } from './missing-parts';
import { PartNames } from './part-names';

const NEEDS = { buttons: ['yellow', 'blue'], leds: ['yellow', 'blue'], anyNames: true };

test.each([
  ['by their order', { buttons: ['a', 'b'], leds: ['x', 'y'] }, ['a', 'b'], ['x', 'y']],
  ['by their names first', { buttons: ['blue', 'red'], leds: ['blue', 'red'] }, ['red', 'blue'], ['red', 'blue']],
  ['with their own LEDs', { buttons: ['start', 'a', 'b'], leds: ['power', 'b', 'a'] }, ['a', 'b'], ['a', 'b']],
  ['arrows first', { buttons: ['down', 'pause', 'up'], leds: ['x', 'y'] }, ['up', 'down'], ['x', 'y']],
])("a box's buttons stand in for a game's %s", (_, parts, buttons, leds) => {
  const names = PartNames.of(parts, NEEDS);
  expect(buttons.map((button) => names.forGame(button))).toEqual(NEEDS.buttons);
  const frame = {
    leds: { on: ['blue'], show: { since: 0, steps: [[['yellow'], 5]] } },
    echo: { blue: { leds: ['blue'], hertz: 9 } },
  };
  expect(names.forBox(frame)).toEqual({
    leds: { on: [leds[1]], show: { since: 0, steps: [[[leds[0]], 5]] } },
    echo: { [buttons[1]]: { leds: [leds[1]], hertz: 9 } },
  });
});

test.each([
  [{ buttons: ['a', 'b'], leds: ['x', 'y'] }, NEEDS, []],
  [{ buttons: ['a'], lcd: [16, 2] }, NEEDS, ['second button', 'LED']],
  [{ buttons: ['a', 'b'], oled: [128, 64] }, { ...NEEDS, displayForLeds: true }, []],
  [{ buttons: ['a', 'b'] }, { ...NEEDS, displayForLeds: true }, ['LED']],
])('%j lacks, of %j, %j', (parts, needs, missing) => {
  expect(missingParts(parts, needs)).toEqual(missing);
});
