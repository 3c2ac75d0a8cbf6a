// Rooms: some boxes and phones play one game, which a host runs and a TV shows.
import { z } from 'zod';
import { MAX_SEATS } from '../limits';
import { type Stage, stageSchema, stageSeatSchema } from '../stage';
import { lineSchema, playerSchema } from '../text';
import { boxIdSchema } from '../topics';
import { needsSchema } from '../up';
import { nameSchema } from './boxes';

export const ROOM_CODE_LENGTH = 8;

const fields = z.record(z.string(), z.unknown());

export const newRoomSchema = z.strictObject({
  game: lineSchema(64),
  options: fields.optional(),
  quiz: lineSchema(64)
    .optional()
    .describe("A kept quiz's id, in place of the option `questions`. By default the sample"),
  boxes: z
    .array(boxIdSchema)
    .max(MAX_SEATS, `may be ${MAX_SEATS} at most`)
    .refine((ids) => new Set(ids).size === ids.length, 'must not name a box twice')
    .default([]),
  name: nameSchema.optional(),
  open: z.boolean().default(false).describe('Phones may join by its code'),
});
export type NewRoom = z.infer<typeof newRoomSchema>;

export const roomPatchSchema = newRoomSchema
  .pick({ game: true, options: true, quiz: true })
  .extend({
    name: nameSchema.nullable(),
    open: z.boolean(),
    leaveOut: z.boolean().describe('Take out the boxes that lack the parts for the change, sooner than refuse it'),
  })
  .partial()
  .describe('Options are merged into those that it has. Another game, option or quiz takes the room back to its lobby');
export type RoomPatch = z.infer<typeof roomPatchSchema>;

export const newSeatSchema = z.strictObject({
  box: boxIdSchema,
  now: z
    .boolean()
    .default(false)
    .describe('Do not wait for the match that the box is playing, which counts as it stands'),
});
export type NewSeat = z.infer<typeof newSeatSchema>;

export const nextSchema = z.strictObject({
  step: z
    .string()
    .max(200)
    .optional()
    .describe("That of the stage's `next`. If the match has moved on, nothing happens"),
});
export type Next = z.infer<typeof nextSchema>;

const roomSeatSchema = stageSeatSchema.extend({
  box: z.string(),
  player: z.string().nullable(),
  name: z.string().describe("Its player's, or else its box's"),
  isPhone: z.boolean(),
  online: z.boolean(),
  hasClock: z.boolean().nullable().describe('Whether it stamps its presses. Null while it is offline'),
  hindrance: z.enum(['busy', 'unfit']).nullable().describe('It is finishing a match of its own, or lacks the parts'),
  inMatch: z.boolean(),
  score: z.int().nullable(),
  place: z.int().nullable(),
});
export type RoomSeat = z.infer<typeof roomSeatSchema>;

export const roomSchema = z.object({
  id: z.string(),
  name: z.string().nullable(),
  game: z.string(),
  gameName: z.string(),
  language: z.string().describe("Its game's, or else the arcade's"),
  open: z.boolean(),
  state: z.enum(['lobby', 'playing', 'finished']),
  matchId: z.string().nullable(),
  hasResult: z.boolean().describe('Its match is over, and somebody played it'),
  play: z
    .object({
      phase: z.enum(['waiting', 'counting-down', 'playing']).describe('`waiting` is for its boxes'),
      at: z.int().describe('Match time, which runs while the phase is `playing`'),
      stage: stageSchema.omit({ seats: true }).nullable().describe('Null for a game that has none'),
    })
    .nullable(),
  seats: z.array(roomSeatSchema),
});
export interface Room extends Omit<z.infer<typeof roomSchema>, 'play'> {
  play: { phase: 'waiting' | 'counting-down' | 'playing'; at: number; stage: Omit<Stage, 'seats'> | null } | null;
}

export const roomEntranceSchema = roomSchema.pick({ id: true, name: true, gameName: true, open: true }).extend({
  code: z.string(),
  longCode: z.string().describe('For links. It is too long to be guessed, so no wrong codes from an address bar it'),
});
export type RoomEntrance = z.infer<typeof roomEntranceSchema>;

export const hostedRoomSchema = roomSchema.extend(roomEntranceSchema.shape).extend({
  site: z.string().nullable().describe("Where its phones' scores count"),
  options: fields.describe("As they were given, without a quiz's questions"),
  quiz: z.object({ id: z.string(), name: z.string() }).nullable(),
  needs: needsSchema,
});
export type HostedRoom = Room & Omit<z.infer<typeof hostedRoomSchema>, keyof Room>;

export const newPhoneSchema = z.strictObject({ player: playerSchema });
export type NewPhone = z.infer<typeof newPhoneSchema>;

export const phoneSchema = z.object({ room: z.string(), id: z.string(), token: z.string(), player: z.string() });
export type Phone = z.infer<typeof phoneSchema>;

export const roomMatchSchema = z.object({
  matchId: z.string(),
  room: z.string(),
  game: z.string(),
  quiz: z.string().nullable().describe("The quiz's name"),
  seats: z.int(),
  at: z.iso.datetime().describe('When it began'),
});
export type RoomMatch = z.infer<typeof roomMatchSchema>;

/** `/live/rooms/<id>`, open to anyone. */
export type RoomFeed = { type: 'ready' } | { type: 'room'; room: Room } | { type: 'ended' };
