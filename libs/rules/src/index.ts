import type { Game } from '@arcade/engine';
import { simon } from './simon/simon';

export type { SeegaScene, Side } from './seega/scene';
export { simon };

/** A box with no game set gets the first of these that fits its parts. */
export const games: readonly Game[] = [simon];
