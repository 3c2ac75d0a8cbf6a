import { z } from 'zod';
import { printable } from './printable';
import { visibleText } from './visible-text';

export { bareText, visibleText } from './visible-text';

/** Room for one character that is sent as a letter and its accents, and for spaces around the text. */
const UNITS_PER_CHARACTER = 8;

const MAX_ISSUES = 3;
const MAX_PATH_LENGTH = 80;
const MAX_MESSAGE_LENGTH = 200;

/** One line of a user's own text, such as a part's name: trimmed, and free of what no database or page can hold. */
export function lineSchema(maxLength: number): z.ZodString {
  const tooLong = `must be at most ${maxLength} characters`;
  // Normalising a run of accents takes quadratic time, and zod goes on after a failed check unless that aborts.
  return z
    .string()
    .refine((text) => text.length <= maxLength * UNITS_PER_CHARACTER, { error: tooLong, abort: true })
    .trim()
    .normalize('NFC')
    .min(1, { error: 'must not be empty', abort: true })
    .max(maxLength, tooLong)
    .refine((text) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(text), 'must be one line, without control characters');
}

/**
 * A line that boards show. Invisible characters come along with pasted text, and are dropped.
 * One that overrides the direction is refused, since the text would read otherwise without it.
 */
export function shownLineSchema(maxLength: number): z.ZodString {
  return lineSchema(maxLength)
    .refine((text) => !/[\u202D\u202E]/.test(text), 'must not have a hidden character that reverses its letters')
    .overwrite(visibleText)
    .refine((text) => text !== '', 'must have a character that can be seen');
}

export const playerSchema = shownLineSchema(24);

/** A player's name as it was stored, perhaps by a release that let invisible characters in. */
export const storedPlayerSchema = lineSchema(24);

/** Says in one short line what is wrong with a value, from the issues that a schema found. */
export function describeIssues(issues: readonly Pick<z.core.$ZodIssue, 'path' | 'message'>[]): string {
  return issues
    .slice(0, MAX_ISSUES)
    .map(({ path, message }) => {
      const what = excerpt(message, MAX_MESSAGE_LENGTH);
      return path.length > 0 ? `${excerpt(path.map(String).join('.'), MAX_PATH_LENGTH)}: ${what}` : what;
    })
    .join('; ');
}

/** Paths and messages quote the input, and end up in terminals and logs. */
function excerpt(text: string, maxLength: number): string {
  const line = printable(text.slice(0, maxLength + 1)).replace(/\s/g, ' ');
  return (line.length > maxLength ? `${line.slice(0, maxLength)}…` : line).replace(/\p{Cs}/gu, '\uFFFD');
}
