import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Arcade, CHROMIUM, describeWith, eventually, freePort, startArcade } from '@arcade/testing';
import { DESKTOP, launchBrowser, PHONE } from '@arcade/testing/browser';
import { addBusyBox } from '../../../telemetry/src/testing/busy-box';

const SITE = '=<img src=x>';

describeWith([CHROMIUM], 'the Ops page', () => {
  let arcade: Arcade;
  let browser;
  let page;
  const errors = [];

  beforeAll(async () => {
    [arcade, browser] = await Promise.all([startArcade(), launchBrowser()]);
    page = await browser.newPage(DESKTOP);
    page.on('pageerror', (error) => errors.push(error));
  });
  afterEach(() => expect(errors).toEqual([]));
  afterAll(() => Promise.all([browser?.close(), arcade?.stop()]));

  const region = (name) => page.getByRole('region', { name, exact: true });
  const tile = (name) => page.getByRole('group', { name });
  const shows = (locator, text) => eventually(async () => expect(await locator.textContent()).toMatch(text));

  test('asks for the sign-in, and then says that nothing has happened yet', async () => {
    await page.goto(`${arcade.url}/ops`);
    await page.getByLabel('Sign-in link or admin token').fill(arcade.token);
    await page.getByRole('button', { name: 'Sign in' }).click();
    await shows(region('Plays by hour'), 'No match has ended in the last 24 hours');
    await shows(region('Telemetry'), 'No InfluxDB');
  });

  test('with no InfluxDB, it charts what a box does without being reloaded', async () => {
    await addBusyBox(arcade, 'desk-1', SITE);
    await shows(region('Plays by hour'), 'Snake 1');
    await shows(region('Peak online'), 'Boxes 1');
    await shows(region('Round trip'), /Median [\d.]+ ms/);
    await shows(region('Errors'), 'Malformed 1');
    await shows(region('Most played'), `desk-1 ${SITE}`);
    await shows(region('Servers'), 'arcade');
    await shows(tile('Telemetry dropped'), '0');
    expect(await page.locator('canvas').count()).toBeGreaterThanOrEqual(4);
  });

  test('pointing at a chart reads that hour', async () => {
    await region('Plays by hour')
      .locator('.u-over')
      .hover({ position: { x: 30, y: 30 } });
    await shows(region('Plays by hour'), 'Snake 0');
  });

  test('the yearly report has the play, and downloads as CSV', async () => {
    await page.getByRole('link', { name: 'year' }).click();
    await shows(page.getByRole('table', { name: 'By site' }), `${SITE}1`);
    const downloading = page.waitForEvent('download');
    await page.getByRole('button', { name: 'Download CSV' }).click();
    expect(readFileSync(await (await downloading).path(), 'utf8')).toContain(`,'${SITE},snake,box,1,`);
  });

  test('it fits a phone, and says that InfluxDB is away, what was dropped, and when it was killed', async () => {
    mkdirSync(join(arcade.env.ARCADE_DATA, 'spool'));
    writeFileSync(join(arcade.env.ARCADE_DATA, 'spool/000000000001.ndjson'), '{"measurement":"torn');
    arcade.env.ARCADE_INFLUX_URL = `http://127.0.0.1:${await freePort()}/arcade`;
    await arcade.restart('SIGKILL');
    await page.setViewportSize(PHONE.viewport);
    await page.getByRole('link', { name: 'week' }).click();
    await shows(region('Plays by hour'), 'Snake 1');
    await shows(page.getByRole('alert'), 'ECONNREFUSED');
    await shows(region('Telemetry'), 'InfluxDB down');
    await shows(region('Telemetry'), '1 dropped. Points that the disk');
    await shows(region('Telemetry'), /Gap from .+ to .+ stopped or killed/);
    await shows(tile('Telemetry dropped'), 'and 1 gap in');
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(PHONE.viewport.width);
  });
});
