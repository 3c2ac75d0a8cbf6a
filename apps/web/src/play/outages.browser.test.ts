import { join } from 'node:path';
import { CHROMIUM, describeWith, startArcade } from '@arcade/testing';
import { launchBrowser, PHONE } from '@arcade/testing/browser';
import Sqlite from 'libsql';
import { NO_CREDIT } from '../testing/no-credit';
import { patiently } from '../testing/visitor';
import { STORY_LIMIT_MS, withVisitors } from '../testing/visits';

/** The id of the match in play that would outlive a crash now. */
function checkpointedMatch(arcade) {
  const db = new Sqlite(join(arcade.env.ARCADE_DATA, 'arcade.db'));
  const rows = db.prepare('select snapshot from checkpoints').all();
  db.close();
  return rows.map(({ snapshot }) => JSON.parse(snapshot).match?.id).find(Boolean);
}

describeWith([CHROMIUM], 'playing in the browser while the arcade comes and goes', () => {
  let browser;
  beforeAll(async () => (browser = await launchBrowser()));
  afterAll(() => browser?.close());

  /** Each story has an arcade of its own to stop and start. */
  function story(title, tell) {
    const run = async () => {
      const arcade = await startArcade(NO_CREDIT);
      await withVisitors(browser, arcade.url, (visit) => tell(visit, arcade)).finally(() => arcade.stop());
    };
    test.concurrent(title, run, STORY_LIMIT_MS);
  }

  story('Simon by touch, in French with three colours, goes on after a reload and a kill -9', async (visit, arcade) => {
    const player = await visit('/', PHONE);
    const { page } = player;
    await page.getByText('Options').tap();
    await player.button('Français').tap();
    await player.reads('Simon le jeu', 'Meilleur: 0');
    await player.button('3').tap();
    await player.button('red').waitFor();
    await player.isConnected();
    await player.reads('Simon le jeu', 'Meilleur: 0');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);

    await player.button('red').tap();
    await player.reads('Niveau 1', 'Votre tour');
    const [first] = await player.flashes();
    await page.reload();
    await player.reads('Niveau 1', 'Votre tour');

    const matchId = await patiently(() => checkpointedMatch(arcade));
    await arcade.process.stop('SIGKILL');
    await page.locator('.box.off').waitFor();
    await arcade.restart();
    await player.isConnected();
    await patiently(async () => {
      await player.button(first === 'red' ? 'blue' : 'red').tap();
      return page.getByLabel('Your name').isVisible();
    });
    expect((await arcade.get('/api/leaderboards/simon?variant=3')).entries).toMatchObject([{ matchId, score: 0 }]);
  });

  story(
    'a visitor is told when guests are off, waits when they are full, and gets a new box',
    async (visit, arcade) => {
      const visitor = await visit('/');
      await visitor.isConnected();
      arcade.env.ARCADE_GUESTS = 'off';
      await arcade.restart();
      await visitor.sees('Play in the browser is turned off');

      Object.assign(arcade.env, { ARCADE_GUESTS: 'on', ARCADE_MAX_GUESTS: '1' });
      await arcade.restart();
      const taken = await arcade.call('POST', '/api/guests', {});
      await visitor.button('Try again').click();
      await visitor.sees('Every box is taken');
      await arcade.request('DELETE', `/api/guests/${taken.id}`, undefined, taken.token);
      await visitor.isConnected();
      await visitor.reads('Simon', 'Best: 0');
      await visitor.page.keyboard.press('b');
      await visitor.reads('Level 1', 'Your turn');
    },
  );

  story(
    'a page that is left alone takes no new box when its own has gone, until it is asked',
    async (visit, arcade) => {
      const visitor = await visit('/');
      const guests = () => arcade.get('/api/boxes?source=browser');
      await visitor.isConnected();
      await visitor.page.evaluate(() => {
        const now = performance.now.bind(performance);
        performance.now = () => now() + 600_000;
      });
      await arcade.call('DELETE', `/api/guests/${(await guests())[0].id}`);
      await visitor.sees('this box was freed for other visitors');
      expect(await guests()).toEqual([]);

      await visitor.button('Try again').click();
      await visitor.isConnected();
      await visitor.reads('Simon', 'Best: 0');
    },
  );
});
