import { eventually, startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';

let arcade;
beforeAll(async () => void (arcade = await startArcade()));
afterAll(() => arcade.stop());

async function connect({ id, token }) {
  const box = await arcade.connect({ id, token, parts: BUILDS.seega, status: true, clock: false });
  const heard = { box };
  box.onChange((kind, payload) => kind === 'status' && (heard.status = JSON.parse(Buffer.from(payload))));
  box.hello();
  return heard;
}
const hears = (heard, status) => eventually(() => expect(heard.status).toEqual(status));

test("an invited guest waits for the host's match, also across a restart, and has its scores after it has gone", async () => {
  const guest = await arcade.call('POST', '/api/guests', { game: 'seega' });
  const host = await connect(guest);
  const [cell] = await until(() => host.box.panel.scene?.places.length > 0 && host.box.panel.scene.places);
  host.box.sense('grid', 1 << cell);
  await hears(host, { match: 'playing' });

  const { invite } = await arcade.call('POST', `/api/boxes/${guest.id}/invites`);
  const friend = await connect(await arcade.call('POST', '/api/guests', { invite }));
  const bothKnow = async () => {
    await hears(friend, { match: 'none', other: 'playing' });
    await hears(host, { match: 'playing', other: 'waiting' });
  };
  await bothKnow();
  await arcade.process.stop('SIGTERM');
  host.status = friend.status = undefined;
  await arcade.restart();
  await bothKnow();
  expect(host.box.panel.scene.cells[cell]).toBe('black');

  expect((await arcade.request('DELETE', `/api/guests/${guest.id}/match`, undefined, guest.token)).status).toBe(204);
  await hears(friend, { match: 'none', other: 'here' });

  await arcade.call('DELETE', `/api/guests/${guest.id}`);
  const list = (key) => arcade.request('GET', `/api/scores/own?box=${guest.id}`, undefined, key);
  expect((await list(guest.scoresKey)).body).toMatchObject([{ game: 'seega', variant: 'easy', nameable: true }]);
  expect((await list(guest.watchKey)).status).toBe(404);
});
