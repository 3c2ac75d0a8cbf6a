import { join } from 'node:path';
import { verify } from '@arcade/engine';
import { simon } from '@arcade/rules';
import { eventually, startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import Sqlite from 'libsql';

let arcade;
beforeAll(async () => (arcade = await startArcade()));
afterAll(() => arcade.stop());

const sees = (box, ...lines) => until(() => String(box.panel.lcd) === String(lines));
const entriesOf = async (query) => (await arcade.get(`/api/leaderboards/simon?limit=100&${query}`)).entries;

function isCheckpointed({ id }) {
  const db = new Sqlite(join(arcade.env.ARCADE_DATA, 'arcade.db'));
  const rows = db.prepare('select host from checkpoints where host = ?').all(id);
  db.close();
  return rows.length > 0;
}

/** Starts a match and returns the colour that level 1 shows. */
async function begin(box) {
  let colour;
  box.onChange((kind) => kind === 'led' && (colour ??= box.panel.lit[0]));
  await sees(box, 'Simon', 'Best: 0');
  box.tap('blue');
  await sees(box, 'Level 1', 'Your turn');
  await until(() => isCheckpointed(box));
  return colour;
}

async function restart(signal, boxes) {
  await arcade.process.stop(signal);
  for (const box of boxes) box.panel.lcd = [];
  await arcade.restart();
}

test.each(['SIGINT', 'SIGKILL'])('after %s a match in play goes on, and its recording is whole', async (signal) => {
  const id = signal.toLowerCase();
  const box = await arcade.addBox({ id, game: 'simon' }, BUILDS.simon);
  const colour = await begin(box);
  await restart(signal, [box]);
  await sees(box, 'Level 1', 'Your turn');
  box.tap(colour);
  await sees(box, 'Level 1', 'Well done');

  await arcade.call('DELETE', `/api/boxes/${id}`);
  const [entry] = await eventually(async () => {
    const entries = await entriesOf(`box=${id}`);
    expect(entries).toMatchObject([{ score: 1 }]);
    return entries;
  });
  expect(verify(simon, await arcade.get(`/api/matches/${entry.matchId}`))).toEqual([1]);
});

test('kill -9 the instant that a closing screen shows loses no score that was shown, and doubles none', async () => {
  const boxes = await Promise.all(
    Array.from({ length: 20 }, (_, n) => arcade.addBox({ id: `kill-${n}`, game: 'simon', site: 'kill' }, BUILDS.simon)),
  );
  const colours = await Promise.all(boxes.map(begin));
  const shown = new Set();
  const { child } = arcade.process;
  for (const [n, box] of boxes.entries()) {
    box.onChange(() => box.panel.lcd[1] === 'Wrong' && shown.add(box.id) && child.kill('SIGKILL'));
    setTimeout(() => box.tap(colours[n] === 'blue' ? 'yellow' : 'blue'), n);
  }
  await arcade.process.exited;
  const shownBefore = [...shown];
  await restart('SIGKILL', boxes);
  await eventually(async () =>
    expect((await entriesOf('site=kill')).map(({ box }) => box)).toEqual(expect.arrayContaining(shownBefore)),
  );

  // Those whose press died with the server are still at their turn, and lose now.
  for (const [n, box] of boxes.entries()) {
    await until(() => box.panel.lcd.length > 0 && box.panel.lcd[1] !== 'Watch');
    if (box.panel.lcd[1] === 'Your turn') box.tap(colours[n] === 'blue' ? 'yellow' : 'blue');
  }
  await eventually(async () =>
    expect((await entriesOf('site=kill')).map(({ box }) => box).sort()).toEqual(boxes.map(({ id }) => id).sort()),
  );
});
