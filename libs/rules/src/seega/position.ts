// The game itself, with no boards and no clock.
import type { Seat } from '@arcade/engine';
import { hasBarrier } from './barrier';
import { ALL, around, CENTRE, count, down, left, right, up } from './cells';

export const BLACK = 0;
export const WHITE = 1;
const PLACEMENTS = 24;
const MAX_QUIET_MOVES = 100;

export interface Position {
  /** A set of cells for each seat. */
  pieces: readonly [black: number, white: number];
  turn: Seat;
  /** Pieces placed and moves made. */
  ply: number;
  /** Moves since the last capture. */
  quiet: number;
}

export const EMPTY_BOARD: Position = { pieces: [0, 0], turn: WHITE, ply: 0, quiet: 0 };

export const other = (seat: Seat): Seat => (seat === BLACK ? WHITE : BLACK);
export const isPlacing = ({ ply }: Position): boolean => ply < PLACEMENTS;
const emptyOf = ({ pieces }: Position): number => ALL & ~(pieces[BLACK] | pieces[WHITE]);
export const leadOf = ({ pieces }: Position, seat: Seat): number => count(pieces[seat]) - count(pieces[other(seat)]);

/** How many pieces the side on turn has yet to place in this turn, and where they may go. */
export const toPlace = (position: Position): number => (isPlacing(position) ? 2 - (position.ply % 2) : 0);
export const placesOf = (position: Position): number => (isPlacing(position) ? emptyOf(position) & ~CENTRE : 0);

/** Each move of a side's pieces into these empty cells, as the set of its two cells. */
export function movesInto(empty: number, own: number): number[] {
  const moves = [];
  for (let movers = own & around(empty); movers !== 0; movers &= movers - 1) {
    const from = movers & -movers;
    for (let targets = around(from) & empty; targets !== 0; targets &= targets - 1) {
      moves.push(from | (targets & -targets));
    }
  }
  return moves;
}

export const movesOf = (own: number, enemy: number): number[] => movesInto(ALL & ~(own | enemy), own);

/** The cells from which a side would capture, if it could move a piece there. */
export function ambushesOf(own: number, enemy: number): number {
  const prey = enemy & ~CENTRE;
  return up(prey & up(own)) | down(prey & down(own)) | left(prey & left(own)) | right(prey & right(own));
}

export function capturedBy(move: number, own: number, enemy: number): number {
  const to = move & ~own;
  const prey = enemy & ~CENTRE;
  return prey & ((up(to) & down(own)) | (down(to) & up(own)) | (left(to) & right(own)) | (right(to) & left(own)));
}

/** Whether the side on turn may change just these cells: one or two placements, or a move's from and to. */
export function isLegal(position: Position, change: number): boolean {
  const { pieces, turn } = position;
  if (!isPlacing(position)) return movesOf(pieces[turn], pieces[other(turn)]).includes(change);
  return change !== 0 && (change & ~placesOf(position)) === 0 && count(change) <= toPlace(position);
}

/** The position after a legal change. A side that cannot move passes. */
export function after(position: Position, change: number): Position {
  const { pieces, turn } = position;
  const placing = isPlacing(position);
  const captured = placing ? 0 : capturedBy(change, pieces[turn], pieces[other(turn)]);
  const own = pieces[turn] ^ change;
  const enemy = pieces[other(turn)] & ~captured;
  const ply = position.ply + (placing ? count(change) : 1);
  const goesOn = ply < PLACEMENTS ? ply % 2 === 1 : (around(enemy) & ~own & ~enemy) === 0;
  return {
    pieces: turn === BLACK ? [own, enemy] : [enemy, own],
    turn: goesOn ? turn : other(turn),
    ply,
    quiet: placing || captured ? 0 : position.quiet + 1,
  };
}

export function isOver({ pieces: [black, white], ply, quiet }: Position): boolean {
  if (ply <= PLACEMENTS) return false;
  return !black || !white || quiet >= MAX_QUIET_MOVES || (hasBarrier(black, white) && hasBarrier(white, black));
}
