import type { Frame, Screen, Seat } from '@arcade/engine';
import type { Texts } from '@arcade/engine/texts';
import { drawBall, drawPaddles, drawSides, type Pair, soundOf } from '../court';
import { MIDDLE_X, PX } from './ball';
import { gameWinner } from './scoring';
import type { Table } from './table';

const toPx = (length: number): number => Math.round(length / PX);

/** Each seat sees its own paddle and score on the left. */
export function view({ score, paddles, ball, noise }: Table, seat: Seat, texts: Texts, bestOf: number): Frame {
  const ownFirst = ([first, second]: Pair): Pair => (seat === 0 ? [first, second] : [second, first]);
  const xOf = (x: number): number => toPx(seat === 0 ? x : 2 * MIDDLE_X - x);
  const winner = gameWinner(score);

  return {
    sound: soundOf(noise, seat === 1),
    oled(screen) {
      const games = ownFirst(score.games);
      drawSides(screen, ...ownFirst(score.points));
      if (bestOf > 1) drawGames(screen, games);
      if (winner !== undefined) {
        screen.centred(texts.line(winner === seat ? 'pong.won' : 'pong.lost'), bestOf > 1 ? 16 : 24, 2);
        if (bestOf > 1) screen.centred(texts.line('pong.games', { own: games[0], other: games[1] }), 40);
        return;
      }
      const [own, other] = ownFirst(paddles);
      drawPaddles(screen, toPx(own), toPx(other));
      drawBall(screen, xOf(ball.x), toPx(ball.y));
      for (const [x, y] of ball.tail) screen.pixel(xOf(x), toPx(y));
    },
  };
}

/** A bar above each side's points for each game that it has won. */
function drawGames(screen: Screen, [own, other]: Pair): void {
  for (let game = 0; game < own; game++) screen.fill(0, game * 4, 10, 2);
  for (let game = 0; game < other; game++) screen.fill(115, game * 4, 10, 2);
}
