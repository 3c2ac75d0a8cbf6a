import { z } from 'zod';
import { lineSchema } from './text';

const MAX_MENU_GAMES = 30;

const seconds = z.int().min(1).max(86_400).nullable().default(null);

/** How a box behaves around its matches. Each is off until it is set. */
export const boxSettingsSchema = z.strictObject({
  abandonAfterS: seconds.describe('End a match after this many seconds without a press'),
  attractAfterS: seconds.describe('Run an attract show after this many idle seconds'),
  sleepAfterS: seconds.describe('Darken the OLED after this many idle seconds'),
  initials: z.boolean().default(false).describe('Ask for three initials after a top-ten score'),
  claimCodes: z.boolean().default(false).describe('Show a code with which a phone can put a name to the score'),
  menu: z
    .array(lineSchema(64))
    .max(MAX_MENU_GAMES)
    .default([])
    .describe('The games that players may choose on the box'),
});
export type BoxSettings = z.infer<typeof boxSettingsSchema>;
