// The computer's paddle. It chases the ball and cannot foresee a bounce, so a steep shot beats it.
import { clamp, LOWEST_PADDLE_Y } from '../court';
import { type Ball, centreOf, PX, REACH, receiverOf } from './ball';
import type { Score } from './scoring';

const FIRST_SPEED = 14;
const TOP_SPEED = 40;
const WIDEST_AIM = REACH / 2;

/** It quickens with each point that it loses and each game, so a match stays close for a beginner and an expert alike. */
export function rivalSpeed({ points, games }: Score): number {
  return Math.min(FIRST_SPEED + points[0] * 2 + games[0] * 4, TOP_SPEED);
}

/** How far from its paddle's centre the rival means to take the next ball, which sets the angle of its return. */
export const anyAim = (random: (below: number) => number): number => random(WIDEST_AIM * 2 + 1) - WIDEST_AIM;

export function moveRival(y: number, ball: Ball, aim: number, score: Score): number {
  if (receiverOf(ball) === 0) return y;
  const speed = rivalSpeed(score);
  return clamp(y + clamp(ball.y - aim - centreOf(y), -speed, speed), 0, LOWEST_PADDLE_Y * PX);
}
