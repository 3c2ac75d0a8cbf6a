import { join } from 'node:path';
import { type Arcade, CHROMIUM, describeWith, startArcade } from '@arcade/testing';
import { DESKTOP, launchBrowser } from '@arcade/testing/browser';
import { BUILDS } from '@arcade/virtual';
import Sqlite from 'libsql';
import { WebhookReceiver } from '../../../../fleet/src/testing/webhook-receiver';
import { expectUsable } from '../../testing/usability';
import { patiently, type Visitor } from '../../testing/visitor';
import { withVisitors } from '../../testing/visits';

const WEEK = [{ days: ['tue', 'sat'], from: '10:30', to: '18:00' }];

describeWith([CHROMIUM], "the console's alerts and opening hours", () => {
  let arcade: Arcade;
  let browser;
  let webhook: WebhookReceiver;

  beforeAll(async () => {
    webhook = await new WebhookReceiver().start();
    const env = {
      ARCADE_TIME_ZONE: 'Europe/Paris',
      ARCADE_ALERT_AFTER_SECONDS: '1',
      ARCADE_ALERT_WEBHOOK: webhook.url,
    };
    [arcade, browser] = await Promise.all([startArcade(env), launchBrowser()]);
  });
  afterAll(() => Promise.all([browser?.close(), arcade?.stop(), webhook.close()]));

  /** The browser is in another time zone than the arcade. */
  const asOperator = (path: string, locale: string, tell: (operator: Visitor) => Promise<void>) =>
    withVisitors(browser, arcade.url, async (visit) =>
      tell(await visit(`${path}#token=${arcade.token}`, { ...DESKTOP, locale, timezoneId: 'America/New_York' })),
    );
  const region = ({ page }: Visitor, name: string) => page.getByRole('region', { name, exact: true });
  const focused = ({ page }: Visitor) => page.locator(':focus').textContent();
  const siteNamed = async (name) => (await arcade.get('/api/sites')).find((site) => site.name === name);

  async function addSite(site: string) {
    await arcade.register({ id: site.toLowerCase(), site });
    await arcade.call('PUT', `/api/sites/${site}`, { hours: WEEK, timeZone: 'Asia/Tokyo' });
  }

  test('a failing webhook is told until it is mended, and alerts are in the language of the page', async () => {
    webhook.status = 503;
    await (await arcade.addBox({ id: 'hall-2', name: 'Grand hall' }, BUILDS.simon)).close();
    await arcade.addBox({ id: 'bare', game: 'snake' }, BUILDS.simon);
    await asOperator('/console/alerts', 'fr-FR', async (operator) => {
      await operator.sees('Il est hors ligne.');
      await operator.sees(/Snake.*écran OLED/);
      await operator.sees(/Les alertes n’arrivent plus au webhook depuis le .* UTC\+[12]/);
      await operator.sees('(réponse 503)');
      await operator.sees('2 messages sont en attente.');
      await operator.button('Afficher l’identifiant MQTT').press('Enter');
      await operator.sees('Mot de passe');
      await expectUsable(operator.page, 'alerts');

      webhook.status = 200;
      await operator.button('Tester le webhook').press('Enter');
      await operator.sees('Aucun message n’est en attente.');
      expect(await operator.page.getByText('n’arrivent plus').count()).toBe(0);
    });
    expect(webhook.calls).toContainEqual(expect.objectContaining({ message: expect.stringMatching(/^It is offline/) }));
    expect((await arcade.get('/api/audit?action=webhook')).entries).toMatchObject([{ action: 'webhook.test' }]);
  });

  test("a replaced box's alert closes under its name, and so does a deleted one's", async () => {
    webhook.status = 200;
    await arcade.register({ id: 'spare' });
    await arcade.call('POST', '/api/boxes/hall-2/replace', { spare: 'spare' });
    await arcade.call('PATCH', '/api/boxes/spare', { site: 'Store' });
    await (await arcade.addBox({ id: 'old-7', name: 'Cellar' }, BUILDS.simon)).close();
    await patiently(() => webhook.calls.some(({ box }) => box === 'old-7'));
    await arcade.call('DELETE', '/api/boxes/old-7');
    await asOperator('/console/alerts', 'en-GB', async (operator) => {
      await region(operator, 'Closed alerts').getByRole('link', { name: 'Grand hall' }).waitFor();
      await region(operator, 'Closed alerts').getByRole('cell', { name: 'Cellar' }).waitFor();
    });
    const closings = () => webhook.calls.filter(({ open }) => !open).map(({ text }) => text);
    await patiently(() => closings().length === 2);
    expect(closings()).toEqual(['Grand hall: the offline alert has closed.', 'Cellar: the offline alert has closed.']);
  });

  test("every old alert can be reached, with its stored message, its true length and the arcade's time", async () => {
    const db = new Sqlite(join(arcade.env.ARCADE_DATA, 'arcade.db'));
    db.exec('pragma busy_timeout = 30000');
    const insert = db.prepare(`insert into alerts (id, box, kind, subject, message, opened_at, closed_at)
      values (?, 'old', 'offline', '', ?, ?, ?)`);
    const noon = Date.parse('2026-01-05T12:00Z');
    for (let n = 1; n <= 120; n++) insert.run(`old-${n}`, `Stored no. ${n}.`, noon - n, noon - n + (29 + n) * 60_000);
    db.close();

    await asOperator('/console/alerts', 'en-GB', async (operator) => {
      await operator.button('Show older alerts').press('Enter');
      const oldest = operator.page.getByRole('row', { name: 'Stored no. 120.' });
      expect(await oldest.textContent()).toMatch(/^5 Jan 2026, 12:59 CET.*2\sh 29\smin$/);
      expect(await operator.page.getByText('Stored no.').count()).toBe(120);
      expect(await operator.button('Show older alerts').count()).toBe(0);
      expect(await focused(operator)).toContain('Stored no.');
    });
  });

  test('a site that is closed or always open for a while gets its weekly hours back, by keyboard', async () => {
    await addSite('Museum');
    await asOperator('/console/sites', 'en-GB', async (operator) => {
      const button = (name) => region(operator, 'Museum').getByRole('button', { name, exact: true });
      for (const [mode, hours] of [
        ['Closed', []],
        ['Always open', null],
        ['Set hours', WEEK],
      ]) {
        await button(mode).press('Enter');
        await region(operator, 'Museum').getByText('Not saved yet.').waitFor();
        await button('Save').press('Enter');
        await region(operator, 'Museum').getByText('All is saved.').waitFor();
        expect(await focused(operator)).toBe('Save');
        expect(await siteNamed('Museum')).toMatchObject({ hours, timeZone: 'Asia/Tokyo' });
        await operator.page.reload();
      }
    });
  });

  test("unsaved hours outlive another page and a reload, and another operator's change is told", async () => {
    await addSite('Library');
    await asOperator('/console/sites', 'en-GB', async (operator) => {
      const library = region(operator, 'Library');
      await library.getByLabel('from').fill('08:15');
      await operator.page.getByRole('link', { name: 'Alerts' }).click();
      await operator.page.goBack();
      await arcade.call('PUT', '/api/sites/Library', { hours: [] });
      await operator.page.reload();
      expect(await library.getByLabel('from').inputValue()).toBe('08:15');
      await library.getByText('have been saved since you began').waitFor();

      for (const name of ['tue', 'sat']) await library.getByRole('button', { name, exact: true }).click();
      await library.getByRole('button', { name: 'Save' }).click();
      await library.getByText('Each line needs at least one day').waitFor();
      await library.getByRole('button', { name: 'Discard changes' }).click();
      await library.getByText('Its weekly hours are kept.').waitFor();
    });
  });

  test('a renamed site keeps its hours, whether it is renamed here or through its boxes', async () => {
    await addSite('Annexe');
    await asOperator('/console/sites', 'fr-FR', async (operator) => {
      const { page } = operator;
      await region(operator, 'Annexe').getByRole('button', { name: 'Renommer' }).press('Enter');
      await page.getByLabel('Nouveau nom').fill('Store');
      await page.keyboard.press('Enter');
      await page.getByRole('dialog').getByText('Il existe déjà un site').waitFor();
      await expectUsable(page, 'rename-site');
      await page.getByLabel('Nouveau nom').fill('Aile / nord');
      await page.keyboard.press('Enter');
      await region(operator, 'Aile / nord').locator('button:focus').waitFor();
      expect(await siteNamed('Aile / nord')).toMatchObject({ boxes: 1, hours: WEEK });
      await expectUsable(page, 'sites');

      await arcade.call('PATCH', '/api/boxes', { ids: ['annexe'], patch: { site: 'Aile sud' } });
      expect(await region(operator, 'Aile sud').getByLabel('de', { exact: true }).inputValue()).toBe('10:30');
      expect(await region(operator, 'Aile / nord').count()).toBe(0);
    });
  });

  test('a site without boxes can be removed, and brought back', async () => {
    await arcade.call('PUT', '/api/sites/Empty', { hours: WEEK });
    await asOperator('/console/sites', 'en-GB', async (operator) => {
      await region(operator, 'Empty').getByRole('button', { name: 'Remove the site' }).click();
      await region(operator, 'Empty').waitFor({ state: 'detached' });
      await operator.button('Undo').click();
      expect(await region(operator, 'Empty').getByLabel('from').inputValue()).toBe('10:30');
    });
  });

  test('no site is said to be open or closed now while the arcade is away', async () => {
    await asOperator('/console/sites', 'en-GB', async (operator) => {
      await operator.sees('Open now');
      await arcade.stop();
      await operator.page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
      await operator.sees('This is not up to date.');
      expect(await operator.page.getByText(/(Open|Closed) now/).count()).toBe(0);
    });
  });
});
