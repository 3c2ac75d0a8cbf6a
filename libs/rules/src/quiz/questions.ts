// A quiz's questions, as the game takes them and the fleet service keeps them.
import { z } from '@arcade/engine';

export const QUIZ_GAME = 'quiz';
export const MAX_QUESTIONS = 100;
export const MAX_QUESTION_LENGTH = 200;
export const MAX_ANSWER_LENGTH = 80;
export const MAX_ANSWERS = 4;

export const questionSchema = z
  .strictObject({
    question: z.string().min(1).max(MAX_QUESTION_LENGTH),
    answers: z.array(z.string().min(1).max(MAX_ANSWER_LENGTH)).min(2).max(MAX_ANSWERS),
    right: z.int().min(0).describe('Which of the answers, counting from 0'),
  })
  .refine(({ answers, right }) => right < answers.length, { path: ['right'], error: 'must be one of the answers' });
export type Question = z.infer<typeof questionSchema>;
