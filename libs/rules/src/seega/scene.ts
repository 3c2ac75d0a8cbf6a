export type Side = 'black' | 'white';

/** What Seega tells a box that can draw a whole board. A cell is `row * 5 + column`. */
export type SeegaScene = {
  /** The true position, by cell. */
  cells: (Side | null)[];
  you: Side;
  turn: Side;
  phase: 'placing' | 'moving' | 'over';
  /** Counts placed pieces and moves, so it changes even when the turn stays with one side. */
  ply: number;
  /** How many pieces you are to place now, and where they may go. */
  toPlace: number;
  places: number[];
  /** Your legal moves, if it is your turn to move. */
  moves: [from: number, to: number][];
  /** The `grid` value of your true pieces. Report it with a bit added to place, or with two flipped to move. */
  grid: number;
  /** The cells where the box's last report is wrong. Reporting `grid` puts them right. */
  wrong: number[];
  /** The cells of the latest placements, or the latest move's from and to; and what that move captured. */
  last: number[];
  captured: number[];
  /** Whether the side that is not on turn had to pass. */
  passed: boolean;
  /** Set when the phase is `over`. Reporting a grid of 0 then asks for the next match. */
  outcome?: 'win' | 'loss' | 'draw';
};
