import type { OpeningHours } from '@arcade/protocol/http/alerts';
import { ADMIN, type OutboxTables } from '@arcade/service';
import { BUILDS } from '@arcade/virtual';
import type { FleetTables } from '../tables';
import { CLOCK_STEPS, DAY, HOUR, MINUTE, MONDAY_NOON, type Rig, YEAR } from './rig';
import { WebhookReceiver } from './webhook-receiver';

export function describeAlerts(rig: Rig): void {
  async function dropOut(id: string, meanwhile?: () => void): Promise<void> {
    rig.report(id, false);
    await rig.wait(3);
    meanwhile?.();
    rig.report(id, true);
    await rig.wait(1);
  }

  test.each(CLOCK_STEPS)('a box is missed after two minutes, with the clock set %s', async (_, step) => {
    await rig.connected('a');
    await rig.wait(10);
    rig.report('a', false);
    rig.wallOffset += step;
    await rig.wait(1.9);
    expect(rig.told()).toEqual([]);
    await rig.wait(0.2);
    expect(rig.events).toMatchObject([{ kind: 'offline', at: rig.inMinutes(0) }]);
  });

  test('an alert never closes before it opened', async () => {
    await rig.connected('a');
    await dropOut('a', () => (rig.wallOffset -= HOUR));
    const [alert] = await rig.fleet.alerts.list(ADMIN, { limit: 9 });
    expect(alert?.closedAt).toBe(alert?.openedAt);
  });

  test('a start with the clock years ahead keeps the history of alerts', async () => {
    await rig.connected('a');
    await dropOut('a');
    rig.wallOffset += 12 * YEAR;
    await rig.restart();
    await dropOut('a');
    expect(await rig.fleet.alerts.list(ADMIN, { limit: 9 })).toHaveLength(2);
  });

  test('closed alerts are kept for today and the last 400 days that had any', async () => {
    const history = Array.from({ length: 403 }, (_, index) => {
      const at = MONDAY_NOON - (403 - index) * 2 * DAY;
      const alert = {
        box: 'a',
        site: null,
        kind: 'offline',
        subject: '',
        message: '',
        problem: null,
        name: null,
      } as const;
      return { ...alert, id: `old-${index}`, opened_at: at, closed_at: index === 0 ? null : at + MINUTE };
    });
    await rig.database.writer<FleetTables>().insertInto('alerts').values(history).execute();
    await rig.connected('b');
    await dropOut('b');
    const kept = await rig.fleet.alerts.list(ADMIN, { box: 'a', limit: 500 });
    expect(kept.slice(-3).map(({ id }) => id)).toEqual(['old-4', 'old-3', 'old-0']);
  });

  test('an alert opens once, outlives a restart, and closes by itself', async () => {
    await rig.connected('a');
    await rig.fleet.boxes.add(ADMIN, { id: 'never-connected' });
    rig.report('a', false);
    await rig.wait(1.9);
    expect(rig.told()).toEqual([]);
    await rig.wait(0.2);
    await rig.wait(60);
    await rig.restart();
    await rig.wait(60);
    expect(rig.told()).toEqual(['a offline opens']);
    rig.report('a', true);
    await rig.wait(1);
    expect(rig.told()).toEqual(['a offline opens', 'a offline closes']);
    expect(await rig.fleet.alerts.list(ADMIN, { limit: 9 })).toMatchObject([
      { id: rig.events[0]?.id, closedAt: '2026-01-05T14:03:06.000Z' },
    ]);
  });

  test('a link slower than the credit has one alert, which outlives a restart and closes once it is quick', async () => {
    async function halfMinuteAt(roundTripMs: number): Promise<void> {
      for (let sync = 0; sync < 5; sync++) {
        const activity = { box: 'a', link: { roundTripMs, maxLagMs: 300 }, health: { rttMs: roundTripMs } };
        rig.fleet.watch.symptomsOf('a').acted(activity, rig.now);
        await rig.wait(0.1);
      }
    }
    await rig.connected('a');
    await rig.wait(2);
    await halfMinuteAt(420);
    expect(rig.told()).toEqual(['a slow-round-trip opens']);
    await rig.restart();
    rig.report('a', true);
    await rig.wait(2);
    for (const ms of [420, 280]) await halfMinuteAt(ms);
    expect(rig.told()).toEqual(['a slow-round-trip opens']);
    await halfMinuteAt(40);
    expect(rig.told()).toEqual(['a slow-round-trip opens', 'a slow-round-trip closes']);
  });

  test('no alert opens just after a start', async () => {
    await rig.connected('a', { game: 'snake' });
    await rig.wait(1.9);
    expect(rig.told()).toEqual([]);
    await rig.wait(0.2);
    expect(rig.events).toMatchObject([{ message: 'Box "a" cannot play snake: it has no OLED. It fits: simon.' }]);
  });

  test('a site that is switched off for the night raises no alert, and has time to come up in the morning', async () => {
    await rig.fleet.sites.set(ADMIN, 'Hall', {
      hours: [{ days: ['mon', 'tue'], from: '09:00', to: '13:00' }],
      timeZone: 'Europe/Paris',
    });
    await rig.restart();
    for (const id of ['up', 'dead']) await rig.connected(id, { site: 'Hall' });
    for (const id of ['up', 'dead']) rig.report(id, false);
    for (let hour = 0; hour < 20; hour++) await rig.wait(60);
    await rig.wait(1);
    expect(rig.told()).toEqual([]);
    rig.report('up', true);
    await rig.wait(1);
    expect(rig.told()).toEqual(['dead offline opens']);
  });

  test('pages of alerts follow each other with none twice or missed, though many opened at one moment', async () => {
    for (const id of ['a', 'b', 'c']) await rig.connected(id);
    for (const online of [false, true, false]) {
      for (const id of ['a', 'b', 'c']) rig.report(id, online);
      await rig.wait(3);
    }
    const { alerts } = rig.fleet;
    const first = await alerts.list(ADMIN, { limit: 2 });
    const second = await alerts.list(ADMIN, { limit: 2, after: first[1]?.id });
    const third = await alerts.list(ADMIN, { limit: 9, after: second[1]?.id });
    expect([...first, ...second, ...third]).toEqual(await alerts.list(ADMIN, { limit: 9 }));
    expect(third).toHaveLength(2);
  });

  describe("a site's hours", () => {
    const week: OpeningHours = { hours: [{ days: ['tue'], from: '09:00', to: '13:00' }], timeZone: 'Europe/Paris' };
    const move = (site: string, ...ids: string[]): Promise<unknown> =>
      rig.fleet.boxes.patchAll(ADMIN, { ids, patch: { site } });
    const withHours = (): string[] => rig.fleet.sites.list().flatMap(({ name, hours }) => (hours ? name : []));

    beforeEach(async () => {
      for (const id of ['a', 'b']) await rig.fleet.boxes.add(ADMIN, { id, site: 'Hall' });
      await rig.fleet.boxes.add(ADMIN, { id: 'c', site: 'Shop' });
      await rig.fleet.sites.set(ADMIN, 'Hall', week);
    });

    test('are kept while it is closed or always open', async () => {
      for (const hours of [[], null, []]) {
        await rig.fleet.sites.set(ADMIN, 'Hall', { hours, timeZone: null });
        await rig.restart();
        expect(rig.fleet.sites.list()[0]).toMatchObject({ ...week, hours, keptHours: week.hours, open: !hours });
      }
    });

    test('follow when all of its boxes go to a new site at once', async () => {
      await move('Lobby', 'a', 'b');
      expect(withHours()).toEqual(['Lobby']);
      await rig.fleet.sites.save();
      await rig.restart();
      expect(rig.fleet.sites.list()).toMatchObject([{ name: 'Lobby', ...week }, { name: 'Shop' }]);
    });

    test('stay when only some boxes go, or when they join a site that has boxes', async () => {
      await move('Lobby', 'a');
      await move('Shop', 'b');
      expect(withHours()).toEqual(['Hall']);
    });

    test('follow a rename, which never merges two sites', async () => {
      await expect(rig.fleet.sites.rename(ADMIN, 'Hall', 'Shop')).rejects.toThrow('There is already a site "Shop"');
      await rig.fleet.sites.rename(ADMIN, 'Hall', 'Hall');
      await rig.fleet.sites.rename(ADMIN, 'Hall', 'Lobby');
      await rig.restart();
      expect(rig.fleet.sites.list()).toMatchObject([{ name: 'Lobby', boxes: 2, ...week }, { name: 'Shop' }]);
    });
  });

  test('the webhook hears of each opening and closing in order, though it was down and the arcade restarted', async () => {
    const receiver = await new WebhookReceiver().start();
    const flags = { alertWebhook: receiver.url.replace('//', '//me:p%40ss@') };
    receiver.status = 503;
    await rig.restart(flags);
    await rig.connected('a', { name: '<!channel> @all', site: 'Hall' });
    rig.report('a', false);
    await rig.wait(3);
    rig.report('a', true);
    await rig.wait(1);
    await rig.restart(flags);
    receiver.status = 200;
    await rig.wait(1);
    await rig.wait(0);
    receiver.close();
    expect(receiver.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
    expect(receiver.calls).toMatchObject([
      {
        ...rig.events[0],
        open: true,
        text: '‹!channel› ＠all (Hall): It is offline. Check its power and its Wi-Fi or USB cable.',
      },
      { ...rig.events[1], open: false, name: '<!channel> @all' },
    ]);
  });

  test("a spare inherits a dead box's place and alerts, and its scores are handed on through the outbox", async () => {
    await rig.connected(
      'dead',
      { name: 'Lobby', game: 'pong', muted: true, settings: { sleepAfterS: 9 } },
      BUILDS.pong,
    );
    await rig.connected('host', { game: 'pong', opponent: 'dead' }, BUILDS.pong);
    await rig.connected('wrong');
    await rig.connected('spare', {}, BUILDS.snake);
    rig.report('dead', false);
    await rig.wait(3);
    const { nonce } = rig.fleet.boxes.get('spare');
    await expect(rig.fleet.replacing.replace(ADMIN, 'dead', 'wrong')).rejects.toThrow('Box "wrong" cannot play pong');
    await rig.fleet.replacing.replace(ADMIN, 'dead', 'spare');
    await rig.wait(1);

    expect(rig.fleet.registry.get('dead')).toBeUndefined();
    expect(rig.fleet.boxes.get('spare')).toMatchObject({
      name: 'Lobby',
      game: 'pong',
      muted: true,
      settings: { sleepAfterS: 9 },
      nonce,
    });
    expect(rig.fleet.boxes.get('host').opponent).toBe('spare');
    expect(await rig.fleet.alerts.list(ADMIN, { box: 'spare', open: false, limit: 9 })).toMatchObject([
      { kind: 'offline' },
    ]);
    const outbox = await rig.database.reader<OutboxTables>().selectFrom('outbox').select('entry').execute();
    expect(outbox.map(({ entry }) => JSON.parse(entry) as unknown)).toMatchObject([
      { type: 'replacement', from: 'dead', to: 'spare' },
    ]);
  });
}
