import { readFileSync } from 'node:fs';
import { eventually, startArcade, until } from '@arcade/testing';
import { launchBrowser, PHONE } from '@arcade/testing/browser';
import { BUILDS } from '@arcade/virtual';
import { expectUsable, SCREENS } from '../testing/usability';
import { patiently } from '../testing/visitor';
import { STORY_LIMIT_MS, withVisitors } from '../testing/visits';

jest.setTimeout(STORY_LIMIT_MS);

let arcade, browser;
beforeAll(async () => ([arcade, browser] = await Promise.all([startArcade(), launchBrowser()])));
afterAll(() => Promise.all([arcade.stop(), browser.close()]));

const story = (name, tell) => test.concurrent(name, () => withVisitors(browser, arcade.url, tell));
const link = ({ page }, name) => page.getByRole('link', { name, exact: true });
const inDialog = ({ page }, name) => page.getByRole('dialog').getByRole('button', { name, exact: true });
const file = (name, text) => ({ name, mimeType: 'application/vnd.ms-excel', buffer: Buffer.from(text, 'latin1') });

async function addKnown(id, parts, fields) {
  const box = await arcade.addBox({ id, ...fields }, parts);
  await until(async () => (await arcade.get(`/api/boxes/${id}`)).parts);
  return box;
}

story('three clicks set a class playing, and the boxes that stay out are named', async (visit) => {
  const site = 'Room 1';
  const box = await addKnown('desk-1', BUILDS.senso, { site });
  await addKnown('board', BUILDS.seega, { site, name: 'Seega table' });
  await addKnown('lent', BUILDS.simon, { site, name: 'Lent out' });
  await arcade.connect({
    id: 'old',
    token: await arcade.register({ id: 'old', site }),
    parts: BUILDS.simon,
    clock: false,
  });
  await arcade.call('POST', '/api/rooms', { game: 'reflex', boxes: ['lent'] });

  const host = await visit(`/console#token=${arcade.token}`, PHONE);
  await link(host, site).click();
  await Promise.all([
    host.sees('Seega table – It has no buttons and needs 1'),
    host.sees('Lent out – It is in another room'),
  ]);
  await expectUsable(host.page, 'new-room');
  await host.button(/^Reflex/).click();
  await Promise.all([
    host.sees('Who is there: 2 of 2'),
    host.sees(/^No timestamps$/),
    host.sees('Not in this room: 2'),
  ]);
  await expectUsable(host.page, 'host-lobby');
  await host.button('Start').click();
  await patiently(() => box.panel.lit.length === 4);

  await host.button('Remove old').click();
  await inDialog(host, 'Remove').click();
  await host.sees('Who is there: 1 of 1');
  await host.button('End the room').click();
  await inDialog(host, 'End the room').click();
  await host.sees('Sample quiz');
  await expectUsable(host.page, 'rooms');
  expect((await arcade.get('/api/boxes/desk-1')).seating).toBeNull();
});

