import { join } from 'node:path';
import { describeWith, eventually, FAKETIME, startArcade, until, WallClock } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import Sqlite from 'libsql';
import { STEP_MS } from './wiring/walkthrough';

const HOUR = 3_600_000;
const YEARS = 12 * 365 * 24 * HOUR;

describeWith([FAKETIME], 'the wall clock is set under a running arcade', () => {
  let arcade;
  let clock;
  afterEach(() => arcade.stop());

  async function startWith(env = {}) {
    clock = new WallClock();
    arcade = await startArcade({ ...clock.env, ...env });
  }
  const infoOf = (id) => arcade.get(`/api/boxes/${id}`);
  /** Sooner than a box is missed from the rosters, which would mend its presence by another way. */
  const becomes = (id, fields) => eventually(async () => expect(await infoOf(id)).toMatchObject(fields), 10_000);

  /** Starts an arcade with the last of a suspension still to serve, which spares a flood and a minute's wait. */
  async function startWithSuspended(id, leftMs) {
    await startWith();
    await arcade.register({ id });
    await arcade.process.stop();
    const db = new Sqlite(join(arcade.env.ARCADE_DATA, 'arcade.db'));
    db.prepare("update boxes set box = json_set(box, '$.suspendedUntil', ?) where id = ?").run(Date.now() + leftMs, id);
    db.close();
    await arcade.restart();
  }

  /** Steps the clock while one box is in mid-match, one has just been unplugged and one is about to be. */
  async function playThrough(stepMs) {
    const player = await arcade.addBox({ id: 'player', game: 'simon' }, BUILDS.simon);
    const leaver = await arcade.addBox({ id: 'leaver' }, BUILDS.simon);
    const returner = await arcade.addBox({ id: 'returner' }, BUILDS.simon);
    await returner.close();
    await becomes('returner', { online: false, game: 'simon' });
    player.tap('blue');
    const colour = await new Promise((resolve) =>
      player.onChange((kind) => kind === 'led' && player.panel.lit[0] && resolve(player.panel.lit[0])),
    );

    clock.setOffset(stepMs);
    await leaver.close();
    await becomes('leaver', { online: false });
    await until(() => player.panel.lcd[1] === 'Your turn');
    player.tap(colour);
    await until(() => player.panel.lcd[0] === 'Level 2' && player.panel.lcd[1] === 'Your turn');
    await arcade.connect({ id: 'returner', token: returner.token, parts: BUILDS.simon });
    await becomes('returner', { online: true });

    player.tap(colour === 'blue' ? 'yellow' : 'blue');
    const [entry] = await until(async () => {
      const { entries } = await arcade.get('/api/leaderboards/simon');
      return entries.length > 0 && entries;
    });
    expect(entry).toMatchObject({ box: 'player', score: 1 });
  }

  test('an hour back: boxes come and go, a match goes on, and a suspension ends on time', async () => {
    await startWithSuspended('flooder', 6000);
    await playThrough(-HOUR);
    await becomes('flooder', { suspendedUntil: null });
  });

  test('years ahead: a match goes on, and no grace, guest, invite, suspension or wiring step is cut short', async () => {
    await startWithSuspended('flooder', 60_000);
    await arcade.addBox({ id: 'bench', game: 'pong' }, BUILDS.pong);
    await becomes('bench', { online: true, parts: BUILDS.pong });
    const wiringBegan = performance.now();
    await arcade.call('POST', '/api/boxes/bench/wiring-test');
    const guest = await arcade.call('POST', '/api/guests', { game: 'pong' });
    const { invite } = await arcade.call('POST', `/api/boxes/${guest.id}/invites`);

    await playThrough(YEARS);
    const inMs = (date) => Date.parse(date) - Date.now() - YEARS;
    expect(await arcade.get('/api/alerts')).toEqual([]);
    expect(inMs((await arcade.get(`/api/guests/${guest.id}`)).expiresAt)).toBeGreaterThan(0);
    expect(await arcade.call('POST', '/api/guests', { invite })).toMatchObject({ host: guest.id });
    expect(inMs((await infoOf('flooder')).suspendedUntil)).toBeGreaterThan(0);
    const { findings } = await arcade.get('/api/boxes/bench/wiring-test');
    expect(findings.length).toBeLessThan((performance.now() - wiringBegan) / STEP_MS);
  });

  test('years ahead: the next alert leaves the history whole', async () => {
    await startWith({ ARCADE_ALERT_AFTER_SECONDS: '1' });
    const box = await arcade.addBox({ id: 'old' }, BUILDS.simon);
    await box.close();
    await becomes('old', { alerts: [{ kind: 'offline' }] });
    const back = await arcade.connect({ id: 'old', token: box.token, parts: BUILDS.simon });
    await becomes('old', { alerts: [] });

    clock.setOffset(YEARS);
    await back.close();
    await becomes('old', { alerts: [{ kind: 'offline' }] });
    expect(await arcade.get('/api/alerts')).toHaveLength(2);
  });
});
