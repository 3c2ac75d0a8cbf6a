// What integrators can read under arcade/events/. Times are ISO 8601 in UTC.
import { z } from 'zod';
import { partsSchema } from './up';

export const sourceSchema = z.enum(['box', 'browser', 'bot']);
/** What kind of box made a score. */
export type Source = z.infer<typeof sourceSchema>;

export const placeSchema = z.int().describe('In its match, from 1. Equals share one, and whoever left comes last');
export const lagSchema = z
  .int()
  .nullable()
  .describe("How much earlier than their arrival the seat's inputs counted, as a median. Null if that is not known");

export const eventSchemas = {
  'arcade/events/match': z
    .object({
      matchId: z.string(),
      seat: z.int(),
      game: z.string(),
      variant: z.string(),
      score: z.int(),
      place: placeSchema,
      lagMs: lagSchema,
      player: z.string().nullable(),
      box: z.string(),
      site: z.string().nullable(),
      source: sourceSchema,
      at: z.iso.datetime(),
      durationMs: z.int().describe('The time played, without that for which the match sat untouched'),
      rank: z.int().describe("On the variant's all-time board, when it was stored"),
      record: z
        .boolean()
        .describe('It is the best of its match, is not 0, and beats every earlier score on that board'),
    })
    .describe("One seat's result, once it is on the leaderboard"),
  'arcade/events/presence': z
    .object({
      box: z.string(),
      site: z.string().nullable(),
      online: z.boolean(),
      at: z.iso.datetime(),
      parts: partsSchema.optional(),
      firmware: z.string().optional(),
      boot: z.string().optional(),
      clock: z.boolean().optional().describe('The box stamps its inputs'),
    })
    .describe('A box has gone offline, or has said hello on a new connection'),
  'arcade/events/alert': z
    .object({
      id: z.string(),
      box: z.string(),
      site: z.string().nullable(),
      kind: z.string(),
      message: z.string(),
      open: z.boolean(),
      at: z.iso.datetime(),
    })
    .describe('An alert has opened or closed'),
};

export type Events = { [Topic in keyof typeof eventSchemas]: z.infer<(typeof eventSchemas)[Topic]> };
export type MatchEvent = Events['arcade/events/match'];
export type PresenceEvent = Events['arcade/events/presence'];
export type AlertEvent = Events['arcade/events/alert'];
