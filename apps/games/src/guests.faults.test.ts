import { eventually, startArcade, until } from '@arcade/testing';
import { RawBox, SIMON } from './testing/raw-box';

test('a guest that ends match after match is told to wait at the thirtieth, even in another game', async () => {
  const arcade = await startArcade();
  const { id, token } = await arcade.call('POST', '/api/guests', { game: 'simon' });
  const box = await (await RawBox.connect(arcade, id, token)).greet(SIMON);
  const screen = () => box.last('lcd').lines[0];
  for (let match = 0; match < 30; match++) {
    box.say('button', { name: 'blue' });
    await until(() => screen() === 'Level 1');
    box.say('hello', SIMON);
    await until(() => screen() !== 'Level 1');
  }
  await box.sees('Too many matches', 'Wait a moment');

  await arcade.call('PATCH', `/api/guests/${id}`, { options: { language: 'fr' } });
  await box.sees('Trop de parties', 'Patientez un peu');
  await box.say('button', { name: 'blue' }).greet(SIMON);
  expect(screen()).toBe('Trop de parties');
  await eventually(async () => expect((await arcade.get('/api/leaderboards/simon')).total).toBe(30));
  await box.client.endAsync();
  await arcade.stop();
});
