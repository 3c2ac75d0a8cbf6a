import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import { parse } from 'yaml';
import { rules } from './alerts';
import { dashboards, files } from './files';

const folder = packageFile('infra/grafana/provisioning');
const [datasource] = files['datasources/arcade.yaml'].datasources;
const { grafana } = parse(readFileSync(packageFile('docker-compose.yml'), 'utf8'), { merge: true }).services;
const namesIn = (value, pattern) => [...JSON.stringify(value).matchAll(pattern)].map(([, name]) => name);
const expectDistinct = (values) => expect([...new Set(values)]).toEqual(values);

test('provisioning/ is what `npm run grafana` would write', () => {
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.\w+$/.test(name));
  const committed = names.map((name) => [name.replaceAll('\\', '/'), parse(readFileSync(join(folder, name), 'utf8'))]);
  expect(Object.fromEntries(committed)).toEqual(files);
});

test('Compose gives Grafana each variable that the datasource names, and mounts the files where they say', () => {
  expect(Object.keys(grafana.environment)).toEqual(expect.arrayContaining(namesIn(datasource, /\$(\w+)/g)));
  expect(grafana.volumes).toContain('./infra/grafana/provisioning:/etc/grafana/provisioning:ro');
});

test('Compose has Grafana keep the InfluxDB plugin that its image holds', () => {
  expect(grafana.environment.GF_PLUGINS_PREINSTALL_AUTO_UPDATE).toBe('false');
});

describe.each(Object.entries(dashboards))('the %s dashboard', (_, { uid, panels, templating }) => {
  test('has a fixed uid, and asks only the provisioned datasource', () => {
    expect(uid).toMatch(/^[\w-]{1,40}$/);
    expect(new Set(namesIn([panels, templating], /"uid":"(.*?)"/g))).toEqual(new Set([datasource.uid]));
  });

  test('uses each of its variables, and no others', () => {
    const used = namesIn(panels, /\$(?!timeFilter|__|col|tag_)(\w+)/g);
    expect(new Set(used)).toEqual(new Set(templating.list.map(({ name }) => name)));
  });

  test('fills the grid of 24 columns, with no panel on another', () => {
    const cells = panels.flatMap(({ gridPos: { x, y, w, h } }) =>
      Array.from({ length: w * h }, (_, n) => (y + Math.floor(n / w)) * 24 + x + (n % w)),
    );
    expect(cells.sort((a, b) => a - b)).toEqual([...cells.keys()]);
    expectDistinct(panels.map(({ title }) => title));
  });
});

test('each alert rule has what file provisioning requires, and no dashboard variable', () => {
  expectDistinct(rules.map(({ uid }) => uid));
  for (const { uid, condition, data, for: pending } of rules) {
    expect([uid, pending]).toEqual([expect.stringMatching(/^[\w-]{1,40}$/), expect.stringMatching(/^\d+m$/)]);
    const [query, ...expressions] = data;
    expect(query.datasourceUid).toBe(datasource.uid);
    expect(query.relativeTimeRange.from).toBeGreaterThan(query.relativeTimeRange.to);
    expect(namesIn(query, /\$(\w+)/g)).toEqual(['timeFilter']);
    expect([...expressions.map(({ model }) => model.expression), condition]).toEqual(data.map(({ refId }) => refId));
  }
});

test.each([
  ['service-silent', 1, 0.5],
  ['outbox-backlog', 99, 100],
  ['ticks-late', 49.99, 50],
  ['points-dropped', 0, 1],
  ['box-flapping', 4, 5],
  ['box-weak-signal', -80, -80.5],
  ['box-slow', 249.99, 250],
  ['box-rejected', 99, 100],
])('in a Grafana that knows only gt and lt, %s is quiet at %d and fires at %d', (name, quiet, firing) => {
  const { data } = rules.find(({ uid }) => uid === `arcade-${name}`);
  const { type, params } = data.at(-1).model.conditions[0].evaluator;
  const fires = (value) => ({ gt: value > params[0], lt: value < params[0] })[type];
  expect([fires(quiet), fires(firing)]).toEqual([false, true]);
});
