import { createHash } from 'node:crypto';
import {
  closeSync,
  cpSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  truncateSync,
  writeSync,
} from 'node:fs';
import { join } from 'node:path';
import { libsqlAdvice } from '@arcade/service/database/libsql';
import { eventually, freePort, runArcade, scratchFolder, startArcade } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import Sqlite from 'libsql';

const PAGE_BYTES = 4096;
let sound, token, scoresPage;

beforeAll(async () => {
  const arcade = await startArcade();
  token = await arcade.register({ id: 'desk-1' });
  await arcade.stop();
  sound = arcade.env.ARCADE_DATA;
  const db = new Sqlite(`file:${join(sound, 'arcade.db')}?immutable=1`);
  [{ rootpage: scoresPage }] = db.prepare("select rootpage from sqlite_schema where name = 'scores_hidden'").all();
  db.close();
});

function copy() {
  const folder = scratchFolder();
  cpSync(sound, folder, { recursive: true });
  return folder;
}

function zeroPage(file, page) {
  const descriptor = openSync(file, 'r+');
  writeSync(descriptor, Buffer.alloc(PAGE_BYTES), 0, PAGE_BYTES, (page - 1) * PAGE_BYTES);
  closeSync(descriptor);
}

/** SQLite's own files beside the database come and go, and are empty here. */
const contentsOf = (folder) =>
  readdirSync(folder)
    .filter((name) => !/-(shm|wal)$/.test(name))
    .map((name) => [
      name,
      createHash('sha256')
        .update(readFileSync(join(folder, name)))
        .digest('hex'),
    ]);

test.each([
  ['an empty database', 'arcade.db', 'is empty', (file) => truncateSync(file, 0)],
  ['a missing database', 'arcade.db', 'is missing', rmSync],
  ['a database cut in half', 'arcade.db', 'is damaged', (file) => truncateSync(file, statSync(file).size / 2)],
  ['a zeroed page', 'arcade.db', 'is damaged', (file) => zeroPage(file, scoresPage)],
  ['missing secrets', 'secrets.json', 'is missing', rmSync],
])('with %s the arcade refuses to start, says how to restore, and changes nothing', async (_, name, state, harm) => {
  const folder = copy();
  harm(join(folder, name));
  const before = contentsOf(folder);
  const { code, output } = await runArcade([
    '--data',
    folder,
    '--http-port',
    `${await freePort()}`,
    '--mqtt-port',
    'off',
  ]);
  expect(code).toBe(1);
  for (const words of [join(folder, name), state, 'arcade restore']) expect(output).toContain(words);
  expect(contentsOf(folder)).toEqual(before);
});

test('lost secrets come back from a backup, which never replaces any that are there', async () => {
  const [folder, backup] = [copy(), join(scratchFolder(), 'fleet.backup')];
  await runArcade(['backup', backup, '--data', folder]);
  const restore = () => runArcade(['restore', backup, '--secrets-only', '--data', folder]);
  expect(await restore()).toMatchObject({ code: 1, output: expect.stringContaining('is there already') });
  rmSync(join(folder, 'secrets.json'));
  expect(await restore()).toMatchObject({ code: 0 });
  expect(contentsOf(folder)).toEqual(contentsOf(sound));
});

test("lost secrets are regained by one start with the fleet's secret", async () => {
  const folder = copy();
  const { fleetSecret } = JSON.parse(readFileSync(join(folder, 'secrets.json'), 'utf8'));
  rmSync(join(folder, 'secrets.json'));
  const arcade = await startArcade({ ARCADE_DATA: folder, ARCADE_FLEET_SECRET: fleetSecret });
  delete arcade.env.ARCADE_FLEET_SECRET;
  await arcade.restart();
  expect((await arcade.connect({ id: 'desk-1', token, parts: BUILDS.simon })).status).toBe('online');
  await arcade.stop();
});

test.each([
  ['damaged', (file) => zeroPage(file, scoresPage)],
  ['deleted', rmSync],
])('a database that is %s under a running arcade is named by /health, and takes no more writes', async (_, harm) => {
  const arcade = await startArcade({ ARCADE_DATA: copy() });
  harm(join(arcade.env.ARCADE_DATA, 'arcade.db'));
  const answer = { status: 503, body: { message: expect.stringMatching(/^arcade\.db is damaged.*arcade restore/) } };
  await eventually(async () => {
    await arcade.request('GET', '/api/scores/hidden');
    expect(await arcade.request('GET', '/health')).toMatchObject(answer);
  });
  expect(await arcade.request('POST', '/api/boxes', { id: 'late' })).toMatchObject(answer);
  await arcade.stop();
});

test('where libsql cannot be loaded, help still works and a start says what to install', async () => {
  // With this, libsql looks for its native part where there is none.
  const env = { LIBSQL_JS_DEV: '1', ARCADE_DATA: scratchFolder() };
  expect(await runArcade(['--help'], env)).toMatchObject({ code: 0 });
  expect(await runArcade([], env)).toMatchObject({
    code: 1,
    output: expect.stringMatching(/^The database library, libsql, cannot be loaded .*\n$/),
  });
  expect(libsqlAdvice('win32', 'x64')).toContain('Visual C++');
  expect(libsqlAdvice('win32', 'arm64')).toContain('x64 build of Node');
});
