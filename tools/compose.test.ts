import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { packageFile } from '@arcade/service/package';
import { Process, scratchFolder } from '@arcade/testing';

/** A machine whose `docker` only says what it was asked. infra/compose.containers.test.ts has the real one. */
function machine({ hasDocker = true } = {}) {
  const folder = scratchFolder();
  const file = join(folder, '.env');
  if (hasDocker) writeFileSync(join(folder, 'docker'), '#!/bin/sh\necho "docker $*"\n', { mode: 0o755 });
  const compose = async (...args) => {
    const env = { PATH: folder, COMPOSE_ENV_FILES: file };
    const command = new Process(process.execPath, [packageFile('tools/compose.js'), ...args], env);
    return { code: await command.exited, output: command.output };
  };
  return { file, compose };
}

test('the first start makes every secret that the stack needs, in private, and the second keeps them', async () => {
  const { file, compose } = machine();
  await compose();
  const written = readFileSync(file, 'utf8');
  const needed = new Set(readFileSync(packageFile('docker-compose.yml'), 'utf8').match(/\w+(?=:\?)/g));
  const secrets = new Set([...needed].map((name) => parseEnv(written)[name]));
  expect([...secrets]).toEqual(Array(7).fill(expect.stringMatching(/^[0-9a-f]{48}$/)));
  expect(statSync(file).mode & 0o777).toBe(0o600);

  expect((await compose('--profile', 'demo')).output).toContain('docker compose --profile demo up --detach --wait\n');
  expect(readFileSync(file, 'utf8')).toBe(written);
});

test('a .env without the secrets is left as it is', async () => {
  const { file, compose } = machine();
  writeFileSync(file, 'ARCADE_ADMIN_TOKEN=mine\n');
  expect(await compose()).toEqual({ code: 1, output: expect.stringContaining('lacks ARCADE_FLEET_SECRET') });
  expect(readFileSync(file, 'utf8')).toBe('ARCADE_ADMIN_TOKEN=mine\n');
});

test('a missing Docker and a mistyped flag each get one line', async () => {
  expect((await machine({ hasDocker: false }).compose()).output).toMatch(/^Docker Compose is not installed.*\n$/);
  expect((await machine().compose('--profil', 'demo')).output).toMatch(/^Usage: .*\n$/);
});
