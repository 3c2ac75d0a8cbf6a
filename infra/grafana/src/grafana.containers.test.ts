import { spawnSync } from 'node:child_process';
import { packageFile } from '@arcade/service/package';
import { eventually } from '@arcade/testing';
import { GenericContainer, Network, Wait } from 'testcontainers';
import { rules } from './alerts';
import { dashboards } from './files';
import { DATASOURCE } from './influxql';

const GRAFANA_IMAGE = process.env.GRAFANA_IMAGE ?? 'grafana/grafana:13.3.1';
const INFLUXDB_IMAGE = process.env.INFLUXDB_IMAGE ?? 'influxdb:1.12.4';
const PASSWORD = 'for-this-test';

/** Jest must know what to skip before anything can be awaited, so another process does the pulling. */
function whyNotPulled() {
  const script = `
    const { getContainerRuntimeClient, ImageName } = require('testcontainers');
    const name = ImageName.fromString(process.argv[1]);
    getContainerRuntimeClient()
      .then(async ({ image }) => (await image.pull(name), image.inspect(name)))
      .catch((error) => (console.log(error.message), (process.exitCode = 1)));`;
  const options = { cwd: packageFile('.'), encoding: 'utf8', timeout: 300_000 };
  const { status, stdout } = spawnSync(process.execPath, ['-e', script, GRAFANA_IMAGE], options);
  return status === 0 ? undefined : stdout.trim().split('\n')[0] || 'no answer in time';
}

const startInflux = (network) =>
  new GenericContainer(INFLUXDB_IMAGE)
    .withNetwork(network)
    .withNetworkAliases('influxdb')
    .withEnvironment({ INFLUXDB_DB: 'arcade' })
    .withExposedPorts(8086)
    .withWaitStrategy(Wait.forHttp('/ping', 8086).forStatusCode(204))
    .start();

const startGrafana = (network) =>
  new GenericContainer(GRAFANA_IMAGE)
    .withNetwork(network)
    .withCopyDirectoriesToContainer([
      { source: packageFile('infra/grafana/provisioning'), target: '/etc/grafana/provisioning' },
    ])
    .withEnvironment({
      GF_SECURITY_ADMIN_PASSWORD: PASSWORD,
      GF_ANALYTICS_REPORTING_ENABLED: 'false',
      ARCADE_GRAFANA_INFLUX_URL: 'http://influxdb:8086',
      ARCADE_GRAFANA_INFLUX_DB: 'arcade',
    })
    .withExposedPorts(3000)
    .withWaitStrategy(Wait.forHttp('/api/health', 3000))
    .withStartupTimeout(180_000)
    .start();

const why = whyNotPulled();
if (why) process.stderr.write(`Skipped "Grafana": ${GRAFANA_IMAGE} cannot be pulled: ${why}\n`);

(why ? describe.skip : describe)('Grafana', () => {
  let network, influx, grafana;
  beforeAll(async () => {
    network = await new Network().start();
    influx = await startInflux(network);
    grafana = await startGrafana(network);
  }, 300_000);
  afterAll(async () => {
    await Promise.all([grafana?.stop(), influx?.stop()]);
    await network?.stop();
  });

  async function ask(path, body) {
    const response = await fetch(`http://${grafana.getHost()}:${grafana.getMappedPort(3000)}/api/${path}`, {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Basic ${btoa(`admin:${PASSWORD}`)}`, 'content-type': 'application/json' },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${path} gave ${response.status}: ${await response.text()}`);
    return response.json();
  }

  test('its datasource reaches InfluxDB', () =>
    eventually(async () =>
      expect(await ask(`datasources/uid/${DATASOURCE.uid}/health`)).toMatchObject({ status: 'OK' }),
    ));

  test.each(Object.values(dashboards))('it loads "$title", and runs its queries', async ({ uid, panels }) => {
    const { dashboard } = await eventually(() => ask(`dashboards/uid/${uid}`));
    expect(dashboard.panels.map(({ title }) => title)).toEqual(panels.map(({ title }) => title));
    for (const [target] of dashboard.panels.map(({ targets }) => targets)) {
      // The browser fills in a dashboard's variables, and the server the rest.
      const query = target.query.replace(/\^\$\w+/g, '^.*');
      const { results } = await ask('ds/query', {
        from: 'now-1h',
        to: 'now',
        queries: [{ ...target, query, intervalMs: 60_000 }],
      });
      expect(results.A.error).toBeUndefined();
    }
  });

  test('it loads every alert rule', () =>
    eventually(async () => {
      const loaded = await ask('v1/provisioning/alert-rules');
      expect(loaded.map(({ uid }) => uid).sort()).toEqual(rules.map(({ uid }) => uid).sort());
    }));
});
