// Temporary seatings: some boxes play a game together for a while, and then have their own games back.
import { z } from 'zod';
import { MAX_SEATS } from '../limits';
import { lineSchema, playerSchema } from '../text';
import { boxIdSchema } from '../topics';

const seat = z.strictObject({
  box: boxIdSchema,
  player: playerSchema.optional().describe("In place of the box's own"),
});

export const newSeatingSchema = z.strictObject({
  game: lineSchema(64),
  options: z.record(z.string(), z.unknown()).default({}),
  seats: z
    .array(seat)
    .min(1, 'must name a box')
    .max(MAX_SEATS, `may be ${MAX_SEATS} at most`)
    .refine((seats) => new Set(seats.map(({ box }) => box)).size === seats.length, 'must not name a box twice'),
  seed: z.int().min(0).max(0xffffffff).optional().describe('For each of its matches'),
  waitsForPress: z.boolean().optional().describe('A match begins when everyone has pressed a button'),
  once: z.boolean().optional().describe('It ends by itself after one match'),
  askedBy: lineSchema(80).optional().describe('Names what it is for'),
});
export type NewSeating = z.infer<typeof newSeatingSchema>;

export const seatingSchema = newSeatingSchema.extend({
  id: z.string(),
  seats: z.array(
    seat.extend({
      state: z.enum(['awaited', 'seated', 'left']).describe('A box is awaited until its own match is over'),
    }),
  ),
});
