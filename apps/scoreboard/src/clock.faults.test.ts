import { putInOutbox, silentLog } from '@arcade/service';
import { openDatabase } from '@arcade/service/database/open';
import { describeWith, FAKETIME, startArcade, until, WallClock } from '@arcade/testing';
import { CLAIM_WITHIN_MS } from './claims';
import { resultOf } from './testing/results';

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** A zone in which it is about noon, so that no day ends during the tests. */
const hoursPastNoon = new Date().getUTCHours() - 12;
const ZONE = `Etc/GMT${hoursPastNoon < 0 ? '' : '+'}${hoursPastNoon}`;

describeWith([FAKETIME], 'when the wall clock is set under a running scoreboard', () => {
  let arcade, clock, database;
  beforeAll(async () => {
    clock = new WallClock();
    arcade = await startArcade({ ...clock.env, ARCADE_TIME_ZONE: ZONE });
    database = await openDatabase({ data: arcade.env.ARCADE_DATA }, silentLog);
  });
  afterEach(() => clock.setOffset(0));
  afterAll(() => Promise.all([arcade.stop(), database.close()]));

  const idsOn = async (query) =>
    (await arcade.get(`/api/leaderboards/simon?${query}`)).entries.map(({ matchId }) => matchId);
  const claimStatus = async (code) => (await arcade.request('GET', `/api/claims/${code}`)).status;

  /** Stores a score, and returns its claim code. */
  async function score(given) {
    await putInOutbox(database.writer(), resultOf(given));
    // Any change to a score first drains the outbox.
    await arcade.call('PATCH', `/api/scores/${given.matchId}/0`, {});
    const claims = database.reader().selectFrom('claims').innerJoin('scores', 'id', 'score_id').select('code');
    return (await claims.where('match_id', '=', given.matchId).executeTakeFirst()).code;
  }

  test("a score made 14 days ahead leaves today's board when the clock is put right", async () => {
    clock.setOffset(14 * DAY_MS);
    await score({ matchId: 'ahead', box: 'fast', at: Date.now() + 14 * DAY_MS });
    expect(await idsOn('box=fast&period=day')).toEqual(['ahead']);
    clock.setOffset(0);
    expect([await idsOn('box=fast&period=day'), await idsOn('box=fast&period=week')]).toEqual([[], []]);
    expect(await idsOn('box=fast')).toEqual(['ahead']);
  });

  test("years ahead a claim code still works, and afterwards today's board is as it was", async () => {
    const code = await score({ matchId: 'fresh', box: 'steady' });
    clock.setOffset(12 * 365 * DAY_MS);
    expect(await idsOn('box=steady&period=day')).toEqual([]);
    expect((await arcade.request('POST', '/api/claims', { code, player: 'Ann' }, null)).status).toBe(200);
    clock.setOffset(0);
    expect(await idsOn('box=steady&period=day')).toEqual(['fresh']);
  });

  test('an hour back a claim code still runs out', async () => {
    const code = await score({ matchId: 'stale', at: Date.now() - CLAIM_WITHIN_MS + 4000 });
    clock.setOffset(-HOUR_MS);
    await until(async () => (await claimStatus(code)) === 404);
    expect(await idsOn('box=desk-1&period=day')).toEqual(['stale']);
  });

  test('an hour back a spare still inherits the scores of the last hour', async () => {
    for (const id of ['dead', 'spare']) await arcade.register({ id });
    await score({ matchId: 'heirloom', box: 'dead' });
    clock.setOffset(-HOUR_MS);
    await arcade.call('POST', '/api/boxes/dead/replace', { spare: 'spare' });
    await until(async () => (await idsOn('box=spare')).includes('heirloom'));
    expect(await idsOn('box=dead')).toEqual([]);
  });
});
