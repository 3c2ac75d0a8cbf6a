// A set of cells is a number with bit `row * 5 + column` for each, just as a box's `grid` sensor reports it.

export const CELL_COUNT = 25;
export const ALL = (1 << CELL_COUNT) - 1;
export const CENTRE = 1 << 12;
const LEFT_COLUMN = 0b00001_00001_00001_00001_00001;
const RIGHT_COLUMN = LEFT_COLUMN << 4;

export const up = (set: number): number => set >> 5;
export const down = (set: number): number => (set << 5) & ALL;
export const left = (set: number): number => (set & ~LEFT_COLUMN) >> 1;
export const right = (set: number): number => (set & ~RIGHT_COLUMN) << 1;

/** The cells that share a side with any of these. */
export const around = (set: number): number => up(set) | down(set) | left(set) | right(set);

export function count(set: number): number {
  let cells = 0;
  for (; set !== 0; set &= set - 1) cells++;
  return cells;
}

export function cellsOf(set: number): number[] {
  return [...Array(CELL_COUNT).keys()].filter((cell) => set & (1 << cell));
}

export const setOf = (cells: readonly number[]): number => cells.reduce((set, cell) => set | (1 << cell), 0);
