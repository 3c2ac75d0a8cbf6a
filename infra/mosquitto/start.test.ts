import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import { Process, scratchFolder } from '@arcade/testing';

const HASH_OF_2_0 = { password: 'aGFz+/g==', salt: 'c2FsdA==', iterations: 101 };
const HASH_OF_2_1 = { encoded_password: '$7$1000$c2FsdA==$aGFz+/g==' };

const seedWith = (hash) => ({ clients: [{ username: 'arcade_services', ...hash, roles: [{ rolename: 'admin' }] }] });

/** Runs start.sh where `mosquitto_ctrl` writes this seed. infra/compose.containers.test.ts has the real Mosquitto. */
async function start(seed, stored) {
  const folder = scratchFolder();
  const logins = join(folder, 'data/dynamic-security.json');
  mkdirSync(join(folder, 'data'));
  if (stored) writeFileSync(logins, JSON.stringify(stored));
  writeFileSync(join(folder, 'mosquitto_ctrl'), '#!/bin/sh\nprintf %s "$SEED" >"$3"\n', { mode: 0o755 });
  writeFileSync(join(folder, 'mosquitto'), '#!/bin/sh\necho running\n', { mode: 0o755 });
  const script = readFileSync(packageFile('infra/mosquitto/start.sh'), 'utf8').replaceAll('/mosquitto/', `${folder}/`);
  const env = { PATH: `${folder}:${process.env.PATH}`, MOSQUITTO_PASSWORD: 'secret', SEED: seed };
  const shell = new Process('sh', ['-c', script], env);
  const code = await shell.exited;
  const clients = existsSync(logins) ? JSON.parse(readFileSync(logins, 'utf8')).clients : undefined;
  return { code, output: shell.output, clients };
}

const runningWith = (hash) => ({
  code: 0,
  output: 'running\n',
  clients: [{ username: 'arcade_services', ...hash, roles: [{ rolename: 'services' }] }],
});

test('the services get their login from Mosquitto 2.0', async () => {
  const seed = JSON.stringify(seedWith(HASH_OF_2_0), null, '\t').replaceAll('": ', '":\t');
  expect(await start(seed)).toEqual(runningWith(HASH_OF_2_0));
});

test('the services get their login from Mosquitto 2.1', async () => {
  expect(await start(JSON.stringify(seedWith(HASH_OF_2_1)))).toEqual(runningWith(HASH_OF_2_1));
});

test('a Mosquitto whose hash is not understood stops, and says so', async () => {
  expect(await start(JSON.stringify(seedWith({ digest: 'aGFzaA==' })))).toEqual({
    code: 1,
    output: expect.stringMatching(/gave no password hash.* MOSQUITTO_IMAGE/),
    clients: undefined,
  });
});

test('stored logins are kept, unless they hold no password at all', async () => {
  const seed = JSON.stringify(seedWith(HASH_OF_2_1));
  expect((await start(seed, seedWith(HASH_OF_2_0))).clients).toEqual(seedWith(HASH_OF_2_0).clients);
  expect(await start(seed, seedWith({}))).toEqual(runningWith(HASH_OF_2_1));
});
