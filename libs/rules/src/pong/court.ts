// What both sets of rules share: the court's measures, its picture and its sounds.
import type { Frame, Screen, Step } from '@arcade/engine';

export const LEFT_PADDLE_X = 19;
export const RIGHT_PADDLE_X = 104;
export const PADDLE_WIDTH = 4;
export const PADDLE_HEIGHT = 16;
export const LOWEST_PADDLE_Y = 48;
export const PRESS_PX = 3;

/** A value for each seat. */
export type Pair<Value = number> = readonly [Value, Value];
export type Direction = 'up' | 'down';

const TUNES = {
  paddle: [[494, 30]],
  wall: [[247, 20]],
  won: [
    [659, 70],
    [988, 130],
  ],
  lost: [[147, 220]],
} satisfies Record<string, Step[]>;
const RIVALS_TUNES = { ...TUNES, won: TUNES.lost, lost: TUNES.won };

/** The latest thing to be heard. `won` and `lost` are as seat 0 hears them. */
export interface Noise {
  tune: keyof typeof TUNES;
  since: number;
}

export function soundOf(noise: Noise | undefined, isRival = false): Frame['sound'] {
  if (!noise) return undefined;
  const { tune, since } = noise;
  return { since, steps: (isRival ? RIVALS_TUNES : TUNES)[tune] };
}

export const clamp = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** The side lines, and a score outside each. */
export function drawSides(screen: Screen, left: number, right: number): void {
  screen.fill(16, 0, 1, screen.height).fill(111, 0, 1, screen.height);
  drawScore(screen, left, 0);
  drawScore(screen, right, 115);
}

function drawScore(screen: Screen, score: number, x: number): void {
  let y = 48;
  do {
    screen.text(String(score % 10), x, y, 2);
    score = Math.floor(score / 10);
    y -= 16;
  } while (score > 0 && y >= 0);
}

export function drawPaddles(screen: Screen, leftY: number, rightY: number): void {
  screen.fill(LEFT_PADDLE_X, leftY, PADDLE_WIDTH, PADDLE_HEIGHT);
  screen.fill(RIGHT_PADDLE_X, rightY, PADDLE_WIDTH, PADDLE_HEIGHT);
}

export function drawBall(screen: Screen, x: number, y: number): void {
  screen.fill(x - 1, y, 3, 1).fill(x, y - 1, 1, 3);
}

export function drawTitle(screen: Screen): void {
  drawSides(screen, 8888, 8888);
  screen.text('Ping', 28, 0, 3).text('Pong', 28, 31, 3);
}
