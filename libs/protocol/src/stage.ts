// What a game shows a whole room, on the TV. Times are match time.
import { z } from 'zod';
import type { Show } from './show';

const ms = z.int().min(0);

const choiceSchema = z.strictObject({
  button: z.string().describe('It is drawn in the colour and shape of the button of this name'),
  text: z.string().optional(),
  count: z.int().min(0).optional().describe('How many chose it'),
  isRight: z.boolean().optional(),
});

export const stageSeatSchema = z.strictObject({
  mark: z.enum(['done', 'good', 'bad', 'out']).optional(),
  note: z.string().optional().describe('A few letters beside the name'),
});

export const stageSchema = z.strictObject({
  caption: z.string().optional().describe('A small line, such as the round'),
  title: z.string().optional(),
  flood: z.string().optional().describe("A button's colour, which fills the screen"),
  choices: z.array(choiceSchema).optional(),
  lights: z
    .strictObject({ since: z.int(), steps: z.array(z.tuple([z.array(z.string()), ms, ms.optional()])) })
    .optional()
    .describe('Lights the choices, in steps of [buttons, ms, darkMs]. They are dark in between'),
  countdown: z.strictObject({ since: z.int(), until: z.int() }).optional(),
  seats: z.array(stageSeatSchema).optional().describe('One for each seat'),
  standings: z.boolean().optional().describe('Ranks the seats by their scores so far'),
  sound: z
    .strictObject({ since: z.int(), steps: z.array(z.tuple([z.number().min(0), ms, ms.optional()])) })
    .optional()
    .describe('Steps of [hertz, ms, silentMs]'),
  next: z
    .strictObject({ label: z.string(), step: z.string() })
    .optional()
    .describe('A button for the host. Pressing it gives the rules a `move` of seat 0, whose value is `step`'),
});
export interface Stage extends Omit<z.infer<typeof stageSchema>, 'lights' | 'sound'> {
  lights?: Omit<Show<readonly string[]>, 'repeat'>;
  sound?: Omit<Show, 'repeat'>;
}
export type StageSeat = z.infer<typeof stageSeatSchema>;
