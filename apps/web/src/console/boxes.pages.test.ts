import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@arcade/service/package';
import { CHROMIUM, describeWith, eventually, scratchFolder, startArcade, until } from '@arcade/testing';
import { DESKTOP, launchBrowser } from '@arcade/testing/browser';
import { BUILDS } from '@arcade/virtual';
import { expectUsable, SCREENS } from '../testing/usability';

const PATIENCE_MS = 30_000;

let arcade, browser, context, page, errors;

const button = (name, within = page) => within.getByRole('button', { name, exact: true });
const tile = (name) => page.getByRole('listitem', { name, exact: true });
const dialog = (name) => page.getByRole('dialog', { name });
const sees = (text, within = page) => within.getByText(text).first().waitFor();
const stored = (id) => arcade.get(`/api/boxes/${id}`);
const becomes = (id, fields) => eventually(async () => expect(await stored(id)).toMatchObject(fields));
const open = (path) => page.goto(`${arcade.url}/console${path}#token=${arcade.token}`);
const hasFocus = (locator) => locator.evaluate((element) => element === document.activeElement);

async function register(...boxes) {
  for (const box of boxes) await arcade.register(box);
}

/** Opens a bulk change for all the boxes that an address shows. */
async function changeAll(query, what) {
  await open(query);
  await page.getByLabel(/^Select all/).check();
  await button(what).click();
}

async function apply() {
  await button('Apply').click();
  await dialog().waitFor({ state: 'detached' });
}

/** Presses Tab until it comes to something, and then a key. */
async function byKeyboard(locator, key = 'Enter') {
  await locator.waitFor();
  for (let tabs = 0; !(await hasFocus(locator)); tabs++) {
    expect(tabs).toBeLessThan(80);
    await page.keyboard.press('Tab');
  }
  await page.keyboard.press(key);
}

const chooseSheet = (text) =>
  page
    .locator('input[type=file]')
    .setInputFiles({ name: 'class.csv', mimeType: 'text/csv', buffer: Buffer.from(text) });

/** A user's own game, with an option that Seega has too. */
function ownGameFile() {
  const file = join(scratchFolder(), 'nim.ts');
  const option = "z.strictObject({ level: z.enum(['easy', 'hard']).default('easy').describe('How many sticks') })";
  writeFileSync(file, readFileSync(packageFile('examples/nim.ts'), 'utf8').replace('z.strictObject({})', option));
  return file;
}

