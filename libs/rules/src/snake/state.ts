import type { Progress } from '@arcade/engine';

/** The grid, with its outer ring of wall. A cell is `y * COLUMNS + x`. */
export const COLUMNS = 32;
export const ROWS = 16;

export const cellAt = (x: number, y: number): number => y * COLUMNS + x;
export const xOf = (cell: number): number => cell % COLUMNS;
export const yOf = (cell: number): number => Math.floor(cell / COLUMNS);

/** What a step each way adds to a cell. */
export const STRIDES = { up: -COLUMNS, down: COLUMNS, left: -1, right: 1 };
export type Heading = keyof typeof STRIDES;

export interface SnakeState extends Progress {
  phase: 'playing' | 'paused' | 'over' | 'countdown';
  /** Head first. */
  body: number[];
  /** What the body grows to, by one segment a step. */
  length: number;
  heading: Heading;
  turns: Heading[];
  foods: number[];
  score: number;
  stepMs: number;
  /** Until then the pause button does nothing. */
  pauseLockedUntil: number;
  /** The number that the countdown shows. */
  count: number;
  played: boolean;
}
