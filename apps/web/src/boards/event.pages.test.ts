import { readFileSync } from 'node:fs';
import { resultOf } from '@arcade/scoreboard/testing/results';
import { putInOutbox, silentLog } from '@arcade/service';
import { openDatabase } from '@arcade/service/database/open';
import { CHROMIUM, describeWith, eventually, startArcade, until } from '@arcade/testing';
import { DESKTOP, launchBrowser, PHONE } from '@arcade/testing/browser';
import { BUILDS } from '@arcade/virtual';
import { LAST_YEAR, NOON_ZONE } from '../testing/event';

const NAME = '<b>Zoé</b>';

describeWith([CHROMIUM], "an event puts the day's best on a TV", () => {
  let arcade, browser, tv;
  const errors = [];

  async function open(path, device = DESKTOP) {
    const page = await browser.newPage({ ...device, reducedMotion: 'reduce' });
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(arcade.url + path);
    return page;
  }
  async function store(...results) {
    const database = await openDatabase({ data: arcade.env.ARCADE_DATA }, silentLog);
    for (const result of results) await putInOutbox(database.writer(), resultOf({ site: 'Hall', ...result }));
    await database.close();
  }
  const showsRanks = (page, ranks) =>
    eventually(async () => expect(await page.getByRole('listitem').allTextContents()).toEqual(ranks), 60_000);

  /** Gets level 1 right and level 2 wrong. */
  async function scoreOne(box) {
    let first;
    box.onChange((kind, payload) => {
      if (kind === 'led') first ??= JSON.parse(payload).steps?.[0][0];
    });
    const reads = (text) => until(() => box.panel.lcd.join('/') === text);
    box.tap('blue');
    await reads('Level 1/Your turn');
    box.tap(first === 1 ? 'yellow' : 'blue');
    await reads('Level 2/Your turn');
    box.tap(first === 1 ? 'blue' : 'yellow');
  }

  beforeAll(async () => {
    [arcade, browser] = await Promise.all([startArcade({ ARCADE_TIME_ZONE: NOON_ZONE }), launchBrowser()]);
    await store(
      ...Array.from({ length: 24 }, (_, n) => ({ player: `Veteran ${n}`, score: 9, at: LAST_YEAR + n })),
      { player: 'Elsewhere', score: 8, site: 'Attic' },
      { player: 'On a phone', score: 7, source: 'browser', box: 'guest-1' },
    );
    tv = await open('/tv?site=Hall&source=box&periods=day');
  }, 120_000);
  afterEach(() => expect(errors).toEqual([]));
  afterAll(() => Promise.all([browser?.close(), arcade?.stop()]));

  test('a score is celebrated with its replay, and a phone claims it though the server has restarted', async () => {
    await tv.getByText('No scores yet').waitFor();
    await scoreOne(await arcade.addBox({ id: 'stand-1', name: 'Stand 1', site: 'Hall', game: 'simon' }, BUILDS.simon));

    const celebration = tv.getByRole('region', { name: 'New record' });
    await celebration.getByText('BEST TODAY!').waitFor();
    await celebration
      .getByRole('figure', { name: 'Replay' })
      .getByText(/Level \d/)
      .waitFor();
    const code = await tv.getByRole('article', { name: 'Claim code' }).getByRole('code').textContent();
    await arcade.restart();

    const phone = await open('/claim', PHONE);
    const submit = async (label, text) => {
      await phone.getByLabel(label).fill(text);
      await phone.keyboard.press('Enter');
    };
    await submit('The code', 'AAAAA');
    await phone.getByText('That code is wrong').waitFor();
    await submit('The code', code.toLowerCase());
    await phone.getByText('Simon on Stand 1').waitFor();
    await submit('Your name', 'sh1t');
    await phone.getByText('Choose another').waitFor();
    await submit('Your name', NAME);
    await phone.getByText(`It is yours, ${NAME}!`).waitFor();
    await phone.close();

    await showsRanks(tv, [`1${NAME}Stand 11`]);
    await tv.getByRole('article', { name: 'Claim code' }).waitFor({ state: 'detached' });
  }, 180_000);

  test('the operator pages through a board, renames, hides and exports, and the TV follows', async () => {
    const page = await open(`/boards#token=${arcade.token}`);
    const row = (name) => page.getByRole('row').filter({ hasText: name });
    await page.getByRole('link', { name: 'Next' }).click();
    await page.getByText('27 entries, page 2 of 2').waitFor();
    await page.getByRole('button', { name: 'Today' }).click();
    await page.getByLabel('Site').selectOption('Hall');
    await page.getByText('2 entries').waitFor();

    await row(NAME).getByRole('button', { name: 'Rename' }).click();
    await page.getByRole('textbox').fill('=Zoe');
    await page.keyboard.press('Enter');
    await showsRanks(tv, ['1=ZoeStand 11']);
    await row('=Zoe').getByRole('button', { name: 'Hide' }).click();
    await tv.getByText('No scores yet').waitFor();

    await page.getByLabel('View').selectOption('Hidden scores');
    await row('=Zoe').getByRole('button', { name: 'Show again' }).click();
    await showsRanks(tv, ['1=ZoeStand 11']);
    await page.getByLabel('View').selectOption("Each box's best");
    await page.getByText('1 entry').waitFor();

    const [file] = await Promise.all([page.waitForEvent('download'), page.getByText('Export CSV').click()]);
    expect(readFileSync(await file.path(), 'utf8')).toContain(",'=Zoe,stand-1,Stand 1,Hall,");
    await page.close();
  }, 120_000);

  test('left alone, a TV cycles through games and periods', async () => {
    await store({ game: 'snake', variant: 'classic', at: LAST_YEAR });
    await tv.goto(`${arcade.url}/tv?periods=day,all&seconds=1`);
    const seen = new Set();
    await until(
      async () => seen.add((await tv.locator('header :is(h1, h2)').allTextContents()).join(' ')).add('').size === 4,
    );
    expect([...seen].sort()).toEqual(['', 'SIMON All time', 'SIMON Today', 'SNAKE All time']);
  });
});
