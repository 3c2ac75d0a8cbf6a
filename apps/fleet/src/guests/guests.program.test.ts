import { startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';

let arcade;
afterEach(() => arcade.stop());

const join = (wishes = {}) => arcade.request('POST', '/api/guests', wishes, null);

test('an address gets its share and no more, and a home on IPv6 is one address', async () => {
  arcade = await startArcade({ ARCADE_MAX_GUESTS: '8', ARCADE_GUESTS_PER_ADDRESS: '2', ARCADE_TRUST_PROXY: '1' });
  async function statusesFor(...visitors) {
    const statuses = [];
    for (const visitor of visitors) {
      const headers = { 'x-forwarded-for': visitor };
      statuses.push((await fetch(`${arcade.url}/api/guests`, { method: 'POST', headers })).status);
    }
    return statuses;
  }
  const home = [1, 2, 3, 4, 5].map((n) => `2001:db8:0:${n}::${n}`);
  expect(await statusesFor(...home)).toEqual([201, 201, 201, 201, 429]);

  await Promise.all([join(), join()]);
  expect(await join()).toMatchObject({ status: 429, body: { message: expect.stringMatching(/^Your network is/) } });
  expect(await statusesFor('::ffff:127.0.0.1', '2001:db8:0:100::1')).toEqual([429, 201]);
  expect((await arcade.request('POST', '/api/guests', {})).status).toBe(201);
});

test('an address cannot go on deleting guests and making new ones', async () => {
  arcade = await startArcade({ ARCADE_MAX_GUESTS: '4', ARCADE_GUESTS_PER_ADDRESS: '2' });
  for (let visit = 0; visit < 4; visit++) await arcade.call('DELETE', `/api/guests/${(await join()).body.id}`);
  expect(await join()).toMatchObject({ status: 429, body: { message: expect.stringContaining('asked for too many') } });
});

test('a connected guest that does not play makes way, and one in mid-match does not', async () => {
  arcade = await startArcade({ ARCADE_MAX_GUESTS: '2', ARCADE_GUEST_MAKE_WAY_SECONDS: '1' });
  async function beginMatch() {
    const { id, token } = (await join()).body;
    const box = await arcade.connect({ id, token, parts: BUILDS.simon });
    await until(() => box.panel.lcd[0] === 'Simon');
    box.tap('blue');
    await until(() => box.panel.lcd[1] === 'Your turn');
    return box;
  }
  const [playing, idle] = await Promise.all([beginMatch(), beginMatch()]);
  await arcade.call('PATCH', `/api/guests/${idle.id}`, { options: { language: 'fr' } });
  await until(() => idle.panel.lcd[0] === 'Simon le jeu');

  await until(async () => (await join()).status === 201);
  expect((await arcade.get('/api/boxes?source=browser')).map(({ id }) => id)).toContain(playing.id);
  await until(() => idle.status === 'refused');
});