describeWith([CHROMIUM], "the console's boxes", () => {
  beforeAll(async () => {
    [arcade, browser] = await Promise.all([startArcade({ ARCADE_ADD_GAME: ownGameFile() }), launchBrowser()]);
  });
  beforeEach(async () => {
    errors = [];
    context = await browser.newContext({ ...DESKTOP, reducedMotion: 'reduce' });
    context.setDefaultTimeout(PATIENCE_MS);
    context.on('weberror', (error) => errors.push(error.error()));
    page = await context.newPage();
  });
  afterEach(async () => {
    await context.close();
    await arcade.closeBoxes();
    expect(errors).toEqual([]);
  });
  afterAll(async () => {
    await browser?.close();
    await arcade?.stop();
  });

  describe('a bulk change', () => {
    test('to Français leaves Senso boxes with Senso, and stores no other option', async () => {
      for (const id of ['senso-1', 'senso-2']) await arcade.addBox({ id, game: 'senso' }, BUILDS.senso);
      await changeAll('?q=senso-', 'Set game');
      expect(await dialog().getByRole('combobox').inputValue()).toBe('senso');
      expect(await button('Apply').isDisabled()).toBe(true);
      await sees('A change ends any matches in play on them', dialog());
      await button('Français').click();
      await apply();
      const { game, options } = await stored('senso-2');
      expect({ game, options }).toEqual({ game: 'senso', options: { language: 'fr' } });
    });

    test('sets the language of boxes with different games, and leaves each its game and its other options', async () => {
      await register(
        { id: 'mixed-1', game: 'simon', options: { colours: 3, language: 'fr' } },
        { id: 'mixed-2', game: 'snake' },
        { id: 'mixed-3' },
      );
      await changeAll('?q=mixed-', 'Set game');
      await dialog().getByRole('group', { name: 'Language Differs' }).waitFor();
      expect(await dialog().locator('[aria-pressed=true]').count()).toBe(0);
      await button('Français').click();
      await apply();
      expect(
        (await arcade.get('/api/boxes?ids=mixed-1,mixed-2,mixed-3')).map(({ game, options }) => [game, options]),
      ).toEqual([
        ['simon', { colours: 3, language: 'fr' }],
        ['snake', { language: 'fr' }],
        [null, {}],
      ]);
    });

    test('of unattended play marks what differs, sends only what was touched, and can be undone', async () => {
      await register(
        { id: 'alone-1', settings: { abandonAfterS: 30, attractAfterS: 10, sleepAfterS: 600, initials: true } },
        { id: 'alone-2', settings: { abandonAfterS: 90, sleepAfterS: 600 } },
      );
      await changeAll('?q=alone-', 'Unattended play');
      expect(await page.getByLabel('End an abandoned match').getAttribute('placeholder')).toBe('Differs');
      expect(await page.getByLabel('Darken the OLED').inputValue()).toBe('600');
      expect(await page.getByLabel('Ask for initials').evaluate((input) => input.indeterminate)).toBe(true);
      await page.getByLabel('Run the attract show').fill('45');
      await apply();
      await becomes('alone-1', { settings: { abandonAfterS: 30, attractAfterS: 45, initials: true } });
      await becomes('alone-2', { settings: { abandonAfterS: 90, attractAfterS: 45, initials: false } });

      await button('Undo').click();
      await becomes('alone-1', { settings: { attractAfterS: 10 } });
      await becomes('alone-2', { settings: { attractAfterS: null } });
    });

    test('that renames a site takes the filter along, and so does its undoing', async () => {
      await register({ id: 'moved-1', site: 'Attic' }, { id: 'moved-2', site: 'Attic' });
      await changeAll('?site=Attic', 'Set site');
      expect(await dialog().getByLabel('Site').inputValue()).toBe('Attic');
      await dialog().getByLabel('Site').fill('Loft');
      await apply();
      await page.waitForURL('**?site=Loft');
      await button('Boxes: 2').waitFor();
      await button('Undo').click();
      await page.waitForURL('**?site=Attic');
    });

    test('and an export leave out what the filter hides', async () => {
      await register({ id: 'hid-seen' }, { id: 'hid-away' });
      await open('?q=hid-');
      await page.getByLabel('Select all 2 boxes').check();
      await page.getByRole('searchbox').fill('hid-seen');
      await sees('1 ticked box is hidden by the filter');
      await button('Mute').dblclick();
      await becomes('hid-seen', { muted: true });
      expect((await stored('hid-away')).muted).toBe(false);
      await button('Undo').click();
      await becomes('hid-seen', { muted: false });

      const [download] = await Promise.all([page.waitForEvent('download'), button('Export CSV').click()]);
      expect(readFileSync(await download.path(), 'utf8').match(/^[a-z]+-\w+/gm)).toEqual(['hid-seen']);
    });

    test('keeps to its boxes when one leaves the filter while the dialog is open', async () => {
      await register({ id: 'drift-1', site: 'Quay' }, { id: 'drift-2', site: 'Quay' });
      await changeAll('?site=Quay', 'Unattended play');
      await arcade.call('PATCH', '/api/boxes/drift-1', { site: 'Pier' });
      await page.locator('[aria-label="Boxes: 1"]').waitFor();
      await page.getByLabel('Darken the OLED').fill('5');
      await apply();
      await becomes('drift-1', { site: 'Pier', settings: { sleepAfterS: 5 } });
    });
  });

  describe('a pair', () => {
    test("shows on both tiles as soon as it is made, and the second seat shows the host's game", async () => {
      await register({ id: 'duo-1', name: 'Left', game: 'pong' }, { id: 'duo-2', name: 'Right', game: 'snake' });
      await open('?q=duo-');
      await sees('Snake', tile('Right'));
      await arcade.call('PATCH', '/api/boxes/duo-1', { opponent: 'duo-2' });
      await sees('Against Right', tile('Left'));
      expect(await tile('Right').locator('.badge').allTextContents()).toEqual(['Pong', 'Second seat at Left']);
      await page.getByLabel('Filter by game').selectOption('Pong');
      await button('Boxes: 2').waitFor();
      await arcade.call('PATCH', '/api/boxes/duo-1', { opponent: null });
      await button('Boxes: 1').waitFor();
    });

    test('is parted for a game for one only after asking, in bulk and on its page', async () => {
      await register({ id: 'part-2', game: 'pong' }, { id: 'part-1', game: 'pong', opponent: 'part-2' });
      await changeAll('?q=part-', 'Set game');
      await dialog().getByRole('combobox').selectOption('Snake');
      await button('Apply').click();
      await button('Cancel', dialog('Part the two boxes?')).click();
      expect(await stored('part-1')).toMatchObject({ game: 'pong', opponent: 'part-2' });
      await button('Apply').click();
      await button('Part them').click();
      await becomes('part-1', { game: 'snake', opponent: null });

      await arcade.call('PATCH', '/api/boxes/part-1', { game: 'pong', opponent: 'part-2' });
      await open('/boxes/part-1');
      await button('Classic').click();
      await button('Save').click();
      await button('Part them').click();
      await becomes('part-1', { options: { rules: 'classic' }, opponent: null });
    });

    test('that was picked is not sent once a game for one has hidden its field', async () => {
      await register({ id: 'pick-1', game: 'pong' }, { id: 'pick-2', game: 'pong' });
      await open('/boxes/pick-1');
      await page.getByRole('combobox', { name: 'Opponent' }).selectOption('pick-2');
      await page.getByRole('combobox', { name: 'Game' }).selectOption('Snake');
      await button('Save').click();
      await becomes('pick-1', { game: 'snake', opponent: null });
    });
  });

  describe("a box's page", () => {
    test("keeps unsaved edits through a reload and Back, keeps another tab's change, and asks before it ends a match", async () => {
      await arcade.addBox({ id: 'edited', game: 'simon' }, BUILDS.simon);
      await open('/boxes/edited');
      await page.getByLabel('Name', { exact: true }).fill('Pirates');
      await button('Français').click();
      await page.reload();
      await page.getByRole('link', { name: 'Boxes' }).click();
      await page.goBack();
      await arcade.call('PATCH', '/api/boxes/edited', { site: 'Deck', options: { colours: 3 } });

      await button('Save').click();
      await sees('Any match in play on edited ends', dialog());
      expect((await stored('edited')).name).toBe('edited');
      await button('Change now').click();
      await sees('Saved');
      expect(await hasFocus(button('Save'))).toBe(true);
      const { name, site, options } = await stored('edited');
      expect([name, site, options]).toEqual(['Pirates', 'Deck', { colours: 3, language: 'fr' }]);
    });

    test('offers only unused boxes as spares, and overwrites another only after a warning', async () => {
      await register(
        { id: 'broken', name: 'Exhibit 1' },
        { id: 'busy', name: 'Exhibit 2', site: 'Hall' },
        { id: 'unused' },
      );
      await open('/boxes/broken');
      await button('Replace with a spare').click();
      const offered = await dialog().getByRole('option').allTextContents();
      expect(offered).toContain('unused · Not yet connected');
      expect(offered.join()).not.toContain('Exhibit 2');

      await page.getByLabel('Also offer boxes that have a name or a site').check();
      await dialog().getByRole('combobox').selectOption('busy');
      await button('Replace').dblclick();
      await dialog('Exhibit 2 is in use. Overwrite it?').waitFor();
      expect((await stored('busy')).name).toBe('Exhibit 2');
      await button('Overwrite').click();
      await page.waitForURL('**/boxes/busy');
      expect((await stored('busy')).name).toBe('Exhibit 1');
    });

    test('blames no button for a double press in the wiring test, and steps back after a slip', async () => {
      const box = await arcade.addBox({ id: 'wired' }, BUILDS.simon);
      const step = (number) => sees(`Step ${number} of 8`);
      const findings = () => page.locator('.console-findings li').allTextContents();
      const presses = [];
      page.on('websocket', (socket) =>
        socket.on('framereceived', ({ payload }) => payload.includes('"presses"') && presses.push(payload)),
      );
      await open('/boxes/wired');
      await sees(/^Live$/);
      await button('Start the test').click();
      await step(1);
      box.tap('yellow');
      await step(2);
      box.tap('yellow');
      await until(() => presses.length === 2);
      box.tap('blue');
      await step(3);
      expect(await findings()).toEqual(['yellow button: ok', 'blue button: ok']);

      box.tap('yellow');
      await sees('Button “red” is swapped');
      await byKeyboard(button('Step back'));
      await step(3);
      await button('Skip').dblclick();
      await step(4);
      expect(await findings()).toEqual(['yellow button: ok', 'blue button: ok', 'red button: untested']);
    });
  });

  test('new tokens outlast Escape, a reload and Back, can be printed, and are renewed all at once', async () => {
    const tokens = () => dialog().getByRole('cell').allTextContents();
    await open('/alerts');
    await page.getByRole('link', { name: 'Boxes' }).click();
    await button('Import CSV').click();
    await chooseSheet('id,name\nkey-1,Zoé\nkey-2,Noé');
    await button('Import 2 boxes').click();
    await dialog('Added 2 boxes').waitFor();
    const first = await tokens();
    for (let times = 0; times < 3; times++) await page.keyboard.press('Escape');
    await dialog('Added 2 boxes').waitFor();
    await page.reload();
    await page.goBack();
    await dialog('Added 2 boxes').waitFor();
    expect(await tokens()).toEqual(first);

    await page.emulateMedia({ media: 'print' });
    expect(await page.locator('body').innerText()).toMatch(new RegExp(`^Tokens[^]*Zoé\\s+key-1\\s+${first[0]}\\s+Noé`));
    await page.emulateMedia({ media: 'screen' });
    await button('Done').click();
    await button('Close anyway').click();

    await changeAll('?q=key-', 'Renew tokens');
    await button('Renew').click();
    await dialog('2 new tokens').waitFor();
    const renewed = await tokens();
    expect(new Set([...first, ...renewed]).size).toBe(4);
    await arcade.connect({ id: 'key-2', token: renewed[1], parts: BUILDS.simon });
  });

  test("signing out in one tab locks the others, and closes their feeds and their boxes' mirrors", async () => {
    await arcade.addBox({ id: 'watched' }, BUILDS.simon);
    await open('');
    const other = await context.newPage();
    const sockets = [];
    other.on('websocket', (socket) => sockets.push(socket));
    await other.goto(`${arcade.url}/console/boxes/watched`);
    await until(() => sockets.length === 2);
    await button('Sign out').click();
    await other.getByRole('heading', { name: 'Sign in' }).waitFor();
    await until(() => sockets.every((socket) => socket.isClosed()));
    expect(await other.getByText('watched').count()).toBe(0);
  });

  test.each([
    ['en', ['Ops', 'Sign out']],
    ['fr', ['Suivi', 'Déconnexion']],
  ])('on a phone, in %s, %j are on the screen', async (language, names) => {
    await page.setViewportSize(SCREENS.phone);
    await open(`?lang=${language}`);
    for (const name of names) {
      const { x, y, width, height } = await page.getByRole('banner').getByText(name).boundingBox();
      expect([x >= 0, x + width <= SCREENS.phone.width, y + height <= SCREENS.phone.height]).toEqual([
        true,
        true,
        true,
      ]);
    }
  });

  test('a box is added, ticked and muted by keyboard alone, and the focus is never lost', async () => {
    await open('?q=typed');
    await byKeyboard(button('Add a box'));
    await page.keyboard.type('typed\n');
    await dialog('Added 1 box').waitFor();
    await byKeyboard(button('Done'));
    await eventually(async () => expect(await hasFocus(button('Add a box'))).toBe(true));
    await byKeyboard(page.getByLabel('Select 1 box'), 'Space');
    await byKeyboard(button('Mute'));
    await becomes('typed', { muted: true });
    await byKeyboard(button('Renew tokens'));
    await byKeyboard(button('Renew'));
    await byKeyboard(button('Done'));
    await eventually(async () => expect(await hasFocus(button('Renew tokens'))).toBe(true));
    await byKeyboard(button('Clear'));
    expect(await hasFocus(page.getByLabel('Select 1 box'))).toBe(true);
  });

  test('in French, the tiles and their dialogs are usable, and wrong rows are explained', async () => {
    await arcade.addBox({ id: 'salle-1', name: 'Équipe rouge', site: 'Salle 4', muted: true }, BUILDS.simon);
    await register(
      { id: 'salle-2', name: 'Équipe verte', site: 'Salle 4', game: 'snake', options: { language: 'fr' } },
      {
        id: 'salle-3',
        name: 'Équipe bleue',
        site: 'Salle 4',
        game: 'pong',
        opponent: 'salle-2',
        settings: { initials: true, sleepAfterS: 60 },
      },
    );
    await open('?lang=fr&site=Salle+4');
    await page.getByLabel('Cocher les 3 boîtiers').check();
    await expectUsable(page, 'console-tiles');
    for (const [name, label] of [
      ['game', 'Choisir le jeu'],
      ['settings', 'Libre-service'],
      ['site', 'Choisir le site'],
    ]) {
      await button(label).click();
      await expectUsable(page, `console-bulk-${name}`);
      await button('Annuler').click();
    }
    await button('Ajouter un boîtier').click();
    await page.keyboard.type('table 4\n');
    await sees('Un identifiant compte de 1 à 23 lettres');
    await expectUsable(page, 'console-add');
    await button('Annuler').click();

    await button('Importer un CSV').click();
    await chooseSheet('id,name,game\nsalle-1,,\n,Zoé,\nneuf-1,,tetris');
    expect((await dialog().getByRole('alert').textContent()).replace(/\u00a0/g, ' ').split('\n')).toEqual([
      'Rien n’a été importé : 3 lignes sont à corriger.',
      'Ligne 2 : Il y a déjà un boîtier « salle-1 ». Choisissez un autre identifiant.',
      'Ligne 3 : Il manque l’identifiant. Ajoutez-le, ou supprimez la ligne.',
      expect.stringContaining('Ligne 4 : Le jeu « tetris » n’existe pas.'),
    ]);
    await chooseSheet('id,name\nneuf-1,Zoé\nneuf-2,Noé');
    await button('Importer 2 boîtiers').waitFor();
    await expectUsable(page, 'console-import');
    await button('Importer 2 boîtiers').click();
    await dialog('2 boîtiers ajoutés').waitFor();
    await expectUsable(page, 'console-tokens');
  });

  test("in French, a box's page is usable, and says what was rejected, miswired or does not fit", async () => {
    const parts = { ...BUILDS.simon, buttons: ['yellow', 'blue'] };
    const box = await arcade.addBox({ id: 'atelier', name: 'Atelier', game: 'simon' }, parts);
    await open('/boxes/atelier?lang=fr');
    box.tap('green');
    await sees('Pièce inconnue');
    await button('3').click();
    await button('Enregistrer').click();
    await button('Changer maintenant').click();
    await sees('Atelier ne peut pas jouer ainsi à Simon : il lui manque le bouton « rouge ».');
    await button('Lancer le test').click();
    await sees('Appuyez sur le bouton « jaune ».');
    box.tap('blue');
    await sees('Le bouton « jaune » est inversé : il est reçu comme « bleu ».');
    await expectUsable(page, 'console-box');
    await button('Mettre un boîtier de rechange').click();
    await expectUsable(page, 'console-replace');
  });

  test("a built-in game's options are in French, and a user's own game keeps its words", async () => {
    await register({ id: 'own', game: 'seega' });
    await open('/boxes/own?lang=fr');
    await button('Difficile').waitFor();
    await page.getByRole('combobox', { name: 'Jeu' }).selectOption('Nim');
    await button('Hard').waitFor();
    await sees('How many sticks');
  });

  test('among 2,000 boxes, a change fetches and redraws only its own, and a restart of the server loses none', async () => {
    const rows = Array.from({ length: 2000 }, (_, index) => `fair-${index + 1},Fair`);
    await arcade.call('POST', '/api/boxes/import', ['id,site', ...rows].join('\n'));
    await open('?site=Fair');
    await button('Boxes: 2000').waitFor();
    await sees(/^Live$/);
    await arcade.call('PATCH', '/api/boxes/fair-1', { name: 'First' });
    await tile('First').waitFor();

    await page.evaluate(() => {
      window.redrawn = new Set();
      const note = ({ target }) => window.redrawn.add((target.parentElement.closest('li') ?? target).ariaLabel);
      new MutationObserver((changes) => changes.forEach(note)).observe(document.querySelector('.console-tiles'), {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    const fetched = page.waitForRequest(/\/api\/boxes\?ids=/);
    await arcade.call('PATCH', '/api/boxes/fair-7', { muted: true });
    expect((await fetched).url()).toMatch(/ids=fair-7$/);
    await sees('Muted', tile('fair-7'));
    expect(await page.evaluate(() => [...window.redrawn])).toEqual(['fair-7']);

    await arcade.process.stop();
    await sees('Connecting…');
    await tile('First').waitFor();
    await arcade.restart();
    await arcade.call('DELETE', '/api/boxes/fair-2');
    await button('Boxes: 1999').waitFor();
  });
});
