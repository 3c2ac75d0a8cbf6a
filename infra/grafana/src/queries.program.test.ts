import { Swarm } from '@arcade/bots';
import { type Arcade, describeWith, eventually, INFLUXD, startArcade, until } from '@arcade/testing';
import { Influxd } from '@arcade/testing/influxd';
import { BUILDS } from '@arcade/virtual';
import { addBusyBox } from '../../../apps/telemetry/src/testing/busy-box';
import { rules } from './alerts';
import { dashboards } from './files';

const HOUR_S = 3600;
const ODD_SITE = "Bâtiment (A/B), l'aile *2";
const BOTS = 10;

/** Fills a query in as Grafana does. A variable that is not picked is "All". */
function interpolate(query, picked = {}, seconds = HOUR_S) {
  const now = Date.now();
  return query
    .replaceAll('$timeFilter', `time >= ${now - seconds * 1000}ms and time <= ${now}ms`)
    .replaceAll('$__interval', '1m')
    .replace(/\$(\w+)/g, (_, name) => picked[name]?.replace(/[\\^$*+?.()|[\]{}/]/g, '\\$&') ?? '.*');
}

describeWith([INFLUXD], "Grafana's queries, after a simulated fleet has played", () => {
  let influxd: Influxd;
  let arcade: Arcade;
  let swarm: Swarm;

  beforeAll(async () => {
    influxd = await Influxd.launch();
    arcade = await startArcade({ ARCADE_INFLUX_URL: influxd.url(), ARCADE_ALERT_AFTER_SECONDS: '1' });
    const request = (method, path, body) => arcade.call(method, path, body);
    swarm = new Swarm({ request, mqttUrl: arcade.mqttUrl, boxes: BOTS, site: 'simulation', skill: 0, ranked: true });
    await swarm.launch();
    await addBusyBox(arcade, 'desk-1', ODD_SITE);
    await (await addBusyBox(arcade, 'unplugged')).close();
    // No game fits this one, which opens an alert.
    await arcade.connect({ id: 'miswired', token: await arcade.register({ id: 'miswired' }), parts: {} });
    await until(() => swarm.results.length > 0, 120_000);
    for (const bot of swarm.bots) bot.stopPlaying();
  }, 180_000);
  afterAll(async () => {
    await swarm?.close();
    await Promise.all([arcade?.stop(), influxd?.stop()]);
  });

  const run = (query, picked, seconds) => influxd.query(interpolate(query, picked, seconds));
  const panel = (name, title, picked) =>
    run(dashboards[name].panels.find((other) => other.title === title).targets[0].query, picked);
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const numberIn = ({ time, ...row }) => Object.values(row).find(Number.isFinite) ?? 0;
  const total = async (...which) => sum((await panel(...which)).map(numberIn));

  /** A misspelt field still gives rows, but only nulls in its column. */
  function expectFilled(rows) {
    expect(rows).not.toEqual([]);
    expect(Object.keys(rows[0]).filter((column) => rows.every((row) => row[column] === null))).toEqual([]);
  }

  describe.each(Object.entries(dashboards))('%s', (name, { panels, templating }) => {
    const picked = name === 'box' ? { site: ODD_SITE, box: 'desk-1', game: 'snake' } : {};
    const queries = [
      ...templating.list.map((variable) => [`$${variable.name}`, variable.query]),
      ...panels.map(({ title, targets }) => [title, targets[0].query]),
    ];
    test.each(queries)('%s has rows', (_, query) => eventually(async () => expectFilled(await run(query, picked))));
  });

  test.each(rules)('the rule "$title" has rows, and does not fire', ({ uid, data: [query, , threshold] }) =>
    eventually(async () => {
      const rows = await run(query.model.query, {}, query.relativeTimeRange.from);
      expectFilled(rows);
      const { type, params } = threshold.model.conditions[0].evaluator;
      const value = numberIn(rows.at(-1));
      // How late ticks are depends on the machine.
      if (uid !== 'arcade-ticks-late') expect(type === 'lt' ? value < params[0] : value > params[0]).toBe(false);
    }),
  );

  test('the rule for silence sees a service that has stopped', async () => {
    const point = { measurement: 'service', tags: { service: 'gone' }, fields: { rss_bytes: 1 } };
    await influxd.client.createDatabase('silence');
    await influxd.client.writePoints([{ ...point, timestamp: new Date(Date.now() - 600_000) }], {
      database: 'silence',
    });
    const rows = await influxd.query(interpolate(rules[0].data[0].model.query), 'silence');
    expect(rows.at(-1)).toMatchObject({ service: 'gone', moving_average: 0 });
  });

  test('plays equal the leaderboards, and the Ops page agrees', () =>
    eventually(async () => {
      const boards = await Promise.all(Object.keys(BUILDS).map((game) => arcade.get(`/api/leaderboards/${game}`)));
      const plays = sum(boards.map((board) => board.total));
      expect(plays).toBeGreaterThanOrEqual(swarm.results.length + 2);
      for (const title of ['Plays', 'Plays by game', 'Most played']) expect(await total('fleet', title)).toBe(plays);
      for (const title of ['Plays', 'Plays by site', 'Boards']) expect(await total('games', title)).toBe(plays);
      expect((await arcade.get('/api/ops/report')).total.plays).toBe(plays);

      for (const { game, total: played, entries } of boards.filter((board) => board.total > 0)) {
        expect(await panel('games', 'Boards', { game })).toMatchObject([{ Plays: played, Best: entries[0].score }]);
        const top = await panel('games', 'Top ten of each board', { game });
        expect(top).toContainEqual(expect.objectContaining({ box: entries[0].box, match_id: entries[0].matchId }));
      }
    }));

  test('presses equal those that were made', () =>
    eventually(async () => {
      const pressers = swarm.bots.filter(({ game }) => game !== 'seega');
      expect(await total('fleet', 'Presses')).toBe(sum(pressers.map(({ tally }) => tally.inputs)) + 4);
      for (const { box, tally } of pressers)
        expect(await total('box', 'Presses by button', { box: box.id })).toBe(tally.inputs);
    }));

  test('presence and rejected messages equal what happened, and follow the variables', async () => {
    expect(await total('fleet', 'Online now')).toBe(BOTS + 2);
    expect(await total('fleet', 'Online now', { site: 'simulation', game: 'snake' })).toBe(BOTS / 5);
    // The unplugged box counts if it was there in the same minute as all the others.
    await eventually(async () => {
      expect([BOTS + 2, BOTS + 3]).toContain(Math.max(...(await panel('fleet', 'Boxes online')).map(numberIn)));
    });
    expect(await total('fleet', 'Disconnects')).toBe(1);
    expect(await total('fleet', 'Rejected messages')).toBe(2);
    expect(await total('fleet', 'Rejected messages', { site: ODD_SITE })).toBe(1);
    expect(await total('games', 'Boxes played', { site: '(none)' })).toBe(1);
    expect(await total('services', 'Points dropped')).toBe(0);
  });
});
