import { z } from 'zod';

const seconds = z.int().min(1).max(86_400).nullable().default(null);

/** How a box behaves around its matches. Each is off until it is set. */
export const boxSettingsSchema = z.strictObject({
  abandonAfterS: seconds.describe('End a match after this many seconds without a press'),
  attractAfterS: seconds.describe('Run an attract show after this many idle seconds'),
  sleepAfterS: seconds.describe('Darken the OLED after this many idle seconds'),
  initials: z.boolean().default(false).describe('Ask for three initials after a top-ten score'),
  claimCodes: z.boolean().default(false).describe('Show a code with which a phone can put a name to the score'),
});
export type BoxSettings = z.infer<typeof boxSettingsSchema>;
