import { z } from 'zod';

const causeSchema = z.object({
  code: z.string(),
  values: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
});

export const problemSchema = causeSchema
  .extend({
    rows: z
      .array(causeSchema.extend({ row: z.int() }))
      .optional()
      .describe('Each wrong row of a file'),
  })
  .describe('The cause, for a page to put in its own language');
export type Problem = z.infer<typeof problemSchema>;

/** Write the code out in the call: a test finds it there, and asks the pages for its text `problem.<code>`. */
export const problem = (code: string, values?: Problem['values']): Problem => ({ code, ...(values && { values }) });
