// What the room games have in common.
import type { Frame, Step } from '@arcade/engine';

export const MAX_SEATS = 200;

/** The usual boxes have these, in this order of likelihood. */
export const COLOURS = ['yellow', 'blue', 'red', 'green'] as const;

export const TUNES = {
  good: [
    [523, 120],
    [659, 120],
    [1047, 300],
  ],
  bad: [[131, 500]],
  begin: [
    [659, 90, 30],
    [880, 160],
  ],
} satisfies Record<string, Step[]>;

const LARGE_LETTERS = 10;

/** Two lines on whichever display a box has. An OLED has the first in large letters, if they fit. */
export function displayed(first: string, second = ''): Frame {
  const size = first.length > LARGE_LETTERS ? 1 : 2;
  return { lcd: [first, second], oled: (screen) => screen.centred(first, 24 - 4 * size, size).centred(second, 42) };
}

export const forEachSeat = <Value>(seats: number, value: Value): Value[] => Array.from({ length: seats }, () => value);

export function withSeat<Value>(values: Value[], seat: number, value: Value): Value[] {
  const copy = values.slice();
  copy[seat] = value;
  return copy;
}
