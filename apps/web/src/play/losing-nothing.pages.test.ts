import { type Arcade, CHROMIUM, describeWith, startArcade } from '@arcade/testing';
import { launchBrowser, PHONE } from '@arcade/testing/browser';
import { patiently } from '../testing/visitor';
import { STORY_LIMIT_MS, withVisitors } from '../testing/visits';

describeWith([CHROMIUM], 'a player who steps off the path', () => {
  let arcade: Arcade;
  let browser;
  beforeAll(async () => void ([arcade, browser] = await Promise.all([startArcade(), launchBrowser()])));
  afterAll(() => Promise.all([browser?.close(), arcade?.stop()]));

  const story = (title, tell) => test.concurrent(title, () => withVisitors(browser, arcade.url, tell), STORY_LIMIT_MS);
  const boxOf = ({ page }) => page.evaluate(() => JSON.parse(sessionStorage['arcade.box']).id);
  const scoresOf = async (game, box) => (await arcade.get(`/api/leaderboards/${game}?box=${box}`)).entries;
  const link = ({ page }, name) => page.getByRole('link', { name, exact: true });
  const name = async ({ page }, player) => {
    await page.getByLabel('Your name').last().fill(player);
    await page.keyboard.press('Enter');
  };

  async function beginSimon(player) {
    await player.reads('Simon', 'Best: 0');
    await player.button('blue').click();
    await player.reads('Level 1', 'Your turn');
  }

  /** Gives the name of the cell, once the arcade has the piece on it. */
  async function placePiece(player, side = 'black') {
    const free = player.button(/, empty, legal$/).first();
    const cell = (await free.getAttribute('aria-label')).slice(0, 2);
    await player.button(`${cell}, empty, legal`).click();
    await player.button(`${cell}, ${side}`).waitFor();
    return cell;
  }

  story('can name a score that is stored while the first list of their scores is still on its way', async (visit) => {
    const player = await visit('/');
    const { page } = player;
    await player.reads('Simon', 'Best: 0');
    const box = await boxOf(player);
    let deliver;
    const hold = async (route) => {
      const response = await route.fetch();
      deliver = () => route.fulfill({ response });
    };
    await page.route('**/api/scores/own?*', hold, { times: 1 });
    await beginSimon(player);
    await patiently(async () => deliver !== undefined);
    await player.button(player.lastShow[0] === 1 ? 'blue' : 'yellow').click();
    await patiently(async () => (await scoresOf('simon', box)).length > 0);
    await player.reads('Level 1', 'Game over');
    await deliver();
    await name(player, 'Latecomer');
    await player.sees('Saved as Latecomer');
  });

  story('is asked before another game, another option, a link or Back ends the match', async (visit) => {
    const player = await visit('/boards');
    const { page } = player;
    await link(player, 'Play').click();
    await beginSimon(player);
    const box = await boxOf(player);
    await page.getByText('Options').click();
    const ways = [
      () => player.button('3').click(),
      () => page.goBack(),
      () => link(player, 'Snake').click(),
      () => link(player, 'TV').click(),
    ];
    for (const stray of ways) {
      await stray();
      await page.getByRole('dialog', { name: 'Leave your match of Simon?' }).waitFor();
      await player.button('Keep playing').click();
      await player.isConnected();
      await player.reads('Level 1', 'Your turn');
    }
    expect(await scoresOf('simon', box)).toEqual([]);

    await link(player, 'Snake').click();
    await player.button('Leave the match').click();
    await player.sees('The match was cut short.');
    await name(player, 'Leaver');
    await player.sees('Saved as Leaver');
    expect(await scoresOf('simon', box)).toMatchObject([{ score: 0, player: 'Leaver' }]);
  });

  story(
    "keeps a match through the header's Play, another language, a typed address and a closed tab",
    async (visit) => {
      const player = await visit('/play/seega');
      const cell = await placePiece(player);
      const box = await boxOf(player);
      await link(player, 'Play').click();
      await player.page.getByLabel('Language', { exact: true }).first().selectOption('fr');
      await player.button(`${cell}, noir`).waitFor();

      const questions = [];
      player.page.on('dialog', (dialog) => void (questions.push(dialog.type()), dialog.accept()));
      await player.page.goto(`${arcade.url}/play/pong`);
      await player.button('Continuer à jouer').click();
      await player.button(`${cell}, noir`).waitFor();
      expect(questions).toEqual(['beforeunload']);

      const closed = player.page.waitForEvent('close');
      await player.page.close({ runBeforeUnload: true });
      await closed;
      const again = await player.openTab(arcade.url);
      await again.button(`${cell}, noir`).waitFor();
      expect([await boxOf(again), await scoresOf('seega', box)]).toEqual([box, []]);
    },
  );

  story('has Snake stand still in a hidden tab, and while its screen is scrolled away', async (visit) => {
    const player = await visit('/play/snake', { ...PHONE, viewport: { width: 360, height: 400 } });
    await player.page.locator('canvas').scrollIntoViewIfNeeded();
    await player.isConnected();
    const box = await boxOf(player);
    const isOnline = async () => (await arcade.get(`/api/boxes/${box}`)).online;
    const ways = [
      (isAway) => player.setHidden(isAway),
      (isAway) =>
        isAway
          ? player.page.getByText('Options').scrollIntoViewIfNeeded()
          : player.page.locator('canvas').scrollIntoViewIfNeeded(),
    ];
    for (const setAway of ways) {
      await patiently(isOnline);
      await setAway(true);
      await player.sees('Paused');
      await patiently(async () => !(await isOnline()));
      await setAway(false);
      await player.isConnected();
    }
  });

  story('names a score after a reload, a replay, the next match, and the end of their box', async (visit) => {
    const player = await visit('/', PHONE);
    const { page } = player;
    const playAndLeave = async () => {
      await beginSimon(player);
      await link(player, 'Leaderboards').click();
      await player.button('Leave the match').click();
      await link(player, 'Play').click();
    };
    await playAndLeave();
    const box = await boxOf(player);
    await page.getByLabel('Your name').waitFor();
    await page.reload();
    await link(player, 'Replay').click();
    await player.sees('The match was cut short.');
    await page.goBack();
    await page.getByLabel('Your name').waitFor();
    await playAndLeave();
    await patiently(async () => (await scoresOf('simon', box)).length === 2);

    await arcade.call('DELETE', `/api/guests/${box}`);
    await page.reload();
    await player.button('Your earlier scores (1 with no name)').click();
    await page.keyboard.press('Tab');
    expect(await page.locator(':focus').textContent()).toBe('Name it');
    await page.keyboard.press('Enter');
    await name(player, 'fuck');
    const refusal = page.getByRole('alert').filter({ hasText: 'That name cannot go on the board' });
    await patiently(async () => {
      const { y, height } = await refusal.boundingBox();
      return y >= 0 && y + height <= PHONE.viewport.height + 1;
    });
    await name(player, 'Later');
    await player.sees('Saved as Later');
    expect((await scoresOf('simon', box)).map(({ player }) => player)).toEqual(['Later', null]);
  });

  async function invite(host, visit, device) {
    await host.button('Invite an opponent').click();
    await host.sees('ends if you leave this game for 30 minutes');
    return visit(await host.page.getByLabel('Invite link', { exact: true }).inputValue(), device);
  }

  story('is not cut off by a friend who joins, and both know who waits for whom', async (visit) => {
    const host = await visit('/play/seega');
    await placePiece(host);
    const box = await boxOf(host);
    const friend = await invite(host, visit);
    await friend.sees('Your host is finishing a match');
    await host.sees('A friend is waiting to play you.');
    await placePiece(host);
    expect(await scoresOf('seega', box)).toEqual([]);

    await host.button('Play them now').click();
    await host.button('Leave the match').click();
    await friend.isConnected();
    await host.button(`${await placePiece(friend, 'white')}, white`).waitFor();
    expect(await scoresOf('seega', box)).toHaveLength(1);

    const spectator = await visit(await host.page.getByLabel('Spectator link').inputValue());
    await spectator.sees('A visitor plays Seega');
    await spectator.sees('You see the host’s side: the black pieces.');

    await link(host, 'Leaderboards').click();
    await friend.sees(/You win if they are not back in \d+ s/);
    await host.button('Keep playing').click();
    await friend.isConnected();

    await link(host, 'Simon').click();
    await host.button('Leave the match').click();
    await friend.sees('No seat for you just now');
    await friend.sees('Won, because the other player left.');
    await name(friend, 'Friend');
    await friend.sees('Saved as Friend');
    await link(friend, 'Replay').click();
    await friend.sees('Won, because the other player left.');
    await link(friend, 'Other side').click();
    await friend.sees('Lost by leaving the match');
  });

  story('is no longer told of a friend who stops waiting, and the friend can come back', async (visit) => {
    const host = await visit('/play/seega');
    await placePiece(host);
    const box = await boxOf(host);
    const friend = await invite(host, visit);
    for (const way of ['Play on your own', 'Leaderboards']) {
      await friend.sees('Your host is finishing a match');
      await host.sees('A friend is waiting to play you.');
      const freed = friend.page.waitForResponse((response) => response.request().method() === 'PATCH');
      await link(friend, way).click();
      await freed;
      expect((await arcade.get(`/api/guests/${box}`)).opponent).toBeNull();
      await host.page.getByText('A friend is waiting to play you.').waitFor({ state: 'detached' });
      await friend.page.goBack();
    }
    await friend.sees('Your host is finishing a match');
    expect(await scoresOf('seega', box)).toEqual([]);
  });

  story(
    'on a phone, sees the friend who waits; the friend finds back from a closed tab, and frees the seat by leaving',
    async (visit) => {
      const phone = { ...PHONE, viewport: { width: 360, height: 640 } };
      const host = await visit('/play/seega', phone);
      const isInView = async (part) => {
        const { y, height } = await part.boundingBox();
        return y >= -1 && y + height <= phone.viewport.height;
      };
      await placePiece(host);
      const friend = await invite(host, visit, phone);
      await patiently(() => isInView(host.page.getByText('A friend is waiting to play you.')));
      await host.button('Play them now').click();
      await host.button('Leave the match').click();
      await host.sees('The match was cut short.');
      const cell = await placePiece(friend, 'white');
      await host.button(`${cell}, white`).waitFor();
      expect(await isInView(host.page.locator('.board'))).toBe(true);

      await patiently(() => friend.page.evaluate(() => localStorage['arcade.invited-match']));
      await friend.page.close();
      const again = await friend.openTab(arcade.url);
      await again.button('Keep playing').click();
      await again.button(`${cell}, white`).waitFor();

      await link(again, 'Leaderboards').click();
      await again.button('Leave the match').click();
      await host.sees('Won, because the other player left.');
      await host.page.getByLabel('Invite link', { exact: true }).waitFor();
    },
  );

  for (const viewport of [
    { width: 360, height: 640 },
    { width: 640, height: 360 },
  ]) {
    story(
      `has court and buttons in view when a friend joins, at ${viewport.width} by ${viewport.height}`,
      async (visit) => {
        const phone = { ...PHONE, viewport };
        const host = await visit('/play/pong', phone);
        const friend = await invite(host, visit, phone);
        await host.sees('Your opponent has joined.');
        for (const player of [host, friend]) {
          await player.isConnected();
          for (const part of [player.page.locator('canvas'), player.button('up'), player.button('down')]) {
            const { y, height } = await part.boundingBox();
            expect([y >= 0, y + height <= viewport.height]).toEqual([true, true]);
          }
        }
      },
    );
  }
});
