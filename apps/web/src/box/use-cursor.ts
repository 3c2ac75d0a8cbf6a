import { type KeyboardEvent, type RefObject, useState } from 'react';
import { PAD } from './bindings';
import { useGamepad } from './gamepad';

const SIDE = 5;
export const CENTRE = 12;

const STEPS = [
  { key: 'ArrowUp', pad: PAD.up, by: -SIDE },
  { key: 'ArrowDown', pad: PAD.down, by: SIDE },
  { key: 'ArrowLeft', pad: PAD.left, by: -1 },
  { key: 'ArrowRight', pad: PAD.right, by: 1 },
];

export const columnOf = (cell: number): number => cell % SIDE;
export const rowOf = (cell: number): number => Math.floor(cell / SIDE);

interface Cursor {
  cursor: number;
  setCursor: (cell: number) => void;
  onKeyDown: (event: KeyboardEvent) => void;
}

/** Moves the focus over a board's cells by arrow keys and gamepad. `onPadA` gets the cell under it. */
export function useCursor(board: RefObject<HTMLElement | null>, onPadA: (cell: number) => void): Cursor {
  const [cursor, setCursor] = useState(CENTRE);

  const step = (by: number): void => {
    const to = cursor + by;
    const isInLine = columnOf(to) === columnOf(cursor) || rowOf(to) === rowOf(cursor);
    const cell = board.current?.children[isInLine ? to : cursor];
    // eslint-disable-next-line arcade/oldest-browser -- Without it, only a gamepad's cursor goes unmarked.
    if (cell instanceof HTMLButtonElement) cell.focus({ focusVisible: true });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const by = STEPS.find(({ key }) => key === event.key)?.by;
    if (by === undefined) return;
    event.preventDefault();
    step(by);
  };
  useGamepad((pad, down) => {
    if (!down) return;
    if (pad === PAD.a) onPadA(cursor);
    else step(STEPS.find((candidate) => candidate.pad === pad)?.by ?? 0);
  });

  return { cursor, setCursor, onKeyDown };
}
