import type { Player, Routine } from '../player';
import { playPong } from './pong';
import { playSeega } from './seega';
import { playSenso } from './senso';
import { playSimon } from './simon';
import { playSnake } from './snake';

/** How to play each game, for ever. They read the English texts. */
export const ROUTINES = {
  simon: playSimon,
  senso: playSenso,
  snake: playSnake,
  pong: playPong,
  seega: playSeega,
} satisfies Record<string, (player: Player) => Routine>;

export type BotGame = keyof typeof ROUTINES;
export const BOT_GAMES = Object.keys(ROUTINES) as BotGame[];
