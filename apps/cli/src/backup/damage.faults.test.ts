import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { migrate } from '@arcade/service/database/migrate';
import { openDatabase } from '@arcade/service/database/open';
import { silentLog } from '@arcade/service/log';
import { scratchFolder } from '@arcade/testing/process';
import fc from 'fast-check';
import { sql } from 'kysely';
import { readArchive } from './archive';
import { load } from './load';

const MIB = 1024 * 1024;
const REFUSAL = /^[^\p{Cc}]{0,300}nothing was restored[^\p{Cc}]{0,300}$/iu;

const shop = {
  owner: 'shop',
  tables: ['notes'],
  migrations: [(db) => sql`create table notes (id bigint not null primary key, text text, tag text)`.execute(db)],
};
const HEADER = JSON.stringify({
  arcadeBackup: 1,
  at: '2026-01-01T00:00:00.000Z',
  versions: { shop: 1 },
  secrets: { adminToken: 'a', fleetSecret: 'f' },
});
const NOTES = [
  { id: 1, text: 'Zoé said "],[" \\', tag: null },
  { id: 22, text: '{"lines":["a\nb"]}', tag: '🎮' },
  { id: 333, text: '', tag: 'last' },
];

const pageOf = (notes) => ({ table: 'notes', columns: ['id', 'text', 'tag'], rows: notes.map(Object.values) });
const textOf = (...pages) => [HEADER, ...pages.map((page) => JSON.stringify(page)), '{"end":true}\n'].join('\n');
const TEXT = Buffer.from(textOf(pageOf(NOTES.slice(0, 2)), pageOf(NOTES.slice(2))));

let database;
beforeAll(async () => {
  database = await openDatabase({ data: scratchFolder() }, silentLog);
  await migrate(database, [shop]);
});
afterAll(() => database.close());

/** Restores into an empty table. Gives what is then in it, or nothing after a clear refusal that has left it empty. */
async function restore(chunks) {
  await sql`delete from notes`.execute(database.writer());
  const refusal = await readArchive(Readable.from(chunks, { highWaterMark: 1 }), 'The file')
    .then((archive) => load(database, [shop], archive))
    .then(
      () => undefined,
      (error) => error,
    );
  const { rows } = await sql`select * from notes order by rowid`.execute(database.writer());
  if (!refusal) return rows;
  expect([refusal.message, rows]).toEqual([expect.stringMatching(REFUSAL), []]);
}

/** A few bytes put in, taken out or changed, often to those that mean something in JSON. */
function mutationsOf(bytes) {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(...Buffer.from('"\\,:[]{}\n019-.e')));
  const edit = fc.tuple(fc.noBias(fc.nat(bytes.length)), fc.nat(2), fc.array(byte, { maxLength: 2 }));
  return fc
    .array(edit, { minLength: 1, maxLength: 2 })
    .map((edits) => Buffer.from(edits.reduce((all, [at, gone, put]) => all.toSpliced(at, gone, ...put), [...bytes])));
}

const check = (inputs, test) => fc.assert(fc.asyncProperty(inputs, test), { seed: 1, numRuns: 100 });

test('arbitrary bytes are refused, bare, gzipped or after a good header', () => {
  const wrap = fc.constantFrom(
    (bytes) => Buffer.from(bytes),
    (bytes) => gzipSync(bytes),
    (bytes) => gzipSync(Buffer.concat([Buffer.from(`${HEADER}\n`), bytes])),
  );
  return check(fc.tuple(wrap, fc.uint8Array({ maxLength: 200 })), async ([fileOf, bytes]) =>
    expect(await restore([fileOf(bytes)])).toBeUndefined(),
  );
});

test('a file with changed bytes is refused, or restored as it was made', () =>
  check(mutationsOf(gzipSync(TEXT)), async (file) => expect((await restore([file])) ?? NOTES).toEqual(NOTES)));

test('text that was changed before it was gzipped is refused, or restored as it reads', async () => {
  const outcomes = new Set();
  await check(mutationsOf(TEXT), async (text) => {
    const restored = await restore([gzipSync(text)]);
    outcomes.add(restored ? 'restored' : 'refused');
    if (!restored) return;
    const lines = new TextDecoder('utf-8', { fatal: true }).decode(text).trim().split('\n');
    const written = lines.slice(1, -1).flatMap((line) => JSON.parse(line).rows);
    expect(restored.map(Object.values)).toEqual(written);
  });
  expect(outcomes.size).toBe(2);
});

test('a page of any JSON at all is refused, or has all its rows restored', () => {
  const name = fc.oneof(fc.constantFrom('notes', 'id', 'text', 'tag'), fc.string({ unit: 'binary' }));
  const cell = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom('\0', '\ud800', 2 ** 63));
  const rows = fc.array(fc.tuple(cell, cell, cell), { maxLength: 3 });
  const page = fc.oneof(fc.record({ table: name, columns: fc.array(name, { maxLength: 3 }), rows }), rows.map(pageOf));
  return check(page, async (given) =>
    expect((await restore([gzipSync(textOf(given))])) ?? given.rows).toHaveLength(given.rows.length),
  );
});

test('a column that is named twice is refused', async () => {
  expect(await restore([gzipSync(textOf({ ...pageOf(NOTES), columns: ['id', 'tag', 'tag'] }))])).toBeUndefined();
});

test.each([
  ['text', '[[1,"', 'a', 80],
  ['numbers', '[[', '0,', 16],
  ['lists', '', '[', 16],
])('an endless line of %s is given up on', async (_, start, filler, withinMib) => {
  // Stored, so that the streams' own buffers hold little of it. Gzip's members read as one text.
  const mebibyte = gzipSync(Buffer.alloc(MIB, filler), { level: 0 });
  let sent = 0;
  function* file() {
    yield gzipSync(`${HEADER}\n{"table":"notes","columns":["id","text"],"rows":${start}`);
    while (++sent < withinMib) yield mebibyte;
  }
  expect(await restore(file())).toBeUndefined();
  expect(sent).toBeLessThan(withinMib);
});

test('a long page is restored whole, a part at a time', async () => {
  const notes = Array.from({ length: 60 }, (_, id) => ({ id, text: NOTES[id % 2].text.repeat(3000), tag: null }));
  const file = gzipSync(textOf(pageOf(notes), pageOf([NOTES[2]])));
  expect(await restore([file])).toEqual([...notes, NOTES[2]]);

  for await (const { rows } of (await readArchive(Readable.from([file]), 'The file')).pages)
    expect(rows.length).toBeLessThan(notes.length / 2);
});
