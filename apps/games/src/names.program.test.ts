import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Screen } from '@arcade/engine';
import { eventually, startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import { WebSocket } from 'ws';
import { notice } from './cabinet/notices';
import { DEAF_MS } from './prompts/prompt';

let arcade;
beforeAll(async () => (arcade = await startArcade()));
afterAll(() => arcade.stop());

const sees = (box, ...lines) => eventually(() => expect(box.panel.lcd).toEqual(lines));
const entriesOf = async (game) => (await arcade.get(`/api/leaderboards/${game}`)).entries;

async function expectErasable(game, player, asStored = player) {
  expect(arcade.allStored().includes(asStored)).toBe(true);
  expect(await arcade.call('DELETE', `/api/players/${encodeURIComponent(player)}`)).toMatchObject({ scores: 1 });
  expect(await entriesOf(game)).toEqual([]);
  await until(() => !arcade.allStored().includes(asStored), 60_000);
}

test.concurrent(
  "initials entered on a box's buttons reach the leaderboard, with no code after them, and can be erased",
  async () => {
    const settings = { initials: true, claimCodes: true };
    const box = await arcade.addBox({ id: 'buttons', game: 'simon', settings }, BUILDS.simon);
    let colour;
    box.onChange((kind) => kind === 'led' && (colour ??= box.panel.lit[0]));
    await sees(box, 'Simon', 'Best: 0');
    box.tap('blue');
    await sees(box, 'Level 1', 'Your turn');
    box.tap(colour);
    await sees(box, 'Level 2', 'Your turn');
    box.tap(colour === 'blue' ? 'yellow' : 'blue');

    await sees(box, 'Initials: A__', 'yellow:+ blue:OK');
    // Nothing on the box shows when it starts to listen.
    await sleep(DEAF_MS);
    box.tap('yellow');
    box.tap('blue');
    await sees(box, 'Initials: BA_', 'yellow:+ blue:OK');
    await arcade.call('POST', '/api/boxes/buttons/identify');
    await until(() => !box.panel.lcd[0].startsWith('Initials'));
    await sees(box, 'Initials: BA_', 'yellow:+ blue:OK');
    await sleep(DEAF_MS);
    for (const button of ['blue', 'red']) box.tap(button);
    await sees(box, 'Initials: BAZ', 'yellow:+ blue:OK');
    box.tap('blue');

    await eventually(async () => expect(await entriesOf('simon')).toMatchObject([{ score: 1, player: 'BAZ' }]));
    await until(() => !box.panel.lcd[0].startsWith('Initials'));
    expect(box.panel.lcd).toEqual(['Simon', 'Best: 1']);
    // Three letters alone may be part of any token. A score's row has the name and its lower case side by side.
    await expectErasable('simon', 'BAZ', 'BAZbaz');
  },
  90_000,
);

test.concurrent(
  "the code on a box's display is the TV's, and lets a phone give a name that can be erased",
  async () => {
    const tv = new WebSocket(`${arcade.url.replace('http', 'ws')}/live/scores`);
    const heard = [];
    tv.on('open', () => tv.send('{}')).on('message', (data) => heard.push(JSON.parse(data)));
    await once(tv, 'message');

    const box = await arcade.addBox({ id: 'phone', game: 'snake', settings: { claimCodes: true } }, BUILDS.snake);
    box.tap('up');
    const { code } = await until(() => heard.find(({ offer }) => offer?.box === 'phone')?.offer);
    tv.close();
    const expected = new Screen();
    notice(['Name your score', `Code ${code}`]).oled(expected);
    await until(() => Buffer.compare(box.panel.oled, expected.bytes) === 0);

    expect((await arcade.request('POST', '/api/claims', { code, player: 'Zoé' }, null)).status).toBe(200);
    expect(await entriesOf('snake')).toMatchObject([{ box: 'phone', player: 'Zoé' }]);
    // Left alone, the code would stay for twice as long.
    await until(() => Buffer.compare(box.panel.oled, expected.bytes) !== 0, 10_000);
    await expectErasable('snake', 'Zoé');
  },
);
