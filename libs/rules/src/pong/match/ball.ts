// The ball's flight. Lengths are in sixteenths of a pixel and speeds are per tick, so all of it is whole numbers.
import type { Seat } from '@arcade/engine';
import { clamp, LEFT_PADDLE_X, PADDLE_HEIGHT, PADDLE_WIDTH, type Pair, RIGHT_PADDLE_X } from '../court';

export const PX = 16;
/** The court is the same on both sides of this line. */
export const MIDDLE_X = ((LEFT_PADDLE_X + PADDLE_WIDTH - 1 + RIGHT_PADDLE_X) / 2) * PX;
/** How far from the middle the ball touches a paddle's face, and is past its back. */
const FACE = (RIGHT_PADDLE_X - 2) * PX - MIDDLE_X;
const BACK = (RIGHT_PADDLE_X + PADDLE_WIDTH) * PX - MIDDLE_X;
const TOP = 1 * PX;
const BOTTOM = 62 * PX;
/** How far from a paddle's centre the ball still meets it. A graze counts. */
export const REACH = (PADDLE_HEIGHT / 2 + 2) * PX;

const SERVE_SPEED = 32;
const GAIN_PER_HIT = 4;
const TOP_SPEED = 88;
const LONGEST_TAIL = 7;

export interface Ball {
  x: number;
  y: number;
  dx: number;
  dy: number;
  hits: number;
  /** Where it has just been, the latest first. */
  tail: Pair[];
}

export const centreOf = (paddleY: number): number => paddleY + ((PADDLE_HEIGHT - 1) * PX) / 2;
export const receiverOf = ({ dx }: Ball): Seat => (dx < 0 ? 0 : 1);

/** The ball as it rests on the server's paddle. */
export function resting(server: Seat, paddles: Pair): Ball {
  const way = server === 0 ? 1 : -1;
  return { x: MIDDLE_X - way * FACE, y: centreOf(paddles[server]), dx: way * SERVE_SPEED, dy: 0, hits: 0, tail: [] };
}

export function served(ball: Ball, random: (below: number) => number): Ball {
  return { ...ball, dy: random(SERVE_SPEED + 1) - SERVE_SPEED / 2 };
}

/** Moves the ball on by a tick, and says what it met. `out` is a miss by its receiver. */
export function fly(ball: Ball, paddles: Pair): { ball: Ball; met?: 'wall' | 'paddle' | 'out' } {
  const free = ball.y + ball.dy;
  const inside = clamp(free, TOP, BOTTOM);
  const moved: Ball = {
    ...ball,
    x: ball.x + ball.dx,
    y: 2 * inside - free,
    dy: inside === free ? ball.dy : -ball.dy,
    tail: [[ball.x, ball.y] as const, ...ball.tail].slice(0, Math.min(ball.hits, LONGEST_TAIL)),
  };

  const way = Math.sign(ball.dx);
  const depth = (moved.x - MIDDLE_X) * way;
  const offset = moved.y - centreOf(paddles[receiverOf(ball)]);
  if (depth >= FACE && Math.abs(offset) <= REACH) {
    const speed = Math.min(Math.abs(ball.dx) + GAIN_PER_HIT, TOP_SPEED);
    // Adding 0 turns -0 into 0, as a checkpoint's JSON would.
    const dy = Math.trunc((speed * offset) / REACH) + 0;
    return { ball: { ...moved, x: MIDDLE_X + way * FACE, dx: -way * speed, dy, hits: ball.hits + 1 }, met: 'paddle' };
  }
  if (depth > BACK) return { ball: moved, met: 'out' };
  return inside === free ? { ball: moved } : { ball: moved, met: 'wall' };
}
