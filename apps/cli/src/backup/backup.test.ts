import { Readable, Writable } from 'node:stream';
import { gunzipSync, gzipSync } from 'node:zlib';
import { openDatabase } from '@arcade/service/database/open';
import { migrate } from '@arcade/service/database/migrate';
import { silentLog } from '@arcade/service/log';
import { scratchFolder } from '@arcade/testing/process';
import { sql } from 'kysely';
import { readArchive } from './archive';
import { dump } from './dump';
import { load } from './load';

const run = (statement) => (db) => sql.raw(statement).execute(db);
const before = {
  owner: 'shop',
  tables: ['notes'],
  migrations: [run('create table notes (shelf integer, id integer, text text, primary key (shelf, id))')],
};
const after = { ...before, migrations: [...before.migrations, run('alter table notes rename column text to body')] };
const NOTES = 5000;

const opened = [];
async function open() {
  opened.push(await openDatabase({ data: scratchFolder() }, silentLog));
  return opened.at(-1);
}
const query = async (database, statement) => (await run(statement)(database.writer())).rows;
const restore = async (database, bytes, schema = before) =>
  load(database, [schema], await readArchive(Readable.from([bytes]), 'The file'));

let backup, target;
beforeAll(async () => {
  const source = await open();
  await migrate(source, [before]);
  await query(
    source,
    `with recursive n(id) as (select 1 union all select id + 1 from n where id < ${NOTES})
     insert into notes select id % 3, id, 'é\u2028\n' || hex(randomblob(99)) from n`,
  );
  const chunks = [];
  // Every row is deleted as soon as the first bytes are out.
  const write = (chunk, _, done) => query(source, 'delete from notes').then(() => done(void chunks.push(chunk)));
  await dump(source, [before], { adminToken: 'a', fleetSecret: 'f' }, new Writable({ write }));
  backup = Buffer.concat(chunks);
  target = await open();
});
afterAll(() => Promise.all(opened.map((database) => database.close())));

const edited = (edit) => gzipSync(edit(gunzipSync(backup).toString()));

test.each([
  ['an empty file', () => Buffer.alloc(0)],
  ['another kind of file', () => Buffer.from('id,name\n')],
  ['a file that was cut short', () => backup.subarray(0, backup.length / 2)],
  ['a file with changed bytes', () => Buffer.from(backup).fill(7, 90_000, 90_004)],
  ['a file without its last line', () => edited((text) => text.replace('{"end":true}\n', ''))],
  ['a table that no arcade has', () => edited((text) => text.replace('"notes"', '"schema_versions"'))],
])('%s is refused as damaged, and nothing is restored', async (_, bytes) => {
  await migrate(target, [before]);
  await expect(restore(target, bytes())).rejects.toThrow('damaged');
  expect(await query(target, 'select * from notes')).toEqual([]);
});

test('a newer format is refused as such', async () => {
  await expect(restore(target, gzipSync('{"arcadeBackup":2}\n'))).rejects.toThrow('newer Arcade Fleet');
});

test("a backup holds the moment at which it began, and an older one is carried forward to today's tables", async () => {
  await restore(target, backup, after);
  expect(await query(target, "select count(*) as notes from notes where body like 'é\u2028\n%'")).toEqual([
    { notes: NOTES },
  ]);
});
