import { type Arcade, CHROMIUM, describeWith, startArcade } from '@arcade/testing';
import { DESKTOP, launchBrowser } from '@arcade/testing/browser';
import { NO_CREDIT } from '../testing/no-credit';
import { expectUsable } from '../testing/usability';
import { patiently } from '../testing/visitor';
import { STORY_LIMIT_MS, withVisitors } from '../testing/visits';

const FRENCH = { ...DESKTOP, locale: 'fr-FR' };

describeWith([CHROMIUM], "the players' pages", () => {
  let arcade: Arcade;
  let browser;
  beforeAll(async () => void ([arcade, browser] = await Promise.all([startArcade(NO_CREDIT), launchBrowser()])));
  afterAll(() => Promise.all([browser?.close(), arcade?.stop()]));

  const story = (title, tell) => test.concurrent(title, () => withVisitors(browser, arcade.url, tell), STORY_LIMIT_MS);

  async function tabTo({ page }, target) {
    await target.waitFor();
    await patiently(async () => {
      await page.keyboard.press('Tab');
      return target.evaluate((element) => element === document.activeElement);
    });
  }

  story('follow the address, then the choice, then the browser', async (visit) => {
    const visitor = await visit('/', FRENCH);
    const { page } = visitor;
    await visitor.reads('Simon le jeu', 'Meilleur: 0');
    await page.getByRole('combobox', { name: 'Langue' }).selectOption('en');
    await visitor.reads('Simon', 'Best: 0');
    await page.reload();
    await visitor.sees('Top scores');

    await page.goto(`${arcade.url}/?lang=fr`);
    await page.getByRole('link', { name: 'Pong' }).click();
    await page.reload();
    await visitor.sees('Gardez la balle en jeu.');
    expect(await page.locator('html').getAttribute('lang')).toBe('fr');
    await (await visitor.openTab(arcade.url)).sees('Top scores');
  });

  story('let a match be played, left, named and watched again by keyboard alone', async (visit) => {
    const player = await visit('/', FRENCH);
    const { page } = player;
    await player.reads('Simon le jeu', 'Meilleur: 0');
    await page.keyboard.press('1');
    await player.reads('Niveau 1', 'Votre tour');
    await tabTo(player, page.getByRole('link', { name: 'Seega' }));
    await page.keyboard.press('Enter');
    await tabTo(player, player.button('Quitter la partie'));
    await expectUsable(page, 'leave');
    await page.keyboard.press('Enter');

    await tabTo(player, page.getByLabel('Votre nom'));
    await player.isConnected();
    await expectUsable(page, 'seega');
    await page.keyboard.type('Zoé\n');
    await player.sees('Enregistré au nom de Zoé');
    await tabTo(player, page.getByRole('link', { name: 'Revoir', exact: true }));
    await page.keyboard.press('Enter');
    await tabTo(player, page.getByLabel('Position'));
    await page.keyboard.press('End');
    await player.reads('Niveau 1', 'Votre tour');
    await expectUsable(page, 'replay');
  });

  story('are accessible and fit each screen', async (visit) => {
    const host = await visit('/', FRENCH);
    const { page } = host;
    for (const game of ['Simon', 'Senso', 'Snake', 'Pong']) {
      await page.getByRole('link', { name: game, exact: true }).click();
      await page.locator(`.box:not(.off)[data-game=${game.toLowerCase()}]`).waitFor();
      await expectUsable(page, game.toLowerCase());
    }
    await page.getByText('Options').click();
    await host.button('Inviter un adversaire').click();
    const [invite, watch] = await Promise.all(
      ['Lien d’invitation', 'Lien pour les spectateurs'].map((label) =>
        page.getByLabel(label, { exact: true }).inputValue(),
      ),
    );
    await expectUsable(page, 'invite');

    await host.setHidden(true);
    const friend = await visit(invite, FRENCH);
    await friend.sees('L’autre joueur est absent');
    await expectUsable(friend.page, 'join');
    const pages = [
      ['watch', watch, 'joue à Pong'],
      ['no-seat', invite, 'Quelqu’un a déjà pris cette place'],
      ['no-replay', '/replay/nothing', 'Pas de rediffusion'],
      ['sign-in', '/console', 'Se connecter'],
      ['missing', '/nothing', 'Cette page n’existe pas'],
    ];
    const visitor = await visit('/nothing', FRENCH);
    for (const [name, path, text] of pages) {
      await visitor.page.goto(new URL(path, arcade.url).href);
      await visitor.sees(text);
      await expectUsable(visitor.page, name);
    }
  });
});
