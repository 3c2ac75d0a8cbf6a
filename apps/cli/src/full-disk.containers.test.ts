import { WebhookReceiver } from '@arcade/fleet/testing/webhook-receiver';
import { ArcadeApi, eventually, freePort, spawnArcade, until } from '@arcade/testing';
import { startMosquitto, startPostgres } from '@arcade/testing/containers';
import { BUILDS } from '@arcade/virtual';

const FULL =
  'The disk that holds PostgreSQL is full, so nothing can be saved. Free some room on it. Do not restart the arcade: the scores that wait are only in its memory.';
const SLOW_MS = 240_000;
const processes = [];
let postgres, mosquitto, receiver, api;

async function inPostgres(script) {
  const { exitCode, output } = await postgres.container.exec(['sh', '-c', script]);
  expect({ exitCode, output }).toMatchObject({ exitCode: 0 });
}

beforeAll(async () => {
  [postgres, mosquitto, receiver] = await Promise.all([
    startPostgres(),
    startMosquitto(),
    new WebhookReceiver().start(),
  ]);
  // A container's /dev/shm is a small disk of its own.
  await inPostgres(`install -d -o postgres -m 700 /dev/shm/small && psql "${postgres.url.replace(/@.*\//, '@127.0.0.1/')}" \
    -c "create tablespace small location '/dev/shm/small'" -c "create database small tablespace small"`);
  const env = {
    ARCADE_DATABASE_URL: postgres.url.replace(/arcade$/, 'small'),
    ARCADE_MQTT_URL: mosquitto.url,
    ARCADE_ADMIN_TOKEN: 'operator',
    ARCADE_FLEET_SECRET: 'secret',
    ARCADE_ALERT_WEBHOOK: receiver.url,
    ARCADE_RATE_LIMIT: '1000000',
  };
  api = {};
  for (const service of ['games', 'scoreboard', 'fleet']) {
    const port = await freePort();
    processes.push(spawnArcade(['serve', service, '--http-port', String(port)], env));
    api[service] = new ArcadeApi(`http://127.0.0.1:${port}`, mosquitto.url, 'operator');
    await eventually(() => api[service].get('/health'));
  }
}, SLOW_MS);

afterAll(async () => {
  await api.fleet.closeBoxes();
  await Promise.all(processes.map((service) => service.stop('SIGKILL')));
  receiver.close();
  await Promise.all([postgres.container.stop(), mosquitto.container.stop()]);
});

test(
  "when PostgreSQL's disk is full every service says so, and with room again the waiting score is saved",
  async () => {
    const box = await api.fleet.addBox({ id: 'hall', game: 'simon' }, BUILDS.simon);
    const reads = (...lines) => eventually(() => expect(box.panel.lcd).toEqual(lines));
    await reads('Simon', 'Best: 0');
    await inPostgres('! cat /dev/zero > /dev/shm/filler');
    box.tap('blue');
    await reads('Level 1', 'Your turn');
    // A reboot ends the match.
    box.say('hello', { ...BUILDS.simon, boot: 'again' });
    await reads('Cannot save yet', 'Tell the staff');
    for (const service of Object.values(api)) {
      const down = { status: 503, body: { message: FULL } };
      await eventually(async () => expect(await service.request('GET', '/health')).toMatchObject(down));
    }
    await eventually(() =>
      expect(receiver.calls).toMatchObject([{ kind: 'storage-failed', open: true, message: FULL }]),
    );

    await inPostgres('rm /dev/shm/filler');
    await reads('Simon', 'Best: 0');
    await until(async () => (await api.scoreboard.get('/api/leaderboards/simon')).total === 1);
    await eventually(() => expect(receiver.calls.map(({ open }) => open)).toEqual([true, false]));
    for (const service of Object.values(api)) await eventually(() => service.get('/health'));
  },
  SLOW_MS,
);

test(
  'when PostgreSQL stays away, the webhook and the console are told without it',
  async () => {
    await postgres.container.stop();
    const away = { kind: 'storage-failed', message: expect.stringMatching(/^PostgreSQL does not answer/) };
    await eventually(() => expect(receiver.calls.at(-1)).toMatchObject({ ...away, open: true }), 60_000);
    expect(await api.fleet.get('/api/alerts?box=arcade_server&open=true')).toMatchObject([away]);
  },
  SLOW_MS,
);
