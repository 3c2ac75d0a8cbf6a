import type { AlertEvent, Parts } from '@arcade/protocol';
import { type Database, migrate, outboxSchema, type OutboxTables, registrySchema } from '@arcade/service';
import { BUILDS } from '@arcade/virtual';
import { sql } from 'kysely';
import { importRows } from '../sheets/import';
import { readSheet } from '../sheets/read';
import { fleetSchema } from '../tables';
import { assemble, type Assembly } from './assemble';
import { WebhookReceiver } from './webhook-receiver';

const MINUTE = 60_000;
const MONDAY_NOON = Date.parse('2026-01-05T12:00Z');

/** What fleet keeps, on a clock that jumps. */
export function describeStorage(open: () => Promise<Database>): void {
  let database: Database;
  let fleet: Assembly;
  let now: number;
  let events: AlertEvent[];

  async function restart(flags?: Record<string, string>): Promise<void> {
    fleet = await assemble(database, flags);
    fleet.bus.on('arcade/events/alert', (event) => events.push(event));
  }
  async function wait(minutes: number): Promise<void> {
    now += minutes * MINUTE;
    await fleet.upkeep.write();
    await fleet.guests.sweep(now);
    await fleet.watch.round(now);
    await fleet.webhook.deliver(now);
  }
  const report = (id: string, online: boolean): void => fleet.presence.report(id, { online, at: now }, now);
  async function connected(id: string, fields = {}, parts: Parts = BUILDS.simon): Promise<void> {
    await fleet.boxes.add({ id, ...fields });
    report(id, true);
    fleet.upkeep.declare(id, parts);
    await wait(0);
  }
  const told = (): string[] => events.map(({ box, kind, open }) => `${box} ${kind} ${open ? 'opens' : 'closes'}`);

  beforeAll(async () => {
    database = await open();
    await migrate(database, [registrySchema, outboxSchema, fleetSchema]);
    jest.spyOn(Date, 'now').mockImplementation(() => now);
  });
  afterAll(async () => {
    jest.restoreAllMocks();
    await database.close();
  });
  beforeEach(async () => {
    for (const table of ['boxes', 'outbox', 'alerts', 'sites', 'webhook_calls'])
      await sql`delete from ${sql.table(table)}`.execute(database.writer());
    [now, events] = [MONDAY_NOON, []];
    await restart();
  });

  test('2,000 hellos are one write, which gives each box its first game; the same hellos again are none', async () => {
    const ids = Array.from({ length: 2000 }, (_, index) => `b${index}`);
    await importRows(readSheet(Buffer.from(['id', ...ids].join('\n'))), fleet.boxes);
    const writes: number[] = [];
    fleet.registry.onChange((changed) => writes.push(changed.length));
    for (let round = 0; round < 2; round++) {
      for (const id of ids) fleet.upkeep.declare(id, structuredClone(id === 'b7' ? BUILDS.pong : BUILDS.senso));
      await fleet.upkeep.write();
    }
    expect(writes).toEqual([2000]);
    expect(['b6', 'b7'].map((id) => fleet.boxes.get(id).game)).toEqual(['senso', 'pong']);
  });

  test('a suspension lasts a minute, across a restart', async () => {
    await connected('a');
    fleet.upkeep.suspend('a');
    await wait(0);
    await restart();
    await wait(0.9);
    expect(fleet.boxes.get('a').suspendedUntil).toBe(MONDAY_NOON + MINUTE);
    await wait(0.1);
    expect(fleet.boxes.get('a').suspendedUntil).toBeNull();
  });

  test('an alert opens once, outlives a restart, and closes by itself', async () => {
    await connected('a');
    await fleet.boxes.add({ id: 'never-connected' });
    report('a', false);
    await wait(1.9);
    expect(told()).toEqual([]);
    await wait(0.2);
    await wait(60);
    await restart();
    await wait(60);
    expect(told()).toEqual(['a offline opens']);
    report('a', true);
    await wait(1);
    expect(told()).toEqual(['a offline opens', 'a offline closes']);
    expect(await fleet.alerts.list({ limit: 9 })).toMatchObject([
      { id: events[0]?.id, closedAt: '2026-01-05T14:03:06.000Z' },
    ]);
  });

  test('no alert opens just after a start', async () => {
    await connected('a', { game: 'snake' });
    await wait(1.9);
    expect(told()).toEqual([]);
    await wait(0.2);
    expect(events).toMatchObject([{ message: 'Box "a" cannot play snake: it has no OLED. It fits: simon.' }]);
  });

  test('a site that is switched off for the night raises no alert, and has time to come up in the morning', async () => {
    await fleet.sites.set('Hall', {
      hours: [{ days: ['mon', 'tue'], from: '09:00', to: '13:00' }],
      timeZone: 'Europe/Paris',
    });
    await restart();
    for (const id of ['up', 'dead']) await connected(id, { site: 'Hall' });
    for (const id of ['up', 'dead']) report(id, false);
    for (let hour = 0; hour < 20; hour++) await wait(60);
    await wait(1);
    expect(told()).toEqual([]);
    report('up', true);
    await wait(1);
    expect(told()).toEqual(['dead offline opens']);
  });

  test('the webhook hears of each opening and closing in order, though it was down and the arcade restarted', async () => {
    const receiver = await new WebhookReceiver().start();
    const flags = { alertWebhook: receiver.url.replace('//', '//me:p%40ss@') };
    receiver.status = 503;
    await restart(flags);
    await connected('a', { name: '<!channel> @all', site: 'Hall' });
    report('a', false);
    await wait(3);
    report('a', true);
    await wait(1);
    await restart(flags);
    receiver.status = 200;
    await wait(1);
    await wait(0);
    receiver.close();
    expect(receiver.authorization).toBe(`Basic ${btoa('me:p@ss')}`);
    expect(receiver.calls).toMatchObject([
      {
        ...events[0],
        open: true,
        text: '‹!channel› ＠all (Hall): It is offline. Check its power and its Wi-Fi or USB cable.',
      },
      { ...events[1], open: false, name: '<!channel> @all' },
    ]);
  });

  test("a spare inherits a dead box's place and alerts, and its scores are handed on through the outbox", async () => {
    await connected('dead', { name: 'Lobby', game: 'pong', muted: true, settings: { sleepAfterS: 9 } }, BUILDS.pong);
    await connected('host', { game: 'pong', opponent: 'dead' }, BUILDS.pong);
    await connected('wrong');
    await connected('spare', {}, BUILDS.snake);
    report('dead', false);
    await wait(3);
    const { nonce } = fleet.boxes.get('spare');
    await expect(fleet.replacing.replace('dead', 'wrong')).rejects.toThrow('Box "wrong" cannot play pong');
    await fleet.replacing.replace('dead', 'spare');
    await wait(1);

    expect(fleet.registry.get('dead')).toBeUndefined();
    expect(fleet.boxes.get('spare')).toMatchObject({
      name: 'Lobby',
      game: 'pong',
      muted: true,
      settings: { sleepAfterS: 9 },
      nonce,
    });
    expect(fleet.boxes.get('host').opponent).toBe('spare');
    expect(await fleet.alerts.list({ box: 'spare', open: false, limit: 9 })).toMatchObject([{ kind: 'offline' }]);
    const outbox = await database.reader<OutboxTables>().selectFrom('outbox').select('entry').execute();
    expect(outbox.map(({ entry }) => JSON.parse(entry) as unknown)).toMatchObject([
      { type: 'replacement', from: 'dead', to: 'spare' },
    ]);
  });

  test('a guest stays while it is connected, and expires once it has gone', async () => {
    const { id } = await fleet.guests.add({});
    report(id, true);
    for (let hour = 0; hour < 3; hour++) await wait(60);
    await restart();
    await wait(29);
    expect(fleet.guests.view(id).game).toBe('simon');
    await wait(1);
    expect(fleet.registry.get(id)).toBeUndefined();
    expect(told()).toEqual([]);
  });

  test('when all guests are taken, only one that has gone makes room', async () => {
    await restart({ maxGuests: '2' });
    const [here, gone] = [await fleet.guests.add({}), await fleet.guests.add({})];
    report(here.id, true);
    await expect(fleet.guests.add({})).rejects.toMatchObject({ statusCode: 429 });
    await wait(2);
    await fleet.guests.add({});
    expect([here, gone].map(({ id }) => Boolean(fleet.registry.get(id)))).toEqual([true, false]);
  });

  test('turning guests off refuses new ones and removes the old', async () => {
    await fleet.guests.add({});
    await restart({ guests: 'off' });
    await wait(0);
    await expect(fleet.guests.add({})).rejects.toMatchObject({ statusCode: 403 });
    expect(fleet.registry.all()).toEqual([]);
  });

  test('an invited guest keeps its seat through a short drop, and not a long one; the invite lasts a day', async () => {
    await connected('board', { game: 'seega' }, BUILDS.seega);
    const { invite } = fleet.guests.invite('board');
    const { id } = await fleet.guests.add({ invite });
    await wait(1);
    await expect(fleet.guests.add({ invite })).rejects.toMatchObject({ statusCode: 409 });
    await wait(1);
    expect(fleet.guests.view(id).host).toBeNull();
    expect(await fleet.guests.add({ invite })).toMatchObject({ host: 'board', game: 'seega' });
    await wait(24 * 60);
    await expect(fleet.guests.add({ invite })).rejects.toMatchObject({ statusCode: 410 });
  });
}
