// The fleet service's wiring test. A person at the box answers each step on its buttons, or through the API.
import { z } from 'zod';

const part = z.enum(['button', 'led', 'cell', 'buzzer', 'lcd', 'oled']);

const findingSchema = z.object({
  part,
  name: z.string().nullable(),
  verdict: z.enum(['ok', 'dead', 'swapped', 'untested']),
  seen: z.string().optional().describe('Of a swapped part: the one that responded in its place'),
  deadHalf: z.enum(['led', 'sensor']).optional().describe('Of a dead cell'),
  message: z.string(),
});
export type WiringFinding = z.infer<typeof findingSchema>;

export const wiringTestSchema = z.object({
  state: z.enum(['none', 'running', 'finished', 'interrupted']).describe('`none` until a test is started'),
  steps: z.int(),
  step: z
    .object({
      index: z.int(),
      part,
      button: z.string().nullable().describe('The button that is to be pressed. An LED is never given away'),
      takesPress: z.boolean().describe("Whether one of the box's buttons can answer"),
      prompt: z.string(),
      choices: z.array(z.object({ answer: z.string(), label: z.string() })),
      endsAt: z.iso.datetime().describe('The test moves on by itself at this time'),
    })
    .nullable(),
  findings: z.array(findingSchema),
});
export type WiringTestInfo = z.infer<typeof wiringTestSchema>;

export const wiringBackSchema = z.strictObject({
  step: z.int().min(0).describe('The index of the step to do again; what was found from there on is forgotten'),
});
export type WiringBack = z.infer<typeof wiringBackSchema>;

export const wiringAnswerSchema = z.strictObject({
  step: z.int().describe("The step's index, so that a late answer is not taken for the next one's"),
  answer: z.string().describe('One of its choices'),
});
export type WiringAnswer = z.infer<typeof wiringAnswerSchema>;
