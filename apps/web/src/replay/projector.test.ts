import { play } from '@arcade/engine/testing';
import { simon, snake } from '@arcade/rules';
import { Projector } from './projector';

/** Level 1 is shown from 1 s, and answered wrongly with a button held from 3 s to 3.4 s. */
function lostSimon() {
  const box = play(simon).wait(1000).tap('blue');
  const [right] = box.shown;
  const wrong = right === 'blue' ? 'yellow' : 'blue';
  box.wait(2000).press(wrong).wait(400).release(wrong);
  return { projector: new Projector(simon, box.match.recording(), 0), right, wrong };
}

test('a replay shows the sequence, the held button and the verdict', () => {
  const { projector, right, wrong } = lostSimon();
  expect(projector.pictureAt(0).lcd).toEqual(['Simon', 'Best: 0']);
  expect(projector.pictureAt(1500)).toMatchObject({ lcd: ['Level 1', 'Watch'], lit: [right] });
  expect(projector.pictureAt(3200).lit).toEqual([wrong]);
  expect(projector.pictureAt(3450)).toMatchObject({ lcd: ['Level 1', 'Wrong'], lit: [], hertz: 131 });
});

test('a jump, either way, gives the picture that playing up to there does', () => {
  const { projector } = lostSimon();
  const times = Array.from({ length: 60 }, (_, index) => index * 100);
  const played = times.map((at) => projector.pictureAt(at));
  for (const index of [3, 32, 15, 59, 31, 0, 35]) expect(projector.pictureAt(times[index])).toEqual(played[index]);
});

test("the OLED is the game's own picture after a jump back", () => {
  const box = play(snake).wait(450).tap('up').wait(500);
  const midway = box.screen.bytes;
  const projector = new Projector(snake, box.wait(10_000).match.recording(), 0);
  projector.pictureAt(projector.lengthMs);
  expect(projector.pictureAt(950).oled).toEqual(midway);
});

test('a replay leaves out the wait before a match and an hour in the middle of it, and shows its ending', () => {
  const box = play(simon).wait(600_000).tap('blue');
  const [right] = box.shown;
  box
    .wait(3_600_000)
    .tap(right)
    .wait(10_000)
    .tap(right === 'blue' ? 'yellow' : 'blue');
  const projector = new Projector(simon, box.match.recording(), 0);

  expect(projector.lengthMs).toBe(20_000);
  expect([0, 2500, 6000, 7100, 20_000].map((position) => projector.pictureAt(position).lcd)).toEqual([
    ['Simon', 'Best: 0'],
    ['Level 1', 'Watch'],
    ['Level 1', 'Your turn'],
    ['Level 1', 'Well done'],
    ['Level 2', 'Wrong'],
  ]);
});

test('the replay of an abandoned match ends on its last picture, without the wait', () => {
  const box = play(simon).tap('blue').wait(300_000);
  box.match.stop('abandoned');
  const projector = new Projector(simon, box.match.recording(), 0);
  expect([projector.lengthMs, projector.pictureAt(2000).lcd]).toEqual([2000, ['Level 1', 'Your turn']]);
});
