// The fleet service's routes for alerts, and for the opening hours outside which they keep quiet.
import { z } from 'zod';
import { boxIdSchema } from '../topics';
import { problemSchema } from './problem';

const time = z.iso.datetime();

export const alertKindSchema = z.enum([
  'offline',
  'flapping',
  'twins',
  'stuck-button',
  'silent-button',
  'weak-signal',
  'slow-round-trip',
  'missing-parts',
  'flooding',
  'game-failed',
  'storage-failed',
  'disk-low',
]);
export type AlertKind = z.infer<typeof alertKindSchema>;

/** Stands for the box in an alert about the server itself. No box id has an underscore. */
export const SERVER_ID = 'arcade_server';
export const SERVER_NAME = 'The server';

export const alertSchema = z.object({
  id: z.string(),
  box: z.string(),
  kind: alertKindSchema,
  message: z.string(),
  problem: problemSchema.optional(),
  openedAt: time,
  closedAt: time.nullable(),
});
export type Alert = z.infer<typeof alertSchema>;

export const alertQuerySchema = z.object({
  box: z
    .string()
    .refine((id) => id === SERVER_ID || boxIdSchema.safeParse(id).success, `must be a box's id, or ${SERVER_ID}`)
    .optional(),
  open: z.stringbool().optional().describe('Only those that are open, or only those that have closed'),
  limit: z.coerce.number().int().min(1).max(10_000).default(100),
});
export type AlertQuery = z.infer<typeof alertQuerySchema>;

export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'] as const;
export type Weekday = (typeof WEEKDAYS)[number];

const clockTime = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'must be a time from 00:00 to 23:59');

const spanSchema = z.strictObject({
  days: z.array(z.enum(WEEKDAYS)).min(1, 'must name a day').max(WEEKDAYS.length),
  from: clockTime,
  to: clockTime.describe('At or before `from`, it is on the next day'),
});
export type OpeningSpan = z.infer<typeof spanSchema>;

export const openingHoursSchema = z.strictObject({
  hours: z.array(spanSchema).max(28).nullable().describe('Null is always open, and an empty list always closed'),
  timeZone: z.string().max(64).nullable().default(null).describe("By default the arcade's own"),
});
export type OpeningHours = z.infer<typeof openingHoursSchema>;

export const siteSchema = z.object({
  name: z.string(),
  boxes: z.int(),
  open: z.boolean(),
  ...openingHoursSchema.shape,
});
export type Site = z.infer<typeof siteSchema>;
