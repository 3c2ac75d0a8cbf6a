import { join } from 'node:path';
import { verify } from '@arcade/engine';
import { ArcadeApi, eventually, SlowLink, startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import { tally } from './testing/tally';

const PARTS = { ...BUILDS.simon, buttons: [...BUILDS.simon.buttons, 'tap', 'stop'] };

let arcade, slowLink, slow;
beforeAll(async () => {
  arcade = await startArcade({ ARCADE_ADD_GAME: join(__dirname, 'testing/tally.ts') });
  slowLink = await SlowLink.to(Number(arcade.env.ARCADE_MQTT_PORT), { roundTripMs: 200 });
  slow = new ArcadeApi(arcade.url, `mqtt://127.0.0.1:${slowLink.port}`, arcade.token);
});
afterAll(() => Promise.all([slow.closeBoxes(), slowLink.close(), arcade.stop()]));

const sees = (box, ...lines) => eventually(() => expect(box.panel.lcd).toEqual(lines));
const matchOf = (game, query) =>
  eventually(async () =>
    arcade.get(`/api/matches/${(await arcade.get(`/api/leaderboards/${game}?${query}`)).entries[0].matchId}`),
  );

describe('of two people, the one who walks out comes last', () => {
  /** Gives both guests once the second has made the opening move of Seega, which puts it ahead. */
  async function playing() {
    const host = await arcade.call('POST', '/api/guests', { game: 'seega' });
    const { invite } = await arcade.call('POST', `/api/boxes/${host.id}/invites`);
    const friend = await arcade.call('POST', '/api/guests', { invite });
    const [black, white] = await Promise.all(
      [host, friend].map(({ id, token }) => arcade.connect({ id, token, parts: BUILDS.seega })),
    );
    await until(() => white.panel.lit.includes('green'));
    white.sense('grid', 0b11);
    await until(() => black.panel.lit.includes('green'));
    return [host, friend];
  }

  test.concurrent.each([
    ['the host picks another game', 0, 'PATCH', { game: 'snake' }],
    ['the host changes an option', 0, 'PATCH', { options: { language: 'fr' } }],
    ['the host plays the computer instead', 0, 'PATCH', { opponent: null }],
    ['the friend picks another game', 1, 'PATCH', { game: 'snake' }],
    ['the friend plays the computer instead', 1, 'PATCH', { opponent: null }],
    ['the friend is deleted', 1, 'DELETE', undefined],
  ])('when %s', async (_, leaver, method, body) => {
    const guests = await playing();
    await arcade.call(method, `/api/guests/${guests[leaver].id}`, body);
    const { end, results } = await matchOf('seega', `variant=human&box=${guests[0].id}`);
    expect([end.reason, end.seat, results[leaver].place, results[1 - leaver].place]).toEqual(['left', leaver, 2, 1]);
  });
});

test.concurrent('a seating that cannot be is refused, with the cause', async () => {
  for (const id of ['x', 'y']) await arcade.register({ id });
  await arcade.addBox({ id: 'blind' }, BUILDS.senso);
  await until(async () => (await arcade.get('/api/boxes/blind')).parts);
  const seatsOf = (...ids) => ids.map((box) => ({ box }));
  const { id } = await arcade.call('POST', '/api/seatings', { game: 'simon', seats: seatsOf('y') });
  for (const [seating, status, cause] of [
    [{ game: 'chess', seats: seatsOf('x') }, 400, 'no game "chess"'],
    [{ game: 'simon', options: { colours: 9 }, seats: seatsOf('x') }, 400, 'colours'],
    [{ game: 'simon', seats: seatsOf('x', 'blind') }, 400, 'for 1 at most'],
    [{ game: 'pong', seats: seatsOf('x', 'x') }, 400, 'twice'],
    [{ game: 'pong', seats: seatsOf('x', 'nobody') }, 400, 'no box "nobody"'],
    [{ game: 'pong', seats: seatsOf('x', 'y') }, 409, `"y" is in "${id}" already`],
    [{ game: 'pong', seats: seatsOf('x', 'blind') }, 409, 'has no OLED'],
  ]) {
    expect(await arcade.request('POST', '/api/seatings', seating)).toMatchObject({
      status,
      body: { message: expect.stringContaining(cause) },
    });
  }
  await arcade.call('DELETE', '/api/boxes/y');
  await until(async () => (await arcade.request('GET', `/api/seatings/${id}`)).status === 404);
});

test('a temporary seating waits for a match in play, outlives a restart, credits a slow seat, and gives the boxes back', async () => {
  const [near, leaver, busy] = await Promise.all(
    ['near', 'leaver', 'busy'].map((id) => arcade.addBox({ id, game: 'simon' }, PARTS)),
  );
  const far = await slow.addBox({ id: 'far', game: 'simon' }, PARTS);
  const titles = new Set();
  near.onChange(() => titles.add(near.panel.lcd[0]));
  busy.tap('blue');
  await sees(busy, 'Level 1', 'Your turn');
  const seats = [{ box: 'near', player: 'Ada' }, { box: 'far' }, { box: 'leaver' }, { box: 'busy' }];
  const { id } = await arcade.call('POST', '/api/seatings', { game: 'tally', seats, once: true });
  const states = async () => (await arcade.get(`/api/seatings/${id}`)).seats.map(({ state }) => state);
  await eventually(async () => expect(await states()).toEqual(['seated', 'seated', 'seated', 'awaited']));
  expect(busy.panel.lcd).toEqual(['Level 1', 'Your turn']);

  // A reboot ends its match.
  busy.say('hello', PARTS);
  await sees(busy, 'Tap', '0');
  for (const box of [near, leaver, leaver, leaver, leaver]) box.tap('tap');
  await Promise.all([sees(near, 'Tap', '1'), sees(leaver, 'Tap', '4')]);
  await arcade.call('DELETE', `/api/seatings/${id}/seats/leaver`);
  await sees(leaver, 'Simon', 'Best: 0');

  await arcade.process.stop('SIGINT');
  for (const box of [near, far]) box.panel.lcd = [];
  let syncs = 0;
  far.client.on('message', (topic) => topic.endsWith('/sync') && syncs++);
  await arcade.restart();
  await Promise.all([sees(near, 'Tap', '1'), sees(far, 'Tap', '0'), until(() => syncs >= 6)]);
  for (const button of ['tap', 'tap', 'stop']) far.tap(button);
  await Promise.all([near, far, busy].map((box) => sees(box, 'Simon', 'Best: 0')));

  expect(titles).not.toContain('Parts missing');
  const match = await matchOf('tally', 'box=near');
  expect(match.results).toMatchObject([
    { player: 'Ada', score: 1, place: 2 },
    { score: 2, place: 1 },
    { score: 4, place: 4 },
    { score: 0, place: 3 },
  ]);
  expect(match.results[1].lagMs).toBeGreaterThan(150);
  expect([verify(tally, match), await arcade.get('/api/seatings')]).toEqual([[1, 2, 4, 0], []]);
});

test('a seating whose game is gone after a restart ends, and its box has its own game back', async () => {
  const box = await arcade.addBox({ id: 'stranded', game: 'simon' }, PARTS);
  await arcade.call('POST', '/api/seatings', { game: 'tally', seats: [{ box: 'stranded' }] });
  await sees(box, 'Tap', '0');
  delete arcade.env.ARCADE_ADD_GAME;
  await arcade.restart('SIGINT');
  await sees(box, 'Simon', 'Best: 0');
  expect(await arcade.get('/api/seatings')).toEqual([]);
});
