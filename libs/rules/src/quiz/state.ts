import { type Progress, z } from '@arcade/engine';
import { boxLanguageOption } from '@arcade/engine/texts';
import { MAX_ANSWERS, MAX_QUESTIONS, questionSchema } from './questions';
import { COLOURS } from '../room';

const FULL_POINTS = 1000;

export const options = z.strictObject({
  questions: z.array(questionSchema).max(MAX_QUESTIONS).default([]).describe('In the order in which they are asked'),
  buttons: z
    .array(z.string().min(1).max(32))
    .length(MAX_ANSWERS)
    .refine((names) => new Set(names).size === names.length, 'must not name a button twice')
    .default([...COLOURS])
    .describe('The button for each answer'),
  seconds: z.int().min(5).max(600).default(30).describe('The time to answer a question'),
  speedBonus: z.boolean().default(false).describe('A slow answer loses up to half of its points'),
  language: boxLanguageOption,
});
export type Options = z.infer<typeof options>;

/** Which answer, from 0, and after how many milliseconds. */
export type Pick = [answer: number, ms: number] | null;

export interface QuizState extends Progress {
  phase: 'ask' | 'reveal';
  since: number;
  /** Of the question, from 0. */
  index: number;
  /** By seat, for this question. */
  picks: Pick[];
  /** How many seats have yet to answer it. */
  busy: number;
  /** The picks for each question whose answer has been shown. */
  past: Pick[][];
  totals: number[];
}

export function pointsFor(pick: Pick, index: number, { questions, speedBonus, seconds }: Options): number {
  if (!pick || pick[0] !== questions[index]?.right) return 0;
  return speedBonus ? Math.round(FULL_POINTS * (1 - pick[1] / (2000 * seconds))) : FULL_POINTS;
}

/** Names the host's button for this moment, so that pressing it twice does not skip anything. */
export const stepOf = ({ phase, index }: QuizState): string => `${phase} ${index + 1}`;
