import { readFileSync } from 'node:fs';
import { WebhookReceiver } from '@arcade/fleet/testing/webhook-receiver';
import { CHROMIUM, describeWith, eventually, startArcade, until } from '@arcade/testing';
import { DESKTOP, launchBrowser } from '@arcade/testing/browser';
import { BUILDS } from '@arcade/virtual';

let arcade, browser, page, webhook;
const errors = [];

const button = (name, within = page) => within.getByRole('button', { name, exact: true });
const link = (name) => page.getByRole('link', { name, exact: true });
const tile = (name) => page.getByRole('listitem', { name, exact: true });
const region = (name) => page.getByRole('region', { name });
const dialog = () => page.getByRole('dialog');
const tileCount = (count) => eventually(async () => expect(await page.locator('.console-tile').count()).toBe(count));
const numbers = (count) => Array.from({ length: count }, (_, index) => index + 1);

async function downloaded(click) {
  const [download] = await Promise.all([page.waitForEvent('download'), click.click()]);
  return readFileSync(await download.path(), 'utf8');
}

async function chooseSheet(text) {
  await dialog()
    .getByLabel('File')
    .setInputFiles({ name: 'class.csv', mimeType: 'application/vnd.ms-excel', buffer: Buffer.from(text, 'latin1') });
}

async function changeSelected(what, fill) {
  await button(what).click();
  await fill(dialog());
  await button('Apply').click();
  await dialog().waitFor({ state: 'detached' });
}

