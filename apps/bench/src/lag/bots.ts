import { setTimeout as sleep } from 'node:timers/promises';
import { Bot, type BotGame } from '@arcade/bots';
import type { Login } from './route';

/** The middle of the range from which `arcade simulate` draws. */
export const SKILL = 0.6;
/** Boxes that came in the same instant would have their first syncs held up by each other. */
const SWITCH_ON_WITHIN_MS = 5000;

export interface LagPlan {
  /** How long the bots play. */
  seconds: number;
  /** How many bots play, in percent of the usual number. */
  crowd: number;
}

/** Runs a part of the crowd, with each member beginning a little after the one before. */
export function inCrowd<Result>(
  usualSize: number,
  { crowd }: LagPlan,
  run: (index: number) => Promise<Result>,
): Promise<Result[]> {
  // An even number, so that each seat can have half.
  const size = 2 * Math.ceil((usualSize * crowd) / 200);
  const delayOf = (index: number): number => ((index + Math.random()) / size) * SWITCH_ON_WITHIN_MS;
  return Promise.all(Array.from({ length: size }, (_, index) => sleep(delayOf(index)).then(() => run(index))));
}

/** The same bot on every link. */
export const botAt = (login: Login, game: BotGame): Bot => new Bot({ ...login, game, skill: SKILL });
