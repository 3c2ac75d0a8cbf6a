import type { Frame, Language, Screen, Seat } from '@arcade/engine';
import { drawBall, drawPaddles, drawSides, type Pair, soundOf } from '../court';
import { MIDDLE_X, PX } from './ball';
import { gameWinner } from './scoring';
import type { Table } from './table';

const TEXTS = {
  en: { won: 'Won!', lost: 'Lost', games: 'Games' },
  fr: { won: 'Gagné !', lost: 'Perdu', games: 'Manches' },
} satisfies Record<Language, object>;

const toPx = (length: number): number => Math.round(length / PX);

/** Each seat sees its own paddle and score on the left. */
export function view({ score, paddles, ball, noise }: Table, seat: Seat, language: Language, bestOf: number): Frame {
  const ownFirst = ([first, second]: Pair): Pair => (seat === 0 ? [first, second] : [second, first]);
  const xOf = (x: number): number => toPx(seat === 0 ? x : 2 * MIDDLE_X - x);
  const winner = gameWinner(score);
  const texts = TEXTS[language];

  return {
    sound: soundOf(noise, seat === 1),
    oled(screen) {
      const games = ownFirst(score.games);
      drawSides(screen, ...ownFirst(score.points));
      if (bestOf > 1) drawGames(screen, games);
      if (winner !== undefined) {
        screen.centred(winner === seat ? texts.won : texts.lost, bestOf > 1 ? 16 : 24, 2);
        if (bestOf > 1) screen.centred(`${texts.games} ${games.join('-')}`, 40);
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
