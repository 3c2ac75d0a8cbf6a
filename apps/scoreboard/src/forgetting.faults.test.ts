import { putInOutbox, silentLog } from '@arcade/service';
import { openDatabase } from '@arcade/service/database/open';
import { describeWith, eventually, startArcade, until } from '@arcade/testing';
import { FAKETIME, WallClock } from '@arcade/testing/wall-clock';
import { resultOf } from './testing/results';

const DAY_MS = 86_400_000;

describeWith([FAKETIME], 'as time passes', () => {
  let arcade, clock;
  const board = async () =>
    (await arcade.get('/api/leaderboards/simon')).entries.map(({ player, score }) => [player, score]);
  const audit = async () => (await arcade.get('/api/audit')).entries;
  const startIn = (days) => (clock.setOffset(days * DAY_MS), arcade.restart());

  beforeEach(async () => {
    clock = new WallClock();
    arcade = await startArcade(clock.env, ['--forget-names-after-days', '30', '--audit-days', '90']);
    const database = await openDatabase({ data: arcade.env.ARCADE_DATA }, silentLog);
    for (const [matchId, score, days] of [
      ['old', 9, 25],
      ['older', 8, 26],
      ['new', 2, 0],
    ])
      await putInOutbox(database.writer(), resultOf({ matchId, score, player: 'Ada', at: Date.now() - days * DAY_MS }));
    await database.close();
    await arcade.call('PATCH', '/api/scores/new/0', { player: 'ADA' });
    expect(await board()).toEqual([['Ada', 9]]);
  });
  afterEach(() => arcade.stop());

  test('names leave older scores, which stay, and then the audit log, whose entries go later', async () => {
    clock.setOffset(10 * DAY_MS);
    await eventually(async () =>
      expect(await board()).toEqual([
        [null, 9],
        [null, 8],
        ['ADA', 2],
      ]),
    );
    expect(await arcade.get('/api/matches/old')).toMatchObject({ seed: 1, results: [{ player: null }] });
    expect(await audit()).toMatchObject([{ details: { player: 'ADA' } }]);

    await startIn(31);
    await eventually(async () => expect(await arcade.get('/api/players?search=ada')).toEqual([]));
    expect([await board(), await audit()]).toMatchObject([{ length: 3 }, [{ action: 'score.change' }]]);
    await startIn(91);
    expect(await audit()).toEqual([]);
  }, 90_000);

  test('names leave a contest that finished as long ago, but not one that is still to come', async () => {
    await arcade.register({ id: 'desk-1' });
    const plan = { name: 'Cup', format: 'best-score', game: 'simon', boxes: ['desk-1'] };
    const paths = [];
    for (const steps of [['start', 'finish'], []]) {
      const path = `/api/contests/${(await arcade.call('POST', '/api/contests', plan)).id}`;
      for (const step of ['entrants', ...steps]) await arcade.call('POST', `${path}/${step}`, { player: 'Bo' });
      paths.push(path);
    }
    await startIn(31);
    const contests = await Promise.all(paths.map((path) => arcade.get(path)));
    expect(contests.map(({ standings }) => standings[0].player)).toEqual(['(erased)', 'Bo']);
  });

  test('a start with the clock years ahead forgets nothing, even after a change', async () => {
    await startIn(12 * 365);
    await until(() => arcade.process.output.includes('The clock is years ahead'));
    await arcade.register({ id: 'desk-1' });
    await startIn(12 * 365);
    await startIn(0);
    expect([await board(), await audit()]).toMatchObject([[['Ada', 9]], { length: 2 }]);
  }, 90_000);
});
