// Writes fresh secrets to .env, once, and starts docker-compose.yml. It needs nothing but Node and Docker.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs, parseEnv } from 'node:util';
import { ROOT, run } from './prepare.js';

const USAGE = 'Usage: npm run compose -- [--profile demo] [service...]';
const SECRETS = [
  ...['ARCADE_ADMIN_TOKEN', 'ARCADE_FLEET_SECRET', 'MOSQUITTO_PASSWORD', 'POSTGRES_PASSWORD'],
  ...['INFLUXDB_PASSWORD', 'INFLUXDB_READER_PASSWORD', 'GRAFANA_PASSWORD'],
];

/** @returns {never} */
function fail(/** @type {string} */ message) {
  console.error(message);
  process.exit(1);
}

function readArguments() {
  try {
    return parseArgs({ options: { profile: { type: 'string', multiple: true } }, allowPositionals: true });
  } catch {
    return fail(USAGE);
  }
}

/** Compose is a plugin of the docker command, or a program of its own. */
function findCompose() {
  const found = [
    { command: 'docker', args: ['compose'] },
    { command: 'docker-compose', args: [] },
  ].find(({ command, args }) => spawnSync(command, [...args, 'version']).status === 0);
  return found ?? fail('Docker Compose is not installed. Get it with Docker: https://docs.docker.com/get-docker/');
}

function freshEnv() {
  return [
    '# Keep this file private, and keep a copy: the volumes and every box token depend on these secrets.',
    ...SECRETS.map((name) => `${name}=${process.env[name] || randomBytes(24).toString('hex')}`),
    '',
    '# 0.0.0.0 opens the pages, the broker and Grafana to your network.',
    `ARCADE_HOST=${process.env.ARCADE_HOST || '127.0.0.1'}`,
    `ARCADE_TIME_ZONE=${process.env.ARCADE_TIME_ZONE || Intl.DateTimeFormat().resolvedOptions().timeZone || 'UTC'}`,
    '# Any other ARCADE_* setting may follow.',
    '',
  ].join('\n');
}

const { values, positionals: services } = readArguments();
// Without "--" before it, npm keeps the flag to itself and passes on only its value.
if (services.includes('demo')) fail(USAGE);
const compose = findCompose();

const file = resolve(ROOT, process.env.COMPOSE_ENV_FILES || '.env');
if (!existsSync(file)) {
  writeFileSync(file, freshEnv(), { mode: 0o600, flag: 'wx' });
  console.log(`Wrote fresh secrets to ${file}.`);
}
/** @type {NodeJS.ProcessEnv} */
const env = { ...parseEnv(readFileSync(file, 'utf8')), ...process.env };
const missing = SECRETS.filter((name) => !env[name]);
if (missing.length > 0) fail(`${file} lacks ${missing.join(', ')}. Add them, or move the file away to start afresh.`);

const profiles = (values.profile ?? []).flatMap((profile) => ['--profile', profile]);
run(compose.command, [...compose.args, 'build', 'gateway']);
run(compose.command, [...compose.args, ...profiles, 'up', '--detach', '--wait', ...services]);
if (services.length > 0 && !services.includes('gateway')) process.exit(0);

const bound = env.ARCADE_HOST || '127.0.0.1';
const host = bound === '0.0.0.0' ? '127.0.0.1' : bound;
const pages = `http://${host}:${env.ARCADE_HTTP_PORT || 8080}`;
// A log must never hold the token.
const token = process.stdout.isTTY ? env.ARCADE_ADMIN_TOKEN : '<ARCADE_ADMIN_TOKEN>';
console.log(`
  Arcade Fleet is open.

  Play      ${pages}
  Sign in   ${pages}/console#token=${token}
  Boxes     mqtt://${host}:${env.ARCADE_MQTT_PORT || 1883}
  Grafana   http://${host}:${env.GRAFANA_PORT || 3000}, as admin with GRAFANA_PASSWORD of ${file}
`);
if (bound === '127.0.0.1')
  console.log('  To let boxes and phones in, set ARCADE_HOST=0.0.0.0 there and run this again.\n');
