import { pick } from '../pick';
import { ALL, around, cellsOf, CENTRE, count } from './cells';
import {
  after,
  ambushesOf,
  capturedBy,
  isOver,
  isPlacing,
  leadOf,
  movesInto,
  movesOf,
  other,
  placesOf,
  type Position,
} from './position';

export type Level = 'easy' | 'hard';
type Random = (below: number) => number;

/** The search is bounded by positions seen, not by time, so that it plays the same on every machine. */
const MAX_NODES = 5000;
const MAX_DEPTH = 12;
const PIECE = 100;
const WIN = 100 * PIECE;
const TRIAL_FILLS = 3;
const TRIAL_DEPTH = 2;

/** The cells that the side on turn changes next: one placement, or a move. */
export function choose(position: Position, level: Level, random: Random): number {
  if (isPlacing(position)) return level === 'easy' ? anyPlace(position, random) : bestPlace(position, random);
  const own = position.pieces[position.turn];
  const enemy = position.pieces[other(position.turn)];
  const moves = shuffled(movesOf(own, enemy), random);
  if (level === 'hard') return bestMove(position, moves);
  return moves.find((move) => capturedBy(move, own, enemy)) ?? pick(moves, random);
}

function shuffled(items: number[], random: Random): number[] {
  const result: number[] = [];
  for (const item of items) result.splice(random(result.length + 1), 0, item);
  return result;
}

const anyPlace = (position: Position, random: Random): number => 1 << pick(cellsOf(placesOf(position)), random);

/** Tries each free cell with the same few random orders of filling the rest, and looks at the first moves of each. */
function bestPlace(position: Position, random: Random): number {
  const places = cellsOf(placesOf(position)).map((cell) => 1 << cell);
  const fills = Array.from({ length: TRIAL_FILLS }, () => shuffled(places, random));
  const worthOf = (place: number): number =>
    fills.reduce((sum, fill) => {
      const full = fill.filter((cell) => cell !== place).reduce(after, after(position, place));
      const worth = new Search().worth(full.pieces[full.turn], full.pieces[other(full.turn)], TRIAL_DEPTH, -WIN, WIN);
      return sum + (full.turn === position.turn ? worth : -worth);
    }, 0);
  const ranked = shuffled(places, random).map((place) => ({ place, worth: worthOf(place) }));
  return ranked.reduce((best, next) => (next.worth > best.worth ? next : best)).place;
}

/** Looks one move deeper at a time, the best move so far first, until the nodes run out. */
function bestMove(position: Position, moves: number[]): number {
  const { turn } = position;
  const search = new Search();
  let best = moves[0] ?? 0;
  for (let depth = 0; depth < MAX_DEPTH && moves.length > 1; depth++) {
    let alpha = -Infinity;
    for (const move of [best, ...moves.filter((move) => move !== best)]) {
      const next = after(position, move);
      const worth = isOver(next)
        ? Math.sign(leadOf(next, turn)) * WIN * 2
        : -search.worth(next.pieces[other(turn)], next.pieces[turn], depth, -Infinity, -alpha);
      if (search.isSpent) return best;
      if (worth > alpha) [alpha, best] = [worth, move];
    }
  }
  return best;
}

/** Alpha-beta search. Past its depth it follows captures only, so that it never stops in the middle of an exchange. */
class Search {
  private nodes = 0;

  get isSpent(): boolean {
    return this.nodes > MAX_NODES;
  }

  /** What a position is worth to the side that is to move. */
  worth(own: number, enemy: number, depth: number, alpha: number, beta: number): number {
    this.nodes++;
    if (own === 0) return -WIN - depth;
    if (depth <= 0 || this.isSpent) {
      const worth = estimate(own, enemy);
      if (worth >= beta || this.isSpent) return worth;
      if (worth > alpha) alpha = worth;
    }

    const empty = ALL & ~(own | enemy);
    const ambushes = ambushesOf(own, enemy) & empty;
    const captures = movesInto(ambushes, own);
    const moves = depth > 0 ? [...captures, ...movesInto(empty ^ ambushes, own)] : captures;
    if (moves.length === 0 && depth > 0) return -this.worth(enemy, own, depth - 1, -beta, -alpha);
    for (const move of moves) {
      const captured = move & ambushes && capturedBy(move, own, enemy);
      const worth = -this.worth(enemy ^ captured, own ^ move, depth - 1, -beta, -alpha);
      if (worth >= beta) return worth;
      if (worth > alpha) alpha = worth;
    }
    return alpha;
  }
}

/** Pieces count most, then the safe centre and room to move. */
function estimate(own: number, enemy: number): number {
  const empty = ALL & ~(own | enemy);
  const strength = (side: number): number =>
    count(side) * PIECE + (side & CENTRE ? 10 : 0) + count(around(side) & empty);
  return strength(own) - strength(enemy);
}
