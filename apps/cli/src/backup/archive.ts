// A backup is gzipped lines of JSON: a header, then pages of rows, then a line that marks the end.
import { pipeline as pipe, type Readable, type Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { constants, createGunzip, createGzip } from 'node:zlib';
import { z } from 'zod';
import { valuesIn } from './json-lines';

/** Raised when the shape of a backup changes. Every earlier format must stay readable. */
export const BACKUP_FORMAT = 1;

const markSchema = z.object({ arcadeBackup: z.int() });
const headerSchema = markSchema.extend({
  at: z.iso.datetime(),
  /** How many migrations each owner's tables had had. */
  versions: z.record(z.string(), z.int().min(0)),
  secrets: z.object({ adminToken: z.string().min(1), fleetSecret: z.string().min(1) }),
});
/** An error may quote a table's or a column's name on a terminal. */
const nameSchema = z.string().regex(/^[a-z_][a-z0-9_]{0,62}$/);
const pageSchema = z
  .object({ table: nameSchema, columns: z.array(nameSchema).min(1), rows: z.array(z.array(z.unknown())).min(1) })
  // SQLite would take a column that is named twice, and drop one of its values.
  .refine(({ columns }) => new Set(columns).size === columns.length);
const bodySchema = z.union([pageSchema, z.strictObject({ end: z.literal(true) })]);

export type Header = z.infer<typeof headerSchema>;
export type Page = z.infer<typeof pageSchema>;

export interface Archive {
  header: Header;
  /** Throws, at the latest after the last page, if anything is missing or changed. */
  pages: AsyncIterable<Page>;
}

/** How many rows each table had. */
export type Tally = Map<string, number>;

export const count = (tally: Tally, { table, rows }: Page): void =>
  void tally.set(table, (tally.get(table) ?? 0) + rows.length);

export function describeTally(tally: Tally): string {
  const some = (table: string, one: string): string => {
    const rows = tally.get(table) ?? 0;
    return `${rows.toLocaleString('en')} ${rows === 1 ? one : table}`;
  };
  return `${some('boxes', 'box')} and ${some('scores', 'score')}`;
}

export const newerBackup = (): Error =>
  new Error('The backup was made by a newer Arcade Fleet, so nothing was restored. Upgrade to read it.');

export async function writeArchive({ header, pages }: Archive, output: Writable): Promise<Tally> {
  const tally: Tally = new Map();
  async function* lines(): AsyncGenerator<string> {
    yield `${JSON.stringify(header)}\n`;
    for await (const page of pages) {
      count(tally, page);
      yield `${JSON.stringify(page)}\n`;
    }
    yield `${JSON.stringify({ end: true })}\n`;
  }
  await pipeline(lines, createGzip({ level: constants.Z_BEST_SPEED }), output);
  return tally;
}

/** @param name What a message calls the input. */
export async function readArchive(input: Readable, name: string): Promise<Archive> {
  const damaged = (cause?: unknown): Error => {
    const isCutShort = (cause as NodeJS.ErrnoException | undefined)?.code === 'Z_BUF_ERROR';
    const problem = isCutShort
      ? 'is damaged: it is cut short. Nothing was restored; copy it again, or try another.'
      : 'is damaged, or is not from "arcade backup". Nothing was restored; try another.';
    return new Error(`${name} ${problem}`, { cause });
  };
  // A failure of either stream reaches whoever reads the second.
  const values = valuesIn(pipe(input, createGunzip(), () => undefined));
  const next = async <Value>(schema: z.ZodType<Value>): Promise<Value> => {
    try {
      return schema.parse((await values.next()).value);
    } catch (error) {
      throw damaged(error);
    }
  };

  const first = await next(markSchema.loose());
  if (first.arcadeBackup > BACKUP_FORMAT) throw newerBackup();
  const { data: header, error } = headerSchema.safeParse(first);
  if (!header) throw damaged(error);

  async function* pages(): AsyncGenerator<Page> {
    for (let line = await next(bodySchema); 'table' in line; line = await next(bodySchema)) yield line;
    // Only by reading on is gzip's checksum reached.
    await next(z.undefined());
  }
  return { header, pages: pages() };
}
