import { join } from 'node:path';
import { runArcade, scratchFolder, startArcade } from '@arcade/testing';
import { startPostgres } from '@arcade/testing/containers';
import { BUILDS } from '@arcade/virtual';
import { populate, rowsIn, viewOf } from '../testing/backups';

const running = [];
const keep = (started) => (running.push(started), started);
afterAll(async () => {
  for (const started of running.reverse()) await (started.container ?? started).stop();
});

test('a fleet moves from SQLite to PostgreSQL and back, with its tokens and scores', async () => {
  const folder = scratchFolder();
  const [up, same, down] = ['up', 'same', 'down'].map((name) => join(folder, `${name}.backup`));
  const { url } = keep(await startPostgres());
  const original = keep(await startArcade());
  const token = await populate(original);
  const view = await viewOf(original);
  await original.run('backup', up);
  await original.stop();

  // As under Compose, the new arcade has already run once, with a secret of its own.
  const env = { ARCADE_DATABASE_URL: url, ARCADE_FLEET_SECRET: 'another', ARCADE_DATA: join(folder, 'unused') };
  const early = keep(await startArcade(env));
  expect((await runArcade(['restore', up], env)).output).toContain('--show-secret');
  env.ARCADE_FLEET_SECRET = (await runArcade(['restore', up, '--show-secret'])).stdout.trim().split('=')[1];
  expect((await runArcade(['restore', up], env)).output).toContain("Stop the arcade's services");
  await early.stop();
  expect(await runArcade(['restore', up], env)).toMatchObject({ code: 0 });
  await runArcade(['backup', same], env);
  expect(rowsIn(same)).toEqual(rowsIn(up));

  const moved = keep(await startArcade(env));
  expect(await viewOf(moved)).toEqual(view);
  expect((await moved.connect({ id: 'desk-1', token, parts: BUILDS.simon })).status).toBe('online');
  await moved.run('backup', down);

  const ARCADE_DATA = join(folder, 'back');
  await runArcade(['restore', down], { ARCADE_DATA });
  expect(await viewOf(keep(await startArcade({ ARCADE_DATA })))).toEqual(view);
}, 240_000);
