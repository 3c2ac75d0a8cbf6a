import { z } from 'zod';
import type { Input } from './game';

/** Raised when the shape of a recording changes. Every earlier format must stay readable. */
export const RECORDING_FORMAT = 1;

const at = z.int().min(0).describe('Match time in milliseconds');
const seat = z.literal([0, 1]);

const timedInputSchema = z.discriminatedUnion('type', [
  z.object({ at, type: z.enum(['press', 'release']), seat, button: z.string() }),
  z.object({ at, type: z.literal('sensor'), seat, name: z.string(), value: z.number() }),
  z.object({ at, type: z.literal('move'), seat, move: z.json() }),
]);
export type PlayerInput = Exclude<Input, { type: 'timer' }>;
export type TimedInput = PlayerInput & { at: number };

const endingSchema = z.object({
  at,
  reason: z
    .enum(['finished', 'left', 'abandoned', 'stopped'])
    .describe('By the rules; a box left for good; nobody played on; or the server stopped it'),
  seat: seat.optional().describe('Who left, when one of two people did'),
  scores: z.array(z.int()),
});
export type Ending = z.infer<typeof endingSchema>;

export const recordingSchema = z.object({
  format: z.literal(RECORDING_FORMAT),
  game: z.string(),
  version: z.int(),
  options: z.unknown(),
  seats: z.literal([1, 2]),
  best: z.int(),
  seed: z.int().min(0).max(0xffffffff),
  inputs: z.array(timedInputSchema),
  end: endingSchema,
});

/** All that is needed to play a match again. */
export type Recording = Omit<z.infer<typeof recordingSchema>, 'inputs'> & { inputs: TimedInput[] };