describeWith([CHROMIUM], 'the console', () => {
  beforeAll(async () => {
    webhook = await new WebhookReceiver().start();
    const env = { ARCADE_ALERT_AFTER_SECONDS: '3', ARCADE_ALERT_WEBHOOK: webhook.url };
    [arcade, browser] = await Promise.all([startArcade(env), launchBrowser()]);
    page = await browser.newPage(DESKTOP);
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(`${arcade.url}/console#token=${arcade.token}`);
  });
  afterEach(() => expect(errors).toEqual([]));
  afterAll(async () => {
    await browser?.close();
    await arcade?.stop();
    webhook.close();
  });

  describe("a teacher's lesson", () => {
    const desks = {};

    test('imports a class list, mends its one wrong row, and sees 30 boxes come up', async () => {
      await page.getByText('No boxes yet').waitFor();
      const rows = numbers(30).map((desk) => `Équipe ${desk};DESK-${desk};Salle 4`);
      const sheet = ['Class 4b;;', 'Name;Id;Site', ...rows].join('\r\n');
      await button('Import CSV').click();
      await chooseSheet(sheet.replace('DESK-7', 'desk 7'));
      await dialog().getByText('Row 9: An id is 1 to 23 letters').waitFor();
      expect(await button('Import').isDisabled()).toBe(true);
      await chooseSheet(sheet);
      await button('Import 30 boxes').click();

      const tokens = await downloaded(button('Download 30 tokens'));
      await button('Done').click();
      const logins = tokens
        .trim()
        .split('\r\n')
        .slice(1)
        .map((line) => line.split(','));
      await Promise.all(
        logins.map(async ([id, token]) => (desks[id] = await arcade.connect({ id, token, parts: BUILDS.simon }))),
      );
      await button('Online: 30').waitFor();
      await tile('Équipe 30').getByText('Simon').waitFor();
      await tile('Équipe 30')
        .getByText(/^\d+ ms, (partly )?credited$/)
        .waitFor();
    });

    test("sees that a Mac's file is misread before it is imported, and says what saved it", async () => {
      const shows = (name) => region('What was read').getByRole('cell', { name, exact: true }).waitFor();
      await button('Import CSV').click();
      await chooseSheet('id;name\rmac-1;Zo\x8e\rmac-2;Zo\x91');
      await shows('ZoŽ');
      await dialog().getByLabel('Do the accents look wrong?').selectOption('Excel on a Mac');
      await shows('Zoé');
      await chooseSheet('id;name\r\nwin-1;No\xe9');
      await shows('Noé');
      await chooseSheet('id;name\rmac-1;Zo\x8e\rmac-2;Zo\x91');
      await dialog().getByLabel('Do the accents look wrong?').selectOption('Excel on a Mac');
      await shows('Zoé');
      expect(await arcade.get('/api/boxes?ids=mac-1')).toEqual([]);
      await button('Import 2 boxes').click();
      await button('Done').click();
      await button('Close anyway').click();
      await tile('Zoë').waitFor();
      for (const id of ['mac-1', 'mac-2']) await arcade.call('DELETE', `/api/boxes/${id}`);
      await tileCount(30);
    });

    test('tells boxes apart by a press and by Identify', async () => {
      await tile('Équipe 3').scrollIntoViewIfNeeded();
      await page.evaluate(() => {
        const { animate } = Element.prototype;
        window.flashed = [];
        Element.prototype.animate = function (...given) {
          window.flashed.push(this.closest('li').ariaLabel);
          return animate.apply(this, given);
        };
      });
      desks['desk-3'].tap('red');
      await eventually(async () => expect(await page.evaluate(() => window.flashed)).toEqual(['Équipe 3']));

      await page.getByRole('searchbox').fill('equipe 12');
      await tileCount(1);
      await button('Identify').click();
      await until(() => desks['desk-12'].panel.lcd.join() === 'Équipe 12,desk-12');
      await page.getByRole('searchbox').clear();
    });

    test('gives the whole room three colours in French, and mutes it', async () => {
      await page.getByLabel('Select all 30 boxes').check();
      await changeSelected('Set game', async (form) => {
        expect(await form.getByRole('option').allTextContents()).toEqual(['Simon', 'Reflex', 'Survivor']);
        await button('3', form).click();
        await button('Français', form).click();
      });
      await until(() => Object.values(desks).every(({ panel }) => panel.lcd[0] === 'Simon le jeu'));
      await button('Mute').click();
      await tile('Équipe 30').getByText('Muted').waitFor();
      await button('Clear').click();
      expect(await arcade.get('/api/boxes/desk-9')).toMatchObject({ muted: true, options: { colours: 3 } });
    });

    test("finds a pupil's swapped buttons and dead LED, and sees what the box got wrong", async () => {
      const box = desks['desk-5'];
      const press = (name) => box.tap({ yellow: 'blue', blue: 'yellow' }[name] ?? name);
      const step = (number) => page.getByText(`Step ${number} of 8`).waitFor();
      await link('Équipe 5').click();
      await region('What the box shows').getByText('Simon le jeu').waitFor({ state: 'attached' });
      await button('Start the test').click();

      for (const [index, name] of BUILDS.simon.buttons.entries()) {
        await step(index + 1);
        await until(() => box.panel.lcd[1] === ['jaune', 'bleu', 'rouge'][index]);
        press(name);
      }
      for (const [index, name] of ['yellow', 'blue'].entries()) {
        await step(index + 4);
        await until(() => box.panel.lit.join() === name);
        press(name);
      }
      await step(6);
      await button('None is lit').click();
      await until(() => box.panel.hertz > 0);
      press('red');
      await step(8);
      press('blue');
      await button('Test again').waitFor();
      expect(await region('Wiring test').locator('.notice').allTextContents()).toEqual([
        'Button “yellow” is swapped: it comes in as “blue”.',
        'Button “blue” is swapped: it comes in as “yellow”.',
        expect.stringMatching(/^LED “red” is dead/),
      ]);
      await until(() => box.panel.lcd[0] === 'Simon le jeu');

      box.tap('<b>green</b>');
      await region('Rejected messages').getByText('no button "<b>green</b>"').waitFor();
    });

    test('renames a box, exports the list, and packs up without an alert', async () => {
      await page.getByLabel('Name', { exact: true }).fill('=Les <i>Pirates</i>');
      await button('Save').click();
      await page.getByRole('heading', { name: '=Les <i>Pirates</i>' }).waitFor();
      await link('Opening hours').click();
      await button('Closed', region('Salle 4')).click();
      await button('Save').click();
      await page.getByText('Closed now').waitFor();

      await link('Boxes').click();
      expect(await downloaded(button('Export CSV'))).toContain("desk-5,'=Les <i>Pirates</i>,Salle 4,simon");
      await arcade.closeBoxes();
      await button('Offline: 30').waitFor();
    });
  });

  describe("a museum's year", () => {
    const halls = {};
    const calls = () => webhook.calls.map(({ box, kind, open }) => `${box} ${kind} ${open ? 'opens' : 'closes'}`);

    test('sets up 12 boxes to look after themselves', async () => {
      for (const id of numbers(12).map((number) => `hall-${number}`))
        halls[id] = await arcade.addBox({ id, name: id.replace('hall-', 'Exhibit '), site: 'Hall' }, BUILDS.simon);
      await page.getByLabel('Filter by site').selectOption('Hall');
      await page.getByLabel('Select all 12 boxes').check();
      await changeSelected('Unattended play', async (form) => {
        await form.getByLabel('End an abandoned match').fill('2');
        await form.getByLabel('Run the attract show').fill('3');
      });
      await button('Clear').click();
      await until(() => halls['hall-12'].panel.lit.length > 0);

      // A visitor gets as far as a score, and walks away.
      const box = halls['hall-1'];
      await arcade.call('PATCH', '/api/boxes/hall-1', { settings: { abandonAfterS: null, attractAfterS: null } });
      await until(() => box.panel.lcd[0] === 'Simon');
      box.tap('blue');
      await until(() => box.panel.lcd[0] === 'Level 1');
      await arcade.call('PATCH', '/api/boxes/hall-1', { settings: { abandonAfterS: 2, attractAfterS: 3 } });
      await until(async () => (await arcade.get('/api/leaderboards/simon?box=hall-1')).total === 1);
    });

    test('hears of a stuck button, a weak signal and a dead box, and not of the closed classroom', async () => {
      // It sticks while its box is off the network, so only the next hello tells of it.
      halls['hall-2'].client.stream.destroy();
      halls['hall-2'].press('yellow');
      const reporting = setInterval(() => halls['hall-3'].say('health', { rssi: -88, rttMs: 14 }), 200);
      await halls['hall-1'].close();
      await button('With alerts: 3')
        .click()
        .finally(() => clearInterval(reporting));
      await tileCount(3);
      await tile('Exhibit 2').getByText('Stuck button').waitFor();
      await tile('Exhibit 3').getByText('-88 dBm').waitFor();
      await eventually(() =>
        expect(calls().sort()).toEqual([
          'hall-1 offline opens',
          'hall-2 stuck-button opens',
          'hall-3 weak-signal opens',
        ]),
      );
    });

    test('after a power cut the page recovers, and no alert is raised again', async () => {
      const before = await arcade.get('/api/alerts?open=true');
      await arcade.restart();
      await until(async () => (await arcade.get('/api/boxes')).filter(({ online }) => online).length === 11);
      await page.getByText('Live', { exact: true }).waitFor();
      await button('Online: 11').waitFor();
      expect(await arcade.get('/api/alerts?open=true')).toEqual(expect.arrayContaining(before));
      expect(await arcade.get('/api/alerts?box=hall-1')).toHaveLength(1);
      halls['hall-2'].tap('yellow');
    });

    test('puts a spare in the place of the dead box, with its name, settings and history', async () => {
      await button('Add a box').click();
      await dialog().getByLabel('Id').first().fill('Spare-1');
      await button('Add').click();
      const token = await dialog().getByRole('cell').last().textContent();
      await button('Done').click();
      await arcade.connect({ id: 'spare-1', token, parts: BUILDS.simon, clock: false });

      await link('Exhibit 1').click();
      await button('Replace with a spare').click();
      await dialog().getByRole('combobox').selectOption('spare-1');
      await button('Replace').click();
      await page.waitForURL('**/console/boxes/spare-1');
      expect(await arcade.get('/api/alerts?box=spare-1&open=true')).toEqual([]);
      await page.getByRole('heading', { name: 'Exhibit 1' }).waitFor();
      expect(await page.getByLabel('Run the attract show').inputValue()).toBe('3');
      await region('Past alerts').getByText('It is offline').waitFor();
      await page.getByText('the box sends no clock. Update its firmware.').waitFor();
      await until(async () => (await arcade.get('/api/leaderboards/simon?box=spare-1')).total === 1);
      await until(() => calls().includes('hall-1 offline closes'));
    });

    test('sees the alert close by itself for the button that was freed', async () => {
      await link('Alerts').click();
      await region('Closed alerts').getByText('Stuck button').waitFor();
      await region('Open alerts').getByText('Weak signal').waitFor();
      await until(() => calls().includes('hall-2 stuck-button closes'));
    });

    test('tries the webhook, and is told when it fails', async () => {
      await button('Test the webhook').click();
      await page.getByText('The webhook took the test.').waitFor();
      expect(calls()).toContain('test test opens');
      webhook.status = 503;
      await button('Test the webhook').click();
      await page.getByText('did not take the test (it answered 503)').waitFor();
    });

    test('gives the hall its opening hours', async () => {
      const hall = region('Hall');
      await link('Opening hours').click();
      for (const name of ['Set hours', 'mon', 'sun']) await button(name, hall).click();
      await hall.getByLabel('from').fill('10:30');
      await hall.getByLabel('Time zone').selectOption('Europe/Paris');
      await button('Save', hall).click();
      const hours = [{ days: ['tue', 'wed', 'thu', 'fri', 'sun'], from: '10:30', to: '17:00' }];
      await eventually(async () =>
        expect((await arcade.get('/api/sites'))[0]).toMatchObject({ hours, timeZone: 'Europe/Paris' }),
      );
    });
  });

  test("a box's page offers an opponent, an invite and a spectator link, which a new token replaces", async () => {
    for (const id of ['left', 'right']) await arcade.register({ id, game: 'pong' });
    await page.goto(`${arcade.url}/console/boxes/left`);
    const link = await page.getByLabel('Spectator link').inputValue();
    await button('Invite an opponent').click();
    expect(await page.getByLabel('Invite link', { exact: true }).inputValue()).toContain('/join/left_');

    await button('Renew its token').click();
    await button('Renew').click();
    await button('Done').click();
    await eventually(async () => expect(await page.getByLabel('Spectator link').inputValue()).not.toBe(link));
    await button('Invite an opponent').waitFor();

    await page.getByRole('combobox', { name: 'Opponent' }).selectOption('right');
    await button('Save').click();
    await page.getByText('Saved').waitFor();
    expect(await arcade.get('/api/boxes/right')).toMatchObject({ host: 'left' });

    const { id } = await arcade.call('POST', '/api/seatings', { game: 'snake', seats: [{ box: 'left' }] });
    await page.getByText('At Snake for now').waitFor();
    await arcade.call('DELETE', `/api/seatings/${id}`);
    await page.getByText('At Snake for now').waitFor({ state: 'detached' });
  });

  test('with 2,000 boxes, draws those in view and finds any', async () => {
    await arcade.call(
      'POST',
      '/api/boxes/import',
      ['id,site', ...numbers(2000).map((n) => `fair-${n},Fair`)].join('\n'),
    );
    await link('Boxes').click();
    await page.getByLabel('Filter by site').selectOption('Fair');
    await button('Boxes: 2000').waitFor();
    await tileCount(120);
    await tile('fair-120').scrollIntoViewIfNeeded();
    await tile('fair-240').waitFor({ state: 'attached' });
    await page.getByRole('searchbox').fill('1999');
    await tileCount(1);

    await link('fair-1999').click();
    await button('Delete this box').click();
    await button('Delete').click();
    await page.getByLabel('Filter by site').selectOption('Fair');
    await button('Boxes: 1999').waitFor();
  });
});
