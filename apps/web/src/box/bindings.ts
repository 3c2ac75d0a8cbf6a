import { domesOf } from './controls';

/** What works one button. A key is a `KeyboardEvent.code`, or a lower-case letter on whichever key bears it. */
export interface Binding {
  button: string;
  keys: string[];
  /** The key to show. */
  hint?: string;
  /** A button of the standard gamepad layout. */
  pad?: number;
}

export const PAD = { a: 0, b: 1, x: 2, y: 3, back: 8, start: 9, up: 12, down: 13, left: 14, right: 15 };

const FIXED = new Map<string, Omit<Binding, 'button'>>([
  ['up', { keys: ['ArrowUp', 'KeyW'], hint: '↑', pad: PAD.up }],
  ['down', { keys: ['ArrowDown', 'KeyS'], hint: '↓', pad: PAD.down }],
  ['left', { keys: ['ArrowLeft', 'KeyA'], hint: '←', pad: PAD.left }],
  ['right', { keys: ['ArrowRight', 'KeyD'], hint: '→', pad: PAD.right }],
  ['restart', { keys: ['r'], hint: 'R', pad: PAD.back }],
  ['pause', { keys: ['p'], hint: 'P', pad: PAD.start }],
]);
/** As the face buttons of most gamepads are coloured. */
const PAD_COLOURS = new Map(Object.entries({ green: PAD.a, red: PAD.b, blue: PAD.x, yellow: PAD.y }));
const PAD_FACE_AND_SHOULDERS = [0, 1, 2, 3, 4, 5, 6, 7];
const DIGITS = 9;

/** Keys and gamepad buttons for any box: a dome has the digit of its place, and its initial if no other has that. */
export function bindingsOf(buttons: readonly string[]): Binding[] {
  const fixed = buttons.flatMap((button) => {
    const binding = FIXED.get(button);
    return binding ? [{ button, ...binding }] : [];
  });
  const domes = domesOf(buttons);
  const initials = domes.map((dome) => dome.charAt(0).toLowerCase());
  const taken = fixed.flatMap(({ keys }) => keys.map((key) => key.replace('Key', '').toLowerCase()));
  const freePads = PAD_FACE_AND_SHOULDERS.filter((pad) => !domes.some((dome) => PAD_COLOURS.get(dome) === pad));

  const placed = domes.map((button, index): Binding => {
    const initial = initials[index] ?? '';
    const isOwn = /[a-z]/.test(initial) && [...initials, ...taken].filter((other) => other === initial).length === 1;
    const digit = index < DIGITS ? String(index + 1) : undefined;
    return {
      button,
      keys: [...(digit ? [`Digit${digit}`, `Numpad${digit}`] : []), ...(isOwn ? [initial] : [])],
      hint: digit ?? (isOwn ? initial.toUpperCase() : undefined),
      pad: PAD_COLOURS.get(button) ?? freePads.shift(),
    };
  });
  return [...placed, ...fixed];
}
