import type { Progress, Seat } from '@arcade/engine';
import { count } from './cells';
import { isPlacing, type Position } from './position';

/** What a seat's sensors last reported, and when what is wrong with it last changed. */
export interface Board {
  sensed: number;
  since: number;
}

export interface SeegaState extends Progress {
  position: Position;
  boards: readonly [Board, Board];
  /** The latest turn: who took it and when, its cells in order, and the set that it captured. */
  last: { seat: Seat; at: number; cells: number[]; captured: number };
  /** Whether a person has placed a piece. Stray pieces on a board are no play, and nor is the computer's opening. */
  played: boolean;
}

/** The cells where a seat's board differs from the true position. One piece lifted to be moved is no mistake. */
export function wrongCells({ position, boards, scores }: SeegaState, seat: Seat): number {
  const own = position.pieces[seat];
  const difference = own ^ boards[seat].sensed;
  const isLift = position.turn === seat && !isPlacing(position) && count(difference) === 1 && (difference & own) !== 0;
  return isLift || scores ? 0 : difference;
}
