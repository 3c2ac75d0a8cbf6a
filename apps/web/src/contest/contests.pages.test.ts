import { readFileSync } from 'node:fs';
import { eventually, startArcade, until } from '@arcade/testing';
import { launchBrowser, PHONE } from '@arcade/testing/browser';
import { BUILDS } from '@arcade/virtual';
import { expectUsable, SCREENS } from '../testing/usability';
import { patiently } from '../testing/visitor';
import { STORY_LIMIT_MS, withVisitors } from '../testing/visits';
import { partsOf } from './tv/bracket-parts';

jest.setTimeout(STORY_LIMIT_MS);

let arcade, browser;
beforeAll(async () => ([arcade, browser] = await Promise.all([startArcade(), launchBrowser()])));
afterAll(() => Promise.all([arcade.stop(), browser.close()]));

const story = (name, tell) => test.concurrent(name, () => withVisitors(browser, arcade.url, tell));
const link = ({ page }, name) => page.getByRole('link', { name, exact: true });
const dialogOf = ({ page }, name) => page.getByRole('dialog', { name });

async function confirm(visitor, label) {
  await visitor.page.getByRole('dialog').getByRole('button', { name: label, exact: true }).click();
  await visitor.page.getByRole('dialog').waitFor({ state: 'detached' });
}

async function addKnown(id, parts, fields) {
  const box = await arcade.addBox({ id, ...fields }, parts);
  await until(async () => (await arcade.get(`/api/boxes/${id}`)).parts);
  return box;
}

/** Runs in the TV's page: the smallest name in pixels, and the text of whatever is outside its place. */
function measureTv() {
  const names = [...document.querySelectorAll('.contest-tv-under-way bdi')];
  const scene = document.querySelector('.contest-tv-under-way').getBoundingClientRect();
  const isOutside = (element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    const place = element.matches('.contest-pairing') ? element.parentElement.getBoundingClientRect() : scene;
    return left < scene.left - 1 || right > scene.right + 1 || top < place.top - 1 || bottom > place.bottom + 1;
  };
  const sizeOf = (name) => parseFloat(getComputedStyle(name).fontSize);
  return {
    smallest: Math.min(...names.map(sizeOf)),
    smallestOrdinary: Math.min(...names.filter(({ textContent }) => textContent.length < 10).map(sizeOf)),
    outside: [...document.querySelectorAll('.contest-tv-under-way li, .contest-pairing')]
      .filter(isOutside)
      .map(({ textContent }) => textContent),
  };
}

story(
  'an evening goes from the set-up and a phone’s sign-up to the knockout’s podium and the export',
  async (visit) => {
    const box = await addKnown('desk', BUILDS.snake, { site: 'Hall', name: 'Desk 1' });
    await addKnown('board', BUILDS.seega, { site: 'Hall', name: 'Seega table' });
    const host = await visit(`/console/contests#token=${arcade.token}`, { ...PHONE, timezoneId: 'Asia/Tokyo' });
    await link(host, 'New contest').click();
    await host.page.getByLabel('Site').selectOption('Hall');
    await host.page.getByRole('combobox', { name: 'Game' }).selectOption('Snake');
    await Promise.all([host.sees('Seega table It lacks parts'), host.sees('Time zone: Asia/Tokyo')]);
    await host.page.getByLabel('Ends: day and time').fill('2099-06-30T18:00');
    await host.page.getByLabel('Tries for each player').selectOption('1');
    await host.page.getByLabel('Then the top 8 play a knockout').check();
    await expectUsable(host.page, 'new-contest');
    await host.button('Create the contest').click();
    const path = new URL(await host.page.getByLabel('Link for players').inputValue()).pathname;
    const route = path.replace('/contest', '/api/contests');
    expect(await arcade.get(route)).toMatchObject({
      name: 'Snake contest',
      endsAt: '2099-06-30T09:00:00.000Z',
      boxes: [{ id: 'desk' }],
    });

    const [tv, phone] = await Promise.all([visit(`${path}/tv`, { viewport: SCREENS.tv }), visit(path, PHONE)]);
    await phone.page.getByLabel('Your name').fill('Ada');
    await phone.button('Sign up').click();
    await Promise.all([phone.sees('You are in!'), tv.sees('Ada')]);
    await host.page.getByLabel('Names, one on each line').fill('<b>Bo</b>\nada');
    await host.button('Add 2 players').click();
    await host.sees('Somebody of that name has entered already');
    await phone.page.reload();
    await host.button('Start').click();
    await Promise.all([phone.sees(/Go to .Desk 1. and press a button/), tv.sees('Go and press a button!')]);
    await eventually(async () => expect(await phone.page.title()).toContain('Desk 1'));
    await expectUsable(phone.page, 'contest-called');

    // Pressing one button again and again answers a call, and steers the snake into the wall.
    await patiently(async () => {
      box.tap('up');
      return (await arcade.get(route)).matches.length > 0;
    });
    await patiently(async () => (await arcade.get(route)).calls[0]?.match === 2);
    await arcade.call('POST', `${route}/corrections`, { match: 2, score: 5 });
    await host.button('Correct match 1').click();
    await dialogOf(host, 'Result of match 1').getByRole('spinbutton').fill('70');
    await confirm(host, 'Save');
    await phone.sees('Your best score: 70');
    expect(await link(host, 'Replay: Ada').first().getAttribute('href')).toMatch(/^\/replay\/./);
    await host.button('Last call').click();
    await confirm(host, 'Last call');
    await Promise.all([phone.sees('You have qualified'), tv.page.getByLabel('Podium').getByText('Ada').waitFor()]);
    const saved = host.page.waitForEvent('download');
    await host.button('Export standings (CSV)').click();
    expect(readFileSync(await (await saved).path(), 'utf8')).toMatch(/^1,Ada,70,/m);

    await link(host, 'Go to the knockout').click();
    await host.button('Start').click();
    await Promise.all([phone.sees(/You play against .<b>Bo/), tv.page.getByLabel('Bracket').waitFor()]);
    await host.button('Name the winner of match 1').click();
    await host.page.getByRole('radio', { name: 'Ada' }).check();
    await confirm(host, 'Save');
    await Promise.all([
      phone.sees('You won!'),
      tv.page.locator('.arena-steps [data-place="1"]').getByText('Ada').waitFor(),
    ]);

    await phone.sees('<b>Bo</b>');
    await arcade.call('DELETE', `/api/players/${encodeURIComponent('<b>Bo</b>')}`);
    for (const { page } of [phone, tv]) await page.getByText('<b>Bo').first().waitFor({ state: 'detached' });
  },
);

