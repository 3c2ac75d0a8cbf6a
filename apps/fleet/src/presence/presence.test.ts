import { Presence, UNLISTED_MS } from './presence';

test('a roster that comes after the news of a drop does not bring the box back', () => {
  const presence = new Presence();
  presence.report('a', { online: false, at: 2000 }, 2000);
  presence.report('a', { online: true, at: 1990 }, 2001);
  expect(presence.of('a').online).toBe(false);
  presence.report('a', { online: true, at: 7000 }, 7000);
  expect(presence.of('a').online).toBe(true);
});

test('a box that no roster lists is offline, and its last health is forgotten', () => {
  const presence = new Presence();
  presence.report('a', { online: true, at: 0 }, 0);
  presence.follow({ box: 'a', health: { rssi: -60 } });
  presence.sweep(UNLISTED_MS);
  expect(presence.of('a')).toMatchObject({ online: true, health: { rssi: -60 } });
  presence.sweep(UNLISTED_MS + 1);
  expect(presence.of('a')).toMatchObject({ online: false, health: undefined });
});
