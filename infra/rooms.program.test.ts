import { eventually, startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import { playQuizThrough } from './testing/rooms';

test.concurrent('a room goes on after kill -9, and once it has finished it stays so', async () => {
  const arcade = await startArcade();
  try {
    const id = await playQuizThrough(arcade, [() => arcade.restart()], () => arcade.allStored());
    await arcade.restart();
    expect(await arcade.get(`/api/rooms/${id}`)).toMatchObject({
      state: 'finished',
      seats: [{ place: 1 }, { place: 3 }, { place: 2 }, { place: 3 }],
    });
    await until(async () =>
      (await arcade.get(`/api/rooms/${id}`)).seats.every(({ online, hasClock }) => online && hasClock),
    );
  } finally {
    await arcade.stop();
  }
});

test.concurrent(
  'a forgotten room ends by itself: its match counts, its boxes have their games back, and its phones go',
  async () => {
    const arcade = await startArcade({ ARCADE_ROOM_IDLE_SECONDS: '6' });
    try {
      const box = await arcade.addBox({ id: 'left-behind', game: 'simon' }, BUILDS.simon);
      const { id, code } = await arcade.call('POST', '/api/rooms', { game: 'quiz', boxes: [box.id], open: true });
      const phone = await arcade.call('POST', `/api/room-codes/${code}/phones`, { player: 'Ada' });
      await arcade.connect({ ...phone, parts: BUILDS.simon });
      const { matchId } = await arcade.call('POST', `/api/rooms/${id}/start`);
      await until(() => box.panel.lcd[1] === 'Choose an answer');
      box.tap('blue');
      await until(() => box.panel.lcd[0] === 'Simon');

      for (const path of [`rooms/${id}`, `guests/${phone.id}`])
        await eventually(async () => expect((await arcade.request('GET', `/api/${path}`)).status).toBe(404));
      expect(await until(() => arcade.get(`/api/matches/${matchId}`).catch(() => false))).toMatchObject({
        end: { reason: 'stopped' },
        results: [{ place: 1 }, { player: 'Ada', place: 1 }],
      });
    } finally {
      await arcade.stop();
    }
  },
);
