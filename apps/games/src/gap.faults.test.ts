import { setTimeout as sleep } from 'node:timers/promises';
import { Screen, verify } from '@arcade/engine';
import { snake } from '@arcade/rules';
import { eventually, startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import { countdown } from './cabinet/notices';

/** Longer than a snake that nobody steers can live. */
const STOPPED_MS = 6000;

function showsCountdown({ panel }) {
  const screen = new Screen();
  countdown({}, 3, '').oled(screen);
  const digit = (bytes) => String(bytes.subarray(128 + 54, 128 + 74));
  return digit(panel.oled) === digit(screen.bytes);
}

test('a server that was stopped plays nothing out unseen: the match counts down and goes on', async () => {
  const arcade = await startArcade();
  const box = await arcade.addBox({ id: 'a', game: 'snake' }, BUILDS.snake);
  box.tap('down');
  await new Promise((resolve) => box.onChange((kind) => kind === 'oled' && resolve()));
  arcade.process.child.kill('SIGSTOP');
  await sleep(STOPPED_MS);
  arcade.process.child.kill('SIGCONT');

  await until(() => showsCountdown(box));
  const board = () => arcade.get('/api/leaderboards/snake');
  expect((await board()).total).toBe(0);
  const match = await eventually(async () => arcade.get(`/api/matches/${(await board()).entries[0].matchId}`));
  expect([match.end.reason, verify(snake, match)]).toEqual(['finished', match.end.scores]);
  await arcade.stop();
});
