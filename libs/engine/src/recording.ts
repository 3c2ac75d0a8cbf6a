import { MAX_SEATS } from '@arcade/protocol';
import { z } from 'zod';
import type { Input, Seat, SeatCount } from './game';

/** Raised when the shape of a recording changes. Every earlier format must stay readable. */
export const RECORDING_FORMAT = 1;

const at = z.int().min(0).describe('Match time in milliseconds');
// Listed, because the API document promises these as lists of values.
const SEATS = [...Array(MAX_SEATS).keys()];
const seat = z.literal(SEATS);

const timedInputSchema = z.discriminatedUnion('type', [
  z.object({ at, type: z.enum(['press', 'release']), seat, button: z.string() }),
  z.object({
    at,
    type: z.literal('sensor'),
    seat,
    name: z.string(),
    value: z.number(),
    leftOver: z.literal(true).optional(),
  }),
  z.object({ at, type: z.literal('move'), seat, move: z.json() }),
]);
export type PlayerInput<S extends number = Seat> = Exclude<Input<S>, { type: 'timer' }>;
export type TimedInput<S extends number = Seat> = PlayerInput<S> & { at: number };

const endingSchema = z.object({
  at,
  reason: z
    .enum(['finished', 'left', 'abandoned', 'stopped'])
    .describe('By the rules; a box left for good; nobody played on; or the server stopped it'),
  seat: seat.optional().describe('Who left, when one of two people did'),
  scores: z.array(z.int()),
  places: z.array(z.int().min(1)).optional().describe('As the rules set them, where they do not follow the scores'),
  left: z.array(seat).optional().describe('Who left a match that went on without them'),
});
export type Ending<S extends number = Seat> = Omit<z.infer<typeof endingSchema>, 'seat'> & { seat?: S };

export const recordingSchema = z.object({
  format: z.literal(RECORDING_FORMAT),
  game: z.string(),
  version: z.int(),
  options: z.unknown(),
  seats: z.literal(SEATS.map((index) => index + 1)),
  best: z.int(),
  seed: z.int().min(0).max(0xffffffff),
  inputs: z.array(timedInputSchema),
  end: endingSchema,
});

/** All that is needed to play a match again. */
export type Recording<S extends number = Seat> = Omit<z.infer<typeof recordingSchema>, 'seats' | 'inputs' | 'end'> & {
  seats: SeatCount<S>;
  inputs: TimedInput<S>[];
  end: Ending<S>;
};
export type AnyRecording = Recording<number>;
