import { join } from 'node:path';
import { upTopic } from '@arcade/protocol';
import { type Arcade, CHROMIUM, describeWith, eventually, startArcade } from '@arcade/testing';
import { DESKTOP, launchBrowser } from '@arcade/testing/browser';
import Sqlite from 'libsql';
import { connectAsync } from 'mqtt';
import { addBusyBox } from '../../../telemetry/src/testing/busy-box';
import { expectUsable } from '../testing/usability';
import { patiently, type Visitor } from '../testing/visitor';
import { withVisitors } from '../testing/visits';

const HOUR_MS = 3_600_000;

describeWith([CHROMIUM], 'Ops', () => {
  let arcade: Arcade;
  let browser;

  beforeAll(async () => {
    [arcade, browser] = await Promise.all([startArcade({ ARCADE_TIME_ZONE: 'Europe/Paris' }), launchBrowser()]);
  });
  afterAll(() => Promise.all([browser?.close(), arcade?.stop()]));

  const asOperator = (path: string, locale: string, tell: (operator: Visitor) => Promise<void>) =>
    withVisitors(browser, arcade.url, async (visit) =>
      tell(await visit(`${path}#token=${arcade.token}`, { ...DESKTOP, locale })),
    );
  const region = ({ page }: Visitor, name) => page.getByRole('region', { name, exact: true });
  const tile = ({ page }: Visitor, name) => page.getByRole('group', { name });
  const shows = (locator, text) => eventually(async () => expect(await locator.textContent()).toMatch(text), 60_000);

  function store(table: string, rows: unknown[][]) {
    const db = new Sqlite(join(arcade.env.ARCADE_DATA, 'arcade.db'));
    db.exec('pragma busy_timeout = 30000');
    for (const row of rows) db.prepare(`insert into ${table} values (${row.map(() => '?').join()})`).run(row);
    db.close();
  }

  test('the round trip is what the boxes report, and a renewed token is no error', async () => {
    const password = await arcade.register({ id: 'slow' });
    const logIn = () => connectAsync(arcade.mqttUrl, { username: 'slow', password, reconnectPeriod: 0 });
    const box = await logIn();
    await patiently(async () => {
      box.publish(upTopic('slow', 'hello'), JSON.stringify({ boot: 'a', buttons: ['red'] }));
      return (await arcade.get('/api/boxes/slow')).online;
    });
    box.publish(upTopic('slow', 'health'), JSON.stringify({ rttMs: 104 }));
    await patiently(async () => (await arcade.get('/api/ops')).charts.roundTripMs[0].values.some(Boolean));

    await arcade.call('POST', '/api/boxes/slow/token');
    await expect(logIn()).rejects.toThrow('refused');
    await patiently(async () => (await arcade.get('/api/boxes/slow/rejections')).length);
    box.end(true);
    // Activity is counted in order, so once this box's error is there, the refused login would be too.
    await addBusyBox(arcade, 'hall-2', 'Hall');
    await asOperator('/ops', 'en-GB', async (operator) => {
      await shows(region(operator, 'Errors'), 'Malformed 1');
      await shows(tile(operator, 'Errors'), /^Errors1in/);
      await shows(tile(operator, 'Round trip'), /95% within 104 ms/);
    });
  });

  test('a replaced box is ranked as its spare', async () => {
    await arcade.call('PATCH', '/api/boxes/hall-2', { name: 'Grand hall' });
    await arcade.register({ id: 'spare' });
    await arcade.call('POST', '/api/boxes/hall-2/replace', { spare: 'spare' });
    await asOperator('/ops', 'en-GB', async (operator) => {
      for (const ranking of ['Most played', 'Most errors']) {
        const link = region(operator, ranking).getByRole('link', { name: 'Grand hall' });
        expect(await link.getAttribute('href')).toBe('/console/boxes/spare');
      }
      expect(await operator.page.getByText('(deleted)').count()).toBe(0);
    });
  });

  test('a chart is read by keyboard, and its series differ in more than colour', async () => {
    const first = Date.parse((await arcade.get('/api/ops')).times[0]);
    const hours = Array.from({ length: 20 }, (_, n) => [first + (n + 1) * HOUR_MS, n]);
    store(
      'rollups',
      hours.flatMap(([at, n]) => [
        ...['pong', 'seega', 'simon'].map((game, index) => ['hour', at, 'plays', game, 1 + ((n * (index + 2)) % 9)]),
        ...['press', 'tick', 'loop'].map((label, index) => ['hour', at, 'delay', label, 4 * index + (n % 3)]),
      ]),
    );
    await asOperator('/ops', 'fr-FR', async (operator) => {
      const plays = region(operator, 'Parties par heure');
      const slider = plays.getByRole('slider');
      for (const key of ['Home', 'ArrowRight', 'ArrowRight', 'ArrowRight']) await slider.press(key);
      await eventually(async () =>
        expect(await slider.getAttribute('aria-valuetext')).toMatch(/Pong\s: 5, Seega\s: 7/),
      );
      await shows(plays, 'Pong 5Seega 7');

      for (const chart of [plays, region(operator, 'Retard du serveur, pire p99')]) {
        const marks = await chart.locator('.ops-swatch').evaluateAll((swatches) =>
          swatches.map((swatch) => {
            const path = swatch.querySelector('path');
            return `${path.getAttribute('d')} ${path.getAttribute('stroke-dasharray')}`;
          }),
        );
        expect(new Set(marks).size).toBe(Math.max(marks.length, 3));
      }
      await expectUsable(operator.page, 'ops');
    });
  });

  test('the yearly report gives 149 minutes as they are, outlives a reload, and says on paper what it counts', async () => {
    store('daily_totals', [
      ['2025-03-04', 'Hall', 'simon', 'box', 40, 149 * 60_000, 12_345],
      ['2025-09-05', 'Médiathèque du centre', 'pong', 'bot', 7, 60_000, 90],
    ]);
    await asOperator('/ops?view=year', 'fr-FR', async (operator) => {
      const { page } = operator;
      await page.getByLabel('Année').selectOption('2025');
      await shows(tile(operator, 'Temps de jeu'), /2\sh 29\smin/);
      await page.getByLabel('Compter les boîtiers simulés').press('Space');
      await page.reload();
      await shows(tile(operator, 'Temps de jeu'), /2\sh 30\smin/);
      await shows(page.getByRole('table', { name: 'Par mois' }), /mars40.*12\s345septembre/);
      await expectUsable(page, 'report');

      await page.emulateMedia({ media: 'print' });
      await operator.sees('Parties en 2025');
      await operator.sees('Les boîtiers simulés sont comptés.');
      expect(await operator.button('Imprimer').count()).toBe(0);
    });
  });

  test('while the arcade is away nothing is shown as the present, and it recovers by itself', async () => {
    await asOperator('/ops', 'en-GB', async (operator) => {
      await shows(tile(operator, 'Boxes online'), /^Boxes online\d/);
      await arcade.process.stop();
      await operator.sees(/This is not up to date.* CES?T/);
      await shows(tile(operator, 'Boxes online'), 'Not known just now');
      await shows(region(operator, 'Servers'), 'Not known just now');
      await arcade.restart();
      await shows(tile(operator, 'Boxes online'), /^Boxes online\d/);
      expect(await operator.page.getByText('not up to date').count()).toBe(0);
    });
  });
});
