import { readFileSync } from 'node:fs';
import { CHROMIUM, describeWith, eventually } from '@arcade/testing';
import { DESKTOP, launchBrowser, PHONE } from '@arcade/testing/browser';
import { parse } from 'csv-parse/sync';
import { expectUsable } from '../testing/usability';
import { LAST_YEAR, withEvent } from '../testing/event';

const players = (count) => Array.from({ length: count }, (_, n) => ({ player: `Player ${n + 1}`, score: 99 - n }));
const rowOf = (page, name) => page.getByRole('row').filter({ has: page.getByText(name, { exact: true }) });
const focused = (page) => page.locator(':focus').innerText();

async function tabTo(page, target) {
  for (let n = 0; n < 200; n++) {
    if (await target.evaluate((element) => element === document.activeElement)) return;
    await page.keyboard.press('Tab');
  }
  throw new Error(`The keyboard does not reach ${target}`);
}

const isInView = (locator) =>
  eventually(async () => {
    const { x, y, width, height } = await locator.boundingBox();
    const screen = locator.page().viewportSize();
    expect([x >= 0, y >= 0, x + width <= screen.width + 1, y + height <= screen.height + 1]).not.toContain(false);
  });

describeWith([CHROMIUM], 'the leaderboards and the claim page', () => {
  let browser;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  test('a board opens where there are scores, names boxes on a phone, and explains itself and its mistakes', () =>
    withEvent(
      browser,
      async ({ arcade, visit, store }) => {
        await arcade.register({ id: 'lobby-1', name: 'By the door', site: 'Lobby' });
        const pong = { game: 'pong', variant: 'match-3', box: 'lobby-1', site: 'Lobby' };
        await store({}, { ...pong, player: 'Ann', score: -7, at: Date.parse('2020-01-01T20:00Z') });

        const phone = await visit('/boards?site=Lobby', { ...PHONE, timezoneId: 'America/Lima' });
        const { page } = phone;
        await phone.sees('points won minus points lost');
        expect(await page.getByLabel('Variant').inputValue()).toBe('match-3');
        await page.getByLabel('View').selectOption("Each box's best");
        await rowOf(page, 'Ann').getByRole('link', { name: 'By the door' }).waitFor();
        await phone.sees('time zone, Asia/Tokyo');
        expect(await page.locator('time').textContent()).toMatch(/Jan 2, 2020, 5:00\sAM GMT\+9/);

        // The fields go by the arcade's clock, and not the phone's.
        const [from, until] = [page.getByLabel('From'), page.getByLabel('Until')];
        await phone.button('Between…').click();
        await phone.sees('No scores here yet.');
        await from.fill('2020-01-02T05:00');
        await until.fill('2020-01-02T05:01');
        await until.press('Enter');
        await rowOf(page, 'Ann').waitFor();
        await page.reload();
        await rowOf(page, 'Ann').waitFor();
        await store({ ...pong, player: 'Bo', at: Date.parse('2020-01-01T20:00:30Z') });
        await rowOf(page, 'Bo').waitFor();
        expect(await until.inputValue()).toBe('2020-01-02T05:01');
        await page.goBack();
        await phone.sees('No scores here yet.');
        expect(await until.inputValue()).toBe('');
        await page.goto(`${arcade.url}/boards?from=2020-01-01T22:00+02:00&to=2020-02-01`);
        await rowOf(page, 'Ann').waitFor();
        expect(await from.inputValue()).toBe('2020-01-02T05:00');

        for (const [path, text] of [
          ['/boards?from=2020-01-02&to=2020-01-01', 'The start must come before the end.'],
          ['/boards?site=Loby', 'There is no site “Loby”. The sites are Hall and Lobby.'],
          ['/boards/snak', 'There is no game “snak”.'],
          ['/boards/pong?variant=best', 'There is no such leaderboard.'],
          ['/boards?period=year&source=phone&view=hidden&page=x', '1 entry'],
          ['/boards?page=7', 'The board ends before this page.'],
        ]) {
          await page.goto(arcade.url + path);
          await phone.sees(text);
        }
      },
      { ARCADE_TIME_ZONE: 'Asia/Tokyo' },
    ));

  test('Hide takes one row however it is clicked, can be undone, and fails beside its button', () =>
    withEvent(browser, async ({ arcade, visit, store }) => {
      await store(...players(22));
      const operator = await visit(`/boards#token=${arcade.token}`);
      const { page } = operator;
      const hide = (name) => rowOf(page, name).getByRole('button', { name: 'Hide' });
      const hidden = async () => (await arcade.get('/api/scores/hidden')).map(({ player }) => player);

      // The second click comes once the next row has moved under the pointer.
      await hide('Player 2').click();
      await rowOf(page, 'Player 2').waitFor({ state: 'detached' });
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
      await operator.sees('The score of 98 by Player 2 is hidden.');
      await operator.button('Undo').click();
      await rowOf(page, 'Player 2').waitFor();
      expect(await hidden()).toEqual([]);

      await tabTo(page, hide('Player 3'));
      await page.keyboard.press('Enter');
      await rowOf(page, 'Player 3').waitFor({ state: 'detached' });
      expect(await focused(page)).toContain('Player 4');
      await tabTo(page, page.getByRole('link', { name: 'Next' }));
      await page.keyboard.press('Enter');
      await operator.sees('21 entries, page 2 of 2');
      expect(await focused(page)).toContain('Player 22');
      await page.goBack();
      await tabTo(page, page.getByLabel('Site'));
      await page.keyboard.press('ArrowDown');
      await page.waitForURL(/site=Hall/);
      expect(await focused(page)).toContain('Every site');

      await page.setViewportSize({ width: 360, height: 640 });
      await rowOf(page, 'Player 20').getByRole('button', { name: 'Rename' }).click();
      await page.getByRole('textbox').fill('\u200B');
      await page.keyboard.press('Enter');
      await isInView(page.getByRole('dialog').getByRole('alert'));
      await page.keyboard.press('Escape');
      await operator.button('Dismiss').click();

      await arcade.process.stop();
      await hide('Player 20').click();
      await isInView(rowOf(page, 'Player 20').getByRole('alert'));
      await operator.sees('These scores may be out of date');
      await isInView(rowOf(page, 'Player 20').getByRole('alert'));
      await expectUsable(page, 'boards-failed');
    }));

  test('an export has what the filters show, and the pages are whole in French', () =>
    withEvent(browser, async ({ arcade, visit, store }) => {
      const pong = { game: 'pong', variant: 'match-3' };
      await store(
        { ...pong, matchId: 'today', player: 'Marie-Ségolène Delatour', score: 12 },
        { ...pong, matchId: 'worse', score: -7 },
        { ...pong, matchId: 'old', player: 'Zoé', at: LAST_YEAR },
        { ...pong, matchId: 'phone', source: 'browser', box: 'guest-1', site: null },
        { ...pong, matchId: 'bot', source: 'bot', box: 'bot-1' },
        { ...pong, matchId: 'hidden', score: 20 },
        { ...pong, matchId: 'other-variant', variant: 'classic' },
      );
      await arcade.call('PATCH', '/api/scores/hidden/0', { hidden: true });
      const operator = await visit(`/boards/pong?lang=fr#token=${arcade.token}`);
      const { page } = operator;
      const exported = async () => {
        const [file] = await Promise.all([page.waitForEvent('download'), operator.button('Exporter en CSV').click()]);
        expect(file.suggestedFilename()).toBe('scores-pong.csv');
        return parse(readFileSync(await file.path()), { columns: true, bom: true }).map(({ matchId }) => matchId);
      };
      await operator.sees('4 scores');
      await expectUsable(page, 'boards');
      await operator.button('Renommer').first().click();
      await expectUsable(page, 'boards-rename');
      await page.keyboard.press('Escape');

      expect(await exported()).toEqual(['today', 'worse', 'old', 'phone']);
      await operator.button('Entre…').click();
      await operator.sees('3 scores');
      await expectUsable(page, 'boards-range');
      expect(await exported()).toEqual(['today', 'worse', 'phone']);
      await operator.button('Aujourd’hui').click();
      await page.getByLabel('Joué sur').selectOption('box');
      expect(await exported()).toEqual(['today', 'worse']);
      await page.getByLabel('Vue').selectOption('boxes');
      expect(await exported()).toEqual(['today']);
      await page.getByLabel('Vue').selectOption('hidden');
      expect(await exported()).toEqual(['hidden']);

      await operator.button('Réafficher').waitFor();
      await operator.button(/déconnecter|Déconnexion/).click();
      await operator.button('Réafficher').waitFor({ state: 'detached' });
    }));

  test('a claim is tried again after an error, stays claimed after Back, and needs only a keyboard', () =>
    withEvent(browser, async ({ arcade, visit, store, waitingCodes }) => {
      await store({ matchId: 'mine', game: 'pong', variant: 'match', score: -7 }, {});
      const [{ code }, second] = await waitingCodes();
      await arcade.call('PATCH', '/api/scores/mine/0', { hidden: true });
      const owner = await visit('/claim', { ...DESKTOP, viewport: { width: 640, height: 360 } });
      const { page } = owner;
      const enter = async (label, text) => {
        await page.getByLabel(label).and(page.locator(':focus')).waitFor();
        await page.keyboard.press('ControlOrMeta+A');
        await page.keyboard.type(`${text}\n`);
      };

      await enter('The code', code.toLowerCase());
      await page.getByRole('alert').waitFor();
      await arcade.call('PATCH', '/api/scores/mine/0', { hidden: false });
      await enter('The code', code);
      await owner.sees('points won minus points lost');
      await enter('Your name', 'sh1t');
      await isInView(page.getByRole('alert').getByText('Choose another'));
      await enter('Your name', 'Ann');
      await owner.sees('It is yours, Ann!');
      await page.keyboard.press('Tab');
      await page.keyboard.press('Enter');
      await rowOf(page, 'Ann').waitFor();
      await page.goBack();
      await owner.sees('It is yours, Ann!');
      await page.reload();
      await owner.sees('It is yours, Ann!');
      expect(await page.getByRole('alert').count()).toBe(0);
      await expectUsable(page, 'claim-done');

      const latecomer = await visit(`/claim/${code}?lang=fr`, PHONE);
      await latecomer.sees('Ce score porte déjà un nom.');
      await expectUsable(latecomer.page, 'claim-code');
      await latecomer.page.goto(`${arcade.url}/claim/${second.code}`);
      await latecomer.sees('Simon sur Stand 1');
      await expectUsable(latecomer.page, 'claim-name');
    }));
});
