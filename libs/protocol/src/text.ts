import { z } from 'zod';

/** One line of a user's own text, such as a name or a site: trimmed, and free of what no database or page can hold. */
export function lineSchema(maxLength: number): z.ZodString {
  return z
    .string()
    .trim()
    .normalize('NFC')
    .min(1, 'must not be empty')
    .max(maxLength, `must be at most ${maxLength} characters`)
    .refine((text) => !/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/u.test(text), 'must be one line, without control characters');
}

export const playerSchema = lineSchema(24);

/** Says in one line what is wrong with a value, from the issues that a schema found. */
export function describeIssues(issues: readonly Pick<z.core.$ZodIssue, 'path' | 'message'>[]): string {
  return issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.map(String).join('.')}: ${message}` : message))
    .join('; ');
}
