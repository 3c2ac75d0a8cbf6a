// Reads one outbox entry. One that passes here fits both databases, so a failure to store it is never its own fault.
import { type Ending, placesOf } from '@arcade/engine';
import { describeIssues, lineSchema, MAX_SEATS, sourceSchema, storedPlayerSchema } from '@arcade/protocol';
import type { ContestResult } from '@arcade/service/contests';
import type {
  BoxReplacement,
  MatchInitials,
  MatchResult,
  OutboxEntry,
  PlayerErasure,
  SeatResult,
  SiteRenaming,
} from '@arcade/service/outbox';
import { z } from 'zod';

/** The scoreboard never looks into a recording, and keeps it as JSON. */
export interface Result extends Omit<MatchResult, 'recording' | 'seats'> {
  recording: string;
  version: number;
  /** As far as the recording says. */
  ending: Pick<ContestResult, 'reason' | 'leaver'>;
  seats: (SeatResult & { place: number })[];
}
export type Entry = Result | MatchInitials | BoxReplacement | SiteRenaming | PlayerErasure;

const LAST_MOMENT = Date.UTC(9999, 0);

const name = lineSchema(200);
const at = z.int().min(0).max(LAST_MOMENT);
const seat = z.int().min(0).lt(MAX_SEATS);

/** A bad name, site, place or lag is no reason to lose the score. */
const seatSchema = z.object({
  seat,
  box: name,
  site: name.nullable().catch(null),
  source: sourceSchema,
  player: storedPlayerSchema.nullable().catch(null),
  namedIn: z.int().optional().catch(undefined),
  score: z.int().lt(Number.MAX_SAFE_INTEGER),
  place: z.int().min(1).max(MAX_SEATS).optional().catch(undefined),
  lagMs: z.number().transform(Math.round).pipe(z.int32().min(0)).optional().catch(undefined),
});

const entrySchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('result'),
    matchId: name,
    game: name,
    variant: name,
    at,
    durationMs: z.number().transform(Math.round).pipe(z.int()),
    seats: z
      .array(seatSchema)
      .min(1)
      .refine((seats) => new Set(seats.map(({ seat }) => seat)).size === seats.length, 'must each come once'),
    recording: z.looseObject({ version: z.int() }),
  }),
  z.object({ type: z.literal('initials'), matchId: name, seat, at, player: storedPlayerSchema }),
  z
    .object({ type: z.enum(['replacement', 'site-renaming']), from: name, to: name, at })
    .refine(({ from, to }) => from !== to),
  z.object({ type: z.literal('erasure'), id: name, player: name, at }),
]);

/** Seats that come with no place get the one that their scores give them. */
export function toStore({ recording, seats, ...result }: MatchResult): Result {
  const end = recording.end as Ending<number> | undefined;
  const byScore = placesOf({ scores: seats.map(({ score }) => score) });
  return {
    ...result,
    seats: seats.map((seat, n) => ({ ...seat, place: seat.place ?? byScore[n] ?? 1 })),
    recording: JSON.stringify(recording),
    version: recording.version,
    ending: { reason: end?.reason, leaver: end?.seat },
  };
}

/** The entry, or else the reason why it cannot be read. */
export function readEntry(text: string): Entry | string {
  try {
    const entry = entrySchema.parse(JSON.parse(text)) as OutboxEntry;
    return entry.type === 'result' ? toStore(entry) : entry;
  } catch (error) {
    return error instanceof z.ZodError ? describeIssues(error.issues) : 'It is not JSON';
  }
}
