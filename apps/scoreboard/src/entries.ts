// Reads the outbox. An entry that passes here fits both databases, so a failure to store it is never its own fault.
import { describeIssues, lineSchema, playerSchema, sourceSchema } from '@arcade/protocol';
import type { OutboxEntry, OutboxTables } from '@arcade/service';
import { z } from 'zod';
import type { Session } from './session';

const LAST_MOMENT = Date.UTC(9999, 0);

const name = lineSchema(200);
const at = z.int().min(0).max(LAST_MOMENT);
const seat = z.literal([0, 1]);

/** A bad name or site is no reason to lose the score. */
const seatSchema = z.object({
  seat,
  box: name,
  site: name.nullable().catch(null),
  source: sourceSchema,
  player: playerSchema.nullable().catch(null),
  score: z.int().lt(Number.MAX_SAFE_INTEGER),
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
  z.object({ type: z.literal('initials'), matchId: name, seat, at, player: playerSchema }),
  z.object({ type: z.literal('replacement'), from: name, to: name, at }).refine(({ from, to }) => from !== to),
]);

export interface Taken {
  entries: OutboxEntry[];
  refused: { id: string; reason: string }[];
}

function read(text: string): OutboxEntry | string {
  try {
    return entrySchema.parse(JSON.parse(text)) as OutboxEntry;
  } catch (error) {
    return error instanceof z.ZodError ? describeIssues(error.issues) : 'It is not JSON';
  }
}

/** Removes the oldest entries, and returns them in order. Those that cannot be read move to `refused_entries`. */
export async function takeEntries({ db }: Session, limit: number): Promise<Taken> {
  const outbox = db.withTables<{ outbox: OutboxTables['outbox'] }>();
  const oldest = outbox.selectFrom('outbox').select('id').orderBy('at').orderBy('id').limit(limit);
  const rows = await outbox.deleteFrom('outbox').where('id', 'in', oldest).returningAll().execute();

  const taken: Taken = { entries: [], refused: [] };
  for (const row of rows.sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1))) {
    const entry = read(row.entry);
    if (typeof entry !== 'string') {
      taken.entries.push(entry);
      continue;
    }
    taken.refused.push({ id: row.id, reason: entry });
    await db
      .insertInto('refused_entries')
      .values({ ...row, reason: entry })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
  }
  return taken;
}
