import type { Progress } from '@arcade/engine';

/** The two-colour game uses the first two. */
export const COLOURS = ['yellow', 'blue', 'red'] as const;
export type Colour = (typeof COLOURS)[number];

export const LIT_MS = 1000;
export const DARK_MS = 250;

export interface SimonState extends Progress {
  /** `decided` lasts from the press that settles a level until that button comes up. */
  phase: 'start' | 'show' | 'turn' | 'decided' | 'right' | 'wrong' | 'over';
  since: number;
  /** As long as the level is high. */
  sequence: Colour[];
  /** How many colours of the sequence have been repeated. */
  answered: number;
  held?: Colour;
}