story(
  'a teacher brings a quiz, and a box and phones play it on the stage, to the podium, the export and the replay',
  async (visit) => {
    const box = await addKnown('desk-2', BUILDS.simon, { name: '<b>Desk</b>' });
    const { id, code } = await arcade.call('POST', '/api/rooms', { game: 'quiz', boxes: [box.id], open: true });
    const host = await visit(`/console/rooms/${id}#token=${arcade.token}`, PHONE);
    await host.button('Bring a quiz (CSV)').click();
    await host.page.getByLabel('File').setInputFiles(file('bad.csv', 'Sky?;Green;Blue;C'));
    await host.sees('Row 1: “C” is not one of its answers');
    await host.page
      .getByLabel('File')
      .setInputFiles(file('Villes.csv', 'Où est Genève ?;En Suisse;En France;En Italie;1\r\n'));
    await Promise.all([host.sees('Où est Genève ?'), host.sees('✓ En Suisse')]);
    await expectUsable(host.page, 'quiz-preview');
    await inDialog(host, 'Keep this quiz').click();
    await patiently(async () => (await arcade.get('/api/rooms')).some(({ quiz }) => quiz?.name === 'Villes'));

    const tv = await visit('/stage', { viewport: SCREENS.tv });
    await tv.page.getByLabel('The code on the host’s page').fill(code.toLowerCase());
    await tv.button('Go on').click();
    await tv.sees('<b>Desk</b>');
    async function join(player) {
      const phone = await visit(`/room/${code}`, PHONE);
      await phone.page.getByLabel('Your name').fill(player);
      await phone.button('Join').click();
      await phone.sees('You are in!');
      return phone;
    }
    const ada = await join('Ada');
    await expectUsable(ada.page, 'phone-lobby');
    await expectUsable(tv.page, 'stage-lobby');

    await ada.setHidden(true);
    await host.sees('Its screen is locked');
    await host.button('Start').click();
    await ada.setHidden(false);
    await Promise.all([tv.sees('Où est Genève ?'), ada.button('En Suisse').waitFor()]);
    await ada.page.reload();
    await ada.button('En Suisse').click();
    await host.sees('1 answered');
    await host.button('Show the answer').click();
    await Promise.all([ada.reads('Right! +1000', 'Score 1000'), tv.page.getByLabel('Right answer').waitFor()]);
    await expectUsable(tv.page, 'stage-answer');
    const late = await join('Late');
    await host.sees('It plays in the next match.');

    await tv.button('Sound on').click();
    const tones = (await tv.tones()).length;
    await host.button('Show the podium').click();
    await eventually(async () => expect(await tv.page.locator('.arena-winners').allInnerTexts()).toEqual(['Ada']));
    await expectUsable(tv.page, 'stage-podium');
    expect([tones > 0, (await tv.tones()).length]).toEqual([true, tones]);

    await patiently(async () => (await arcade.get('/api/scores/export?game=quiz')).includes('Ada'));
    const [download] = await Promise.all([host.page.waitForEvent('download'), host.button('Export answers').click()]);
    expect(readFileSync(await download.path(), 'utf8')).toMatch(
      /^Ada,guest-\w+,1,1,Où est Genève \?,En Suisse,En Suisse,1,1000,\d+\r$/m,
    );
    expect(await link(tv, 'Replay').count()).toBe(0);
    const address = arcade.url + (await link(host, 'Replay').getAttribute('href'));
    await tv.page.goto(address);
    await tv.sees('only its host may replay it');
    const replay = await host.openTab(address);
    await replay.page.getByLabel('Right answer').waitFor();
    await replay.page.getByLabel('Podium').getByText('Ada').waitFor();

    await host.button('Play again').click();
    await late.button('En France').waitFor();
    await expectUsable(late.page, 'phone-question');
    await arcade.call('DELETE', `/api/rooms/${id}/seats/${(await arcade.get(`/api/rooms/${id}`)).seats.at(-1).box}`);
    await late.sees('The host has removed your seat.');
    await arcade.call('DELETE', `/api/rooms/${id}`);
    await Promise.all([ada.sees('The room has ended'), host.sees('The room has ended')]);
  },
);

