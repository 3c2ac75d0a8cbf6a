import { type Progress, z } from '@arcade/engine';
import { boxLanguageOption } from '@arcade/engine/texts';

export const USUAL_ROUNDS = 5;

export const options = z.strictObject({
  rounds: z.int().min(1).max(20).default(USUAL_ROUNDS).describe('How many signals a match has'),
  language: boxLanguageOption,
});
export type Options = z.infer<typeof options>;

/** A reaction in milliseconds, a false start, or no press. */
export type Reaction = number | 'early' | null;

export interface ReflexState extends Progress {
  phase: 'wait' | 'go' | 'result';
  since: number;
  round: number;
  /** By seat, in this round. */
  reactions: Reaction[];
  /** By seat, in the last round that has ended. */
  ranks: number[];
  totals: number[];
}

export const pointsFor = (reaction: Reaction): number =>
  typeof reaction === 'number' ? Math.max(1000 - reaction, 0) : 0;
