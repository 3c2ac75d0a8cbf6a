import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { freePort, runArcade, scratchFolder, startArcade } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import { populate, rowsIn, textOf, viewOf } from '../testing/backups';

const folder = scratchFolder();
const backup = join(folder, 'first.backup');
let original, token, view, made;

beforeAll(async () => {
  original = await startArcade();
  token = await populate(original);
  view = await viewOf(original);
  made = await original.run('backup', backup);
  await original.stop();
}, 120_000);

test('a running arcade is backed up to a private file, which is never overwritten', async () => {
  expect(made).toMatchObject({ code: 0, output: expect.stringContaining('1 box and 300 scores') });
  expect(statSync(backup).mode & 0o777).toBe(0o600);
  expect(await original.run('backup', backup)).toMatchObject({
    code: 1,
    output: expect.stringContaining('is there already'),
  });
});

test('a restored arcade has the same rows and pages, and its box logs in with the old token', async () => {
  const ARCADE_DATA = join(folder, 'restored');
  expect(await runArcade(['restore', backup], { ARCADE_DATA })).toMatchObject({ code: 0 });
  const second = join(folder, 'second.backup');
  await runArcade(['backup', second], { ARCADE_DATA });
  expect(rowsIn(second)).toEqual(rowsIn(backup));

  const restored = await startArcade({ ARCADE_DATA });
  try {
    expect(await viewOf(restored)).toEqual(view);
    expect((await restored.connect({ id: 'desk-1', token, parts: BUILDS.simon })).status).toBe('online');
  } finally {
    await restored.stop();
  }
}, 120_000);

test('an arcade that has data is not overwritten', async () => {
  expect(await original.run('restore', backup)).toMatchObject({
    code: 1,
    output: expect.stringContaining('already has boxes or scores'),
  });
});

test('a folder is not taken for a damaged backup', async () => {
  expect(await original.run('restore', folder)).toMatchObject({
    code: 1,
    output: expect.stringContaining('is a folder'),
  });
});

test('a restore does not replace the secrets of a fleet that is in the other kind of database', async () => {
  const file = join(folder, 'other.backup');
  writeFileSync(file, gzipSync(textOf(backup).replace('"fleetSecret":"', '"fleetSecret":"other')));
  const onPostgres = scratchFolder();
  copyFileSync(join(original.env.ARCADE_DATA, 'secrets.json'), join(onPostgres, 'secrets.json'));
  const refusal = { code: 1, output: expect.stringContaining('holds another arcade') };

  const url = `postgres://arcade@127.0.0.1:${await freePort()}/arcade`;
  expect(await original.run('restore', file, '--database-url', url)).toMatchObject(refusal);
  expect(await original.run('restore', file, '--data', onPostgres)).toMatchObject(refusal);
});

test.each([
  ['a wrong checksum', (bytes) => bytes.fill(0, bytes.length - 8, bytes.length - 4), 'is damaged'],
  ['half of its bytes', (bytes) => bytes.subarray(0, bytes.length / 2), 'it is cut short'],
  ['newer tables', () => gzipSync(textOf(backup).replace('"scoreboard":', '"scoreboard":9')), 'newer Arcade Fleet'],
])('a backup with %s is refused, and leaves no folder behind', async (name, spoil, message) => {
  const file = join(folder, `${name}.backup`);
  const ARCADE_DATA = join(folder, name);
  writeFileSync(file, spoil(readFileSync(backup)));
  expect(await runArcade(['restore', file], { ARCADE_DATA })).toMatchObject({
    code: 1,
    output: expect.stringContaining(message),
  });
  expect(existsSync(ARCADE_DATA)).toBe(false);
});

test('a refused restore leaves no database in a folder that had none, and keeps what was there', async () => {
  const ARCADE_DATA = scratchFolder();
  const file = join(ARCADE_DATA, 'cut.backup');
  writeFileSync(file, readFileSync(backup).subarray(0, -4));
  expect(await runArcade(['restore', file], { ARCADE_DATA })).toMatchObject({ code: 1 });
  expect(readdirSync(ARCADE_DATA).filter((name) => name !== 'lock')).toEqual(['cut.backup']);
});
