import { startArcade, until } from '@arcade/testing';
import { BUILDS } from './builds';

let arcade;
beforeAll(async () => (arcade = await startArcade()));
afterAll(() => arcade.stop());
afterEach(() => jest.restoreAllMocks());

test('a box that carries on its boot is heard, though its own clock has been set back', async () => {
  const token = await arcade.register({ id: 'page', game: 'simon' });
  const options = { id: 'page', token, parts: BUILDS.simon, boot: 'same' };
  const first = await arcade.connect(options);
  await until(() => first.panel.lcd[0] === 'Simon');
  first.tap('blue');
  await until(() => first.panel.lcd[0] === 'Level 1');
  await first.close();

  const wallClock = Date.now;
  jest.spyOn(Date, 'now').mockImplementation(() => wallClock() - 3_600_000);
  const reloaded = await arcade.connect(options);
  await until(() => reloaded.panel.lcd[1] === 'Your turn');
  reloaded.tap('blue');
  await until(() => reloaded.panel.lcd[1] !== 'Your turn');
  expect(await arcade.get('/api/boxes/page/rejections')).toEqual([]);
});
