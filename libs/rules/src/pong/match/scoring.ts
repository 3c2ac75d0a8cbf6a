// Table-tennis scoring.
import type { Seat } from '@arcade/engine';
import type { Pair } from '../court';

const GAME_POINTS = 11;
const CLEAR_POINTS = 2;

export interface Score {
  /** In the present game. */
  points: Pair;
  games: Pair;
  /** In all games. */
  total: Pair;
}

export const LOVE_ALL: Score = { points: [0, 0], games: [0, 0], total: [0, 0] };

const plusOne = ([first, second]: Pair, seat: Seat): Pair => (seat === 0 ? [first + 1, second] : [first, second + 1]);

export function gameWinner({ points: [first, second] }: Score): Seat | undefined {
  if (Math.max(first, second) < GAME_POINTS || Math.abs(first - second) < CLEAR_POINTS) return undefined;
  return first > second ? 0 : 1;
}

export function withPoint(score: Score, seat: Seat): Score {
  const next = { ...score, points: plusOne(score.points, seat), total: plusOne(score.total, seat) };
  return gameWinner(next) === undefined ? next : { ...next, games: plusOne(score.games, seat) };
}

export const isDecided = ({ games }: Score, bestOf: number): boolean => Math.max(...games) * 2 > bestOf;

/** Games decide, and between equals the points of the present game. */
export function placesOf({ games, points }: Score): number[] {
  const lead = games[0] - games[1] || points[0] - points[1];
  return [lead < 0 ? 2 : 1, lead > 0 ? 2 : 1];
}

/** Seat 0 opens the first game and seat 1 the second. The serve changes every two points, and every point from 10-10. */
export function server({ points, games }: Score): Seat {
  const played = points[0] + points[1];
  const changes = played < (GAME_POINTS - 1) * 2 ? played >> 1 : played;
  return (games[0] + games[1] + changes) % 2 === 0 ? 0 : 1;
}
