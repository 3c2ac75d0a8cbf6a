import { ArcadeApi, eventually, freePort, type Process, spawnArcade, until } from '@arcade/testing';
import { type Started, startMosquitto, startPostgres } from '@arcade/testing/containers';
import mqtt from 'mqtt';
import { getContainerRuntimeClient } from 'testcontainers';

describe('arcade serve telemetry', () => {
  let broker: Started;
  let database: Started;
  let service: Process;
  let api: ArcadeApi;

  beforeAll(async () => {
    [broker, database] = await Promise.all([startMosquitto(), startPostgres()]);
    const port = await freePort();
    api = new ArcadeApi(`http://127.0.0.1:${port}`, broker.url, 'operator');
    service = spawnArcade(['serve', 'telemetry', '--http-port', String(port), '--rate-limit', '100000'], {
      ARCADE_MQTT_URL: broker.url,
      ARCADE_DATABASE_URL: database.url,
      ARCADE_ADMIN_TOKEN: api.token,
      ARCADE_FLEET_SECRET: 'secret',
    });
    await healthIs(200, { broker: 'up', database: 'up' });
  }, 180_000);
  afterAll(async () => {
    await service?.stop('SIGKILL');
    await Promise.all([broker?.container.stop(), database?.container.stop()]);
  });

  const healthIs = (status, checks) =>
    eventually(async () => expect(await api.request('GET', '/health')).toMatchObject({ status, body: { checks } }));

  /** A frozen server keeps its connections open, which is harder to notice than one that has died. */
  async function whileFrozen({ container }, work) {
    const engine = (await getContainerRuntimeClient()).container.getById(container.getId());
    await engine.pause();
    await work().finally(() => engine.unpause());
    await healthIs(200, { broker: 'up', database: 'up' });
  }

  test('/health tells of a frozen broker, and the Ops page of the gap', async () => {
    await whileFrozen(broker, async () => {
      await healthIs(503, { broker: 'down', database: 'up' });
      expect((await api.get('/api/ops')).gaps).toMatchObject([{ cause: 'broker', to: null }]);
    });
    expect((await api.get('/api/ops')).gaps).toMatchObject([{ cause: 'broker', to: expect.any(String) }]);
  });

  test('/health tells of a frozen database, and a match heard meanwhile counts once', async () => {
    const match = { matchId: 'm', seat: 0, game: 'simon', box: 'desk-1', source: 'box', durationMs: 1, at: new Date() };
    await whileFrozen(database, async () => {
      const client = await mqtt.connectAsync(broker.url);
      await client.publishAsync('arcade/events/match', JSON.stringify(match), { qos: 1 });
      await client.endAsync();
      await healthIs(503, { broker: 'up', database: 'down' });
    });
    expect(await until(async () => (await api.get('/api/ops/report')).total.plays)).toBe(1);
  });

  test('every line of its log is JSON', () => {
    const lines = service.output.trim().split('\n');
    for (const line of lines) expect(JSON.parse(line)).toMatchObject({ service: 'telemetry', msg: expect.any(String) });
  });
});
