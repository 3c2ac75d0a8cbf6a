// The scoreboard's routes: leaderboards, finished matches, and the names on them. Times are ISO 8601 in UTC.
import { z } from 'zod';
import { lagSchema, placeSchema, sourceSchema } from '../events';
import { lineSchema, playerSchema } from '../text';

export const MAX_PAGE_SIZE = 100;
export const MAX_OWN_SCORES = 20;
export const MAX_WAITING_CODES = 1000;
export const CLAIM_CODE_LENGTH = 5;

const filter = lineSchema(200).optional();

export const matchIdSchema = lineSchema(200);

export const periodSchema = z.enum(['all', 'day', 'week', 'month']);
export type Period = z.infer<typeof periodSchema>;

const rangeEnd = z.string().max(60).optional();

const timeRangeSchema = z.object({
  from: rangeEnd.describe(
    "In place of `period`. ISO 8601; a date, or a time with no offset, is in the arcade's time zone",
  ),
  to: rangeEnd.describe('Like `from`, and excluded. Either may be given alone'),
});
export type TimeRange = z.infer<typeof timeRangeSchema>;

const answeredRange = {
  from: z.iso.datetime().optional().describe('As it was understood, if it was given'),
  to: z.iso.datetime().optional().describe('As it was understood, if it was given'),
};

export const leaderboardQuerySchema = z.object({
  variant: filter.describe("By default the game's first"),
  period: periodSchema.default('all').describe("The present one, in the arcade's time zone. Weeks begin on Monday"),
  ...timeRangeSchema.shape,
  site: filter.describe('Where the box stood when the score was made'),
  box: filter,
  source: sourceSchema.optional().describe('By default real boxes and browsers, but no bots'),
  limit: z.coerce
    .number()
    .int()
    .min(1)
    .default(20)
    .describe(`A page holds ${MAX_PAGE_SIZE} entries at most, whatever is asked for`),
  offset: z.coerce.number().int().min(0).default(0),
});
export type LeaderboardQuery = z.infer<typeof leaderboardQuerySchema>;

export const boxBestsQuerySchema = leaderboardQuerySchema
  .omit({ box: true })
  .extend({ source: sourceSchema.exclude(['browser']).default('box') });
export type BoxBestsQuery = z.infer<typeof boxBestsQuerySchema>;

/** One seat's result in one match. */
export const scoreSchema = z.object({
  matchId: z.string(),
  seat: z.int(),
  game: z.string(),
  variant: z.string(),
  score: z.int(),
  place: placeSchema,
  lagMs: lagSchema,
  player: z.string().nullable(),
  box: z.string(),
  boxName: z.string().describe("The box's name, or its id once it has been deleted"),
  site: z.string().nullable(),
  source: sourceSchema,
  at: z.iso.datetime(),
  replayable: z.boolean().describe("False if it was played under other rules than today's, or only a host may see it"),
});
export type Score = z.infer<typeof scoreSchema>;

export const ownScoresQuerySchema = z.object({ box: lineSchema(200) });
export type OwnScoresQuery = z.infer<typeof ownScoresQuerySchema>;

export const ownScoreSchema = scoreSchema.extend({
  nameKey: z.string().describe("A secret that names this one score in place of the box's token, and outlasts the box"),
  nameable: z.boolean().describe('False once it is hidden, or the operator or a claim code has named it'),
});
export type OwnScore = z.infer<typeof ownScoreSchema>;

export const entrySchema = scoreSchema.extend({ rank: z.int().describe('Equal scores share one: 1, 2, 2, 4') });
export type Entry = z.infer<typeof entrySchema>;

export const leaderboardSchema = z.object({
  game: z.string(),
  variant: z.string(),
  period: periodSchema.describe('`all` with `from` or `to`'),
  ...answeredRange,
  total: z.int(),
  entries: z.array(entrySchema),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;

export const boardScopeSchema = leaderboardQuerySchema.pick({
  site: true,
  box: true,
  source: true,
  from: true,
  to: true,
});
export type BoardScope = z.infer<typeof boardScopeSchema>;

const boardNameSchema = leaderboardSchema.pick({ game: true, variant: true, period: true });
export type BoardName = z.infer<typeof boardNameSchema>;

export const boardIndexSchema = z.object({
  timeZone: z.string(),
  publicUrl: z.string().nullable().describe('Where a phone reaches the pages, if that is known'),
  games: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      variants: z.array(z.string()).describe('Those that the game lists, then any other that has scores'),
    }),
  ),
  sites: z.array(z.string()).describe('Those that have boxes'),
  played: z
    .array(boardNameSchema)
    .describe(
      'The boards that have an entry, under the filters given. With `from` or `to`, each is listed once, as `all`',
    ),
  ...answeredRange,
});
export type BoardIndex = z.infer<typeof boardIndexSchema>;

/** What `GET /api/matches/:id` gives beside the fields of the recording. */
export const matchFactsSchema = z.object({
  matchId: z.string(),
  variant: z.string(),
  at: z.iso.datetime(),
  durationMs: z.int().describe('The time played, without that for which the match sat untouched'),
  results: z.array(scoreSchema).describe('One for each person who played. A hidden one has no `player`'),
});
export type MatchFacts = z.infer<typeof matchFactsSchema>;

export const namingSchema = z.object({ player: playerSchema });
export type Naming = z.infer<typeof namingSchema>;

export const claimCodeSchema = lineSchema(20).describe('Case, spaces and dashes do not matter');
export const claimSchema = z.object({ code: claimCodeSchema, player: playerSchema });
export type Claim = z.infer<typeof claimSchema>;

export const waitingCodesQuerySchema = z.object({
  site: filter,
  games: filter.describe('Their ids, with commas between. By default all'),
});
export type WaitingCodesQuery = z.infer<typeof waitingCodesQuerySchema>;

export const waitingCodeSchema = scoreSchema
  .pick({ game: true, score: true, boxName: true })
  .extend({ code: z.string() });
export type WaitingCode = z.infer<typeof waitingCodeSchema>;

export const scorePatchSchema = z.strictObject({
  player: playerSchema.nullable().optional().describe('After this only the operator can change the name'),
  hidden: z.boolean().optional().describe('A hidden score is kept, but is on no leaderboard'),
});
export type ScorePatch = z.infer<typeof scorePatchSchema>;

export const scoreFilterSchema = z.object({ game: filter, site: filter, box: filter });
export type ScoreFilter = z.infer<typeof scoreFilterSchema>;

export const exportQuerySchema = scoreFilterSchema.extend({
  variant: filter,
  period: leaderboardQuerySchema.shape.period,
  ...timeRangeSchema.shape,
  source: z
    .enum([...sourceSchema.options, 'people'])
    .optional()
    .describe('`people` is real boxes and browsers'),
  hidden: z.enum(['true', 'false']).optional().describe('Only hidden scores, or none of them. By default both'),
  best: z.literal('box').optional().describe("Only each box's best of these scores, the highest first"),
});
export type ExportQuery = z.infer<typeof exportQuerySchema>;