story(
  'a host changes to a quiz that some boxes cannot play, and a phone scrolls through it unharmed',
  async (visit) => {
    const boxes = await Promise.all(
      ['A', 'B'].map((name) => addKnown(`few-${name.toLowerCase()}`, BUILDS.simon, { name })),
    );
    const answers = ['One', 'Two', 'Three', 'Four'].map((answer) => `${answer}${' and more'.repeat(8)}`);
    await fetch(`${arcade.url}/api/quizzes?name=Wordy`, {
      method: 'POST',
      headers: { authorization: `Bearer ${arcade.token}`, 'content-type': 'text/csv' },
      body: `${'Which of these? '.repeat(12)};${answers.join(';')};D`,
    });
    for (const box of boxes) box.tap('yellow');
    await patiently(() => boxes.every(({ panel }) => panel.lcd[0] === 'Level 1'));
    const room = { game: 'quiz', boxes: boxes.map(({ id }) => id), open: true, options: { language: 'fr' } };
    const { id, code } = await arcade.call('POST', '/api/rooms', room);
    const [host, tv] = [
      await visit(`/console/rooms/${id}#token=${arcade.token}`, PHONE),
      await visit(`/stage/${code}`),
    ];
    await host.button('Take all 2 from their matches now').click();
    await Promise.all([host.sees('2 players are ready'), tv.sees(/^joueurs$/)]);
    await host.page.getByLabel('Questions').selectOption('Wordy');
    await host.sees('These boxes lack the buttons or LEDs for that: A, B.');
    await inDialog(host, 'Leave them out').click();
    await host.sees('Nobody has joined yet');

    const phone = await visit(`/room/${code}`, { ...PHONE, viewport: { width: 320, height: 480 } });
    await phone.page.getByLabel('Your name').fill('Bo');
    await phone.button('Join').click();
    await host.sees('1 player is ready');
    const seconds = host.page.getByLabel('Seconds to answer');
    await seconds.fill('3');
    await host.button('Start').click();
    await host.page.getByRole('alert').getByText('5').waitFor();
    expect((await arcade.get(`/api/rooms/${id}`)).state).toBe('lobby');
    await seconds.fill('600');
    await host.button('Start').click();

    const { x, y } = await phone.button(answers[0]).boundingBox();
    const finger = await phone.page.context().newCDPSession(phone.page);
    for (const [type, up] of [['touchStart', 0], ['touchMove', 40], ['touchMove', 120], ['touchEnd']])
      await finger.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: up >= 0 ? [{ x: x + 50, y: y + 20 - up }] : [],
      });
    await phone.page.waitForFunction(() => scrollY > 0);
    await phone.button(answers[3]).click();
    await phone.reads('Juste ! +1000', 'Score 1000');
  },
);

test.concurrent(
  'a tablet becomes a box by its link, follows its settings, keeps the screen on, and comes back by itself',
  async () => {
    const own = await startArcade();
    await withVisitors(browser, own.url, async (visit) => {
      const host = await visit(`/console#token=${own.token}`);
      await host.button('Add a tablet').click();
      await host.page.getByRole('dialog').getByLabel('Name').fill('Old iPad');
      await host.page.getByRole('dialog').getByLabel('Site').fill('Hall');
      await host.page.getByRole('dialog').locator('.button.primary').click();
      const { pathname, hash } = new URL(
        await host.page.getByRole('textbox', { name: 'The tablet’s link' }).inputValue(),
      );

      const tablet = await visit(pathname + hash);
      await tablet.reads('Simon', 'Best: 0');
      expect(tablet.page.url()).not.toContain('#');
      const [{ id, ...box }] = await own.get('/api/boxes');
      expect(box).toMatchObject({ name: 'Old iPad', site: 'Hall', source: 'box', online: true });

      await own.call('PATCH', `/api/boxes/${id}`, { game: 'seega', settings: { menu: ['seega', 'reflex'] } });
      await tablet.page.locator('.board').waitFor();
      await tablet.page.keyboard.down('1');
      await tablet.reads('Seega', 'yellow:+ blue:OK');
      await tablet.page.keyboard.up('1');
      for (const key of ['1', '2']) await tablet.page.keyboard.press(key);
      await tablet.reads('Reflex', 'Press a button');
      await expectUsable(tablet.page, 'tablet');

      // As on an address without HTTPS.
      await tablet.page.addInitScript(() => delete Navigator.prototype.wakeLock);
      await tablet.page.reload();
      await tablet.page.waitForFunction(
        () => document.querySelector('video')?.paused === false && document.querySelector('video').videoWidth > 0,
      );
      await own.process.stop('SIGKILL');
      await tablet.page.locator('.box.off').waitFor();
      await own.restart();
      await tablet.isConnected();
      const { token } = await own.call('POST', `/api/boxes/${id}/token`);
      await tablet.sees('renew the box’s token');

      // The old link, as from a home page, does not undo the new one.
      for (const link of [`#${token}`, hash]) {
        await tablet.page.goto('about:blank');
        await tablet.page.goto(own.url + pathname + link);
        await tablet.reads('Reflex', 'Press a button');
      }
      await own.call('PATCH', `/api/boxes/${id}`, { options: { language: 'fr' } });
      await tablet.sees('Gardez un bouton enfoncé');
      await visit(`${pathname}#${token}`);
      await tablet.sees('ouvert sur un autre appareil');
    }).finally(() => own.stop());
  },
);
