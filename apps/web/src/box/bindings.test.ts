import { bindingsOf, PAD } from './bindings';

const keysOf = (buttons) => Object.fromEntries(bindingsOf(buttons).map(({ button, keys }) => [button, keys]));

test('a dome has the digit of its place and its initial', () => {
  expect(keysOf(['yellow', 'blue'])).toEqual({ yellow: ['Digit1', 'Numpad1', 'y'], blue: ['Digit2', 'Numpad2', 'b'] });
});

test('no key or gamepad button works two buttons, whatever a game calls them', () => {
  const bindings = bindingsOf(['red', 'restart', 'blue', 'black', 'up', 'white', 'fire', 'constructor']);
  const keys = bindings.flatMap(({ keys }) => keys.map((key) => key.replace('Key', '').toLowerCase()));
  expect(new Set(keys).size).toBe(keys.length);
  expect(new Set(bindings.map(({ pad }) => pad)).size).toBe(8);
  expect(bindings.every(({ hint, pad }) => hint && pad !== undefined)).toBe(true);
});

test('a colour is on the gamepad button of that colour', () => {
  const pads = bindingsOf(['red', 'yellow', 'green', 'blue']).map(({ pad }) => pad);
  expect(pads).toEqual([PAD.b, PAD.y, PAD.a, PAD.x]);
});
