import type { Game } from '@arcade/engine';
import { pong } from './pong/pong';
import { seega } from './seega/seega';
import { senso } from './senso/senso';
import { simon } from './simon/simon';
import { snake } from './snake/snake';

export type { SeegaScene, Side } from './seega/scene';
export { pong, seega, senso, simon, snake };

/** A box with no game set gets the first of these that fits its parts. */
export const games: readonly Game[] = [simon, senso, snake, pong, seega];
