// A quiz for four, whose arcade is set back in the middle of it.
import type { Room } from '@arcade/protocol/http/rooms';
import { type ArcadeApi, eventually, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';

const WITHIN_MS = 90_000;

/**
 * Plays a question before each mishap and one after the last. Every answer must count, and the result be stored once.
 * @param saved The checkpoints as text, since a set-back loses what is not saved.
 */
export async function playQuizThrough(
  api: ArcadeApi,
  mishaps: (() => Promise<unknown>)[],
  saved: () => Promise<string> | string,
): Promise<string> {
  const questions = [...mishaps, 0].map((_, n) => ({ question: `Is it ${n}?`, answers: ['Yes', 'No'], right: 0 }));
  const boxes = await Promise.all(
    [0, 1, 2, 3].map((n) => api.addBox({ id: `steady-${n}`, game: 'simon' }, BUILDS.simon)),
  );
  const body = { game: 'quiz', options: { questions, seconds: 600 }, boxes: boxes.map(({ id }) => id) };
  const { id } = await api.call<Room>('POST', '/api/rooms', body);
  const room = (): Promise<Room> => api.get(`/api/rooms/${id}`);
  const allRead = (line: RegExp): Promise<unknown> =>
    until(() => boxes.every(({ panel }) => line.test(panel.lcd.join())), WITHIN_MS);
  await allRead(/Wait for start/);
  const { matchId } = await api.call<Room>('POST', `/api/rooms/${id}/start`);

  for (const [n, mishap] of [...mishaps, undefined].entries()) {
    await allRead(/Choose an answer/);
    for (const [seat, box] of boxes.slice(0, 2).entries()) box.tap(seat === 0 ? 'yellow' : 'blue');
    if (mishap) {
      const answered = new RegExp(String.raw`"index":${n},"picks":\[\[0,\d+],\[1,\d+]`);
      await until(async () => answered.test(await saved()));
      for (const { panel } of boxes) panel.lcd = [];
      await mishap();
      // A hello is answered with the whole picture, whether or not the mishap was this room's.
      await eventually(() => {
        if (boxes.every(({ panel }) => panel.lcd[0]?.startsWith('Question'))) return;
        for (const box of boxes) if (box.panel.lcd.length === 0) box.hello();
        throw new Error(`The boxes show ${JSON.stringify(boxes.map(({ panel }) => panel.lcd))}`);
      }, WITHIN_MS);
    }
    for (const [seat, box] of boxes.slice(2).entries()) box.tap(seat === 0 && n > 0 ? 'yellow' : 'blue');
    await allRead(/^(Right|Wrong)/);
    const { step } = await until(async () => {
      const stage = (await room()).play?.stage;
      return stage?.standings && stage.next;
    }, WITHIN_MS);
    await api.call('POST', `/api/rooms/${id}/next`, { step });
  }

  const scores = [1000 * questions.length, 0, 1000 * mishaps.length, 0];
  await eventually(async () =>
    expect(await room()).toMatchObject({ state: 'finished', matchId, seats: scores.map((score) => ({ score })) }),
  );
  await eventually(async () => {
    const rows = (await api.get<string>('/api/scores/export?game=quiz'))
      .split('\n')
      .filter((row) => row.includes('steady-'));
    expect(rows.map((row) => [Number(row.split(',')[4]), row.includes(matchId ?? '')])).toEqual(
      scores.map((score) => [score, true]),
    );
  });
  return id;
}