story('a knockout of 64 can be read on the TV, and a correction says what it undoes', async (visit) => {
  const boxes = ['one', 'two', 'three', 'four'];
  await Promise.all(boxes.map((id) => addKnown(id, BUILDS.simon, { site: 'Club' })));
  const { id } = await arcade.call('POST', '/api/contests', { name: 'Cup', format: 'knockout', game: 'simon', boxes });
  const route = `/api/contests/${id}`;
  const players = ['Wolfeschlegelsteinhausen', 'عبد الرحمن', ...Array.from({ length: 62 }, (_, n) => `Player ${n}`)];
  for (const player of players) await arcade.call('POST', `${route}/entrants`, { player });
  const { bracket } = await arcade.call('POST', `${route}/start`).then(() => arcade.get(route));
  const namesOn = (part) => part[0].pairings.flatMap(({ sides }) => sides.map(({ player }) => player));
  expect(partsOf(bracket, 3).flatMap(namesOn).sort()).toEqual([...players].sort());

  const [first, second, later] = [bracket[0][0], bracket[0][1], bracket[1][0]];
  for (const [match, { sides }] of [
    [first, first],
    [second, second],
    [later, first],
  ])
    await arcade.call('POST', `${route}/corrections`, { match: match.number, winner: sides[0].player });
  const tv = await visit(`/contest/${id}/tv?lang=fr`, { viewport: SCREENS.tv });
  await Promise.all([tv.sees('Allez appuyer sur un bouton'), tv.sees('Tour 1')]);
  const { smallest, smallestOrdinary, outside } = await tv.page.evaluate(measureTv);
  expect(smallestOrdinary).toBeGreaterThanOrEqual(36);
  expect(smallest).toBeGreaterThanOrEqual(27);
  expect(outside).toEqual([]);
  await expectUsable(tv.page, 'contest-tv');

  const host = await visit(`/console/contests/${id}#token=${arcade.token}`, PHONE);
  await host.button(`Correct match ${first.number}`).waitFor();
  await expectUsable(host.page, 'contest-host');
  await host.button(`Correct match ${first.number}`).click();
  await host.page.getByRole('radio', { name: first.sides[1].player }).check();
  await host.button('Save').click();
  await dialogOf(host, 'Undo later matches?').getByText(`Match ${later.number} · Round 2`).waitFor();
  expect((await arcade.get(route)).bracket[1][0].state).toBe('decided');
  await host.button('Correct and undo').click();
  await patiently(async () => (await arcade.get(route)).bracket[1][0].sides[0].player === first.sides[1].player);
});
