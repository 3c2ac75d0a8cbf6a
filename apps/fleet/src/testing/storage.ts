import type { AlertEvent, Parts } from '@arcade/protocol';
import type { NewGuest } from '@arcade/protocol/http/boxes';
import { type Database, migrate, outboxSchema, type OutboxTables, registrySchema } from '@arcade/service';
import { BUILDS } from '@arcade/virtual';
import { sql } from 'kysely';
import { importRows } from '../sheets/import';
import { readSheet } from '../sheets/read';
import { fleetSchema, type FleetTables } from '../tables';
import { assemble, type Assembly, SECRETS } from './assemble';
import { WebhookReceiver } from './webhook-receiver';

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const YEAR = 365 * DAY;
const STEPS = [
  ['an hour back', -HOUR],
  ['years ahead', 12 * YEAR],
] as const;
const MONDAY_NOON = Date.parse('2026-01-05T12:00Z');

/** What fleet keeps, on clocks that jump. */
export function describeStorage(open: () => Promise<Database>): void {
  let database: Database;
  let fleet: Assembly;
  /** By the monotonic clock. */
  let now: number;
  let wallOffset: number;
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
  const report = (id: string, online: boolean): void => fleet.presence.report(id, { online }, now);
  async function connected(id: string, fields = {}, parts: Parts = BUILDS.simon): Promise<void> {
    await fleet.boxes.add({ id, ...fields });
    report(id, true);
    fleet.upkeep.declare(id, parts);
    await wait(0);
  }
  async function dropOut(id: string, meanwhile?: () => void): Promise<void> {
    report(id, false);
    await wait(3);
    meanwhile?.();
    report(id, true);
    await wait(1);
  }
  async function visitor(address?: string, wishes: NewGuest = {}): Promise<string> {
    const { id } = await fleet.guests.add(wishes, address);
    report(id, true);
    return id;
  }
  const stayed = (...ids: string[]): boolean[] => ids.map((id) => fleet.registry.get(id) !== undefined);
  const inMinutes = (minutes: number): string => new Date(Date.now() + minutes * MINUTE).toISOString();
  const told = (): string[] => events.map(({ box, kind, open }) => `${box} ${kind} ${open ? 'opens' : 'closes'}`);

  beforeAll(async () => {
    database = await open();
    await migrate(database, [registrySchema, outboxSchema, fleetSchema]);
    jest.spyOn(Date, 'now').mockImplementation(() => now + wallOffset);
    jest.spyOn(performance, 'now').mockImplementation(() => now);
  });
  afterAll(async () => {
    jest.restoreAllMocks();
    await database.close();
  });
  beforeEach(async () => {
    for (const table of ['boxes', 'outbox', 'alerts', 'sites', 'webhook_calls'])
      await sql`delete from ${sql.table(table)}`.execute(database.writer());
    [now, wallOffset, events] = [0, MONDAY_NOON, []];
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

  test.each(STEPS)('a suspension lasts a minute, and shows its true end, with the clock set %s', async (_, step) => {
    await connected('a');
    fleet.upkeep.suspend('a');
    await wait(0);
    wallOffset += step;
    await wait(0.9);
    expect(fleet.boxes.get('a').suspendedUntil).toBe(MONDAY_NOON + step + MINUTE);
    await wait(0.1);
    expect(fleet.boxes.get('a').suspendedUntil).toBeNull();
  });

  test('a suspension lasts a minute at most after a start with the clock behind', async () => {
    await connected('a');
    fleet.upkeep.suspend('a');
    await wait(0);
    wallOffset -= YEAR;
    await restart();
    await wait(1);
    expect(fleet.boxes.get('a').suspendedUntil).toBeNull();
  });

  test.each(STEPS)('a box is missed after two minutes, with the clock set %s', async (_, step) => {
    await connected('a');
    await wait(10);
    report('a', false);
    wallOffset += step;
    await wait(1.9);
    expect(told()).toEqual([]);
    await wait(0.2);
    expect(events).toMatchObject([{ kind: 'offline', at: inMinutes(0) }]);
  });

  test('an alert never closes before it opened', async () => {
    await connected('a');
    await dropOut('a', () => (wallOffset -= HOUR));
    const [alert] = await fleet.alerts.list({ limit: 9 });
    expect(alert?.closedAt).toBe(alert?.openedAt);
  });

  test('a start with the clock years ahead keeps the history of alerts', async () => {
    await connected('a');
    await dropOut('a');
    wallOffset += 12 * YEAR;
    await restart();
    await dropOut('a');
    expect(await fleet.alerts.list({ limit: 9 })).toHaveLength(2);
  });

  test('closed alerts are kept for today and the last 400 days that had any', async () => {
    const history = Array.from({ length: 403 }, (_, index) => {
      const at = MONDAY_NOON - (403 - index) * 2 * DAY;
      const alert = { box: 'a', site: null, kind: 'offline', subject: '', message: '' } as const;
      return { ...alert, id: `old-${index}`, opened_at: at, closed_at: index === 0 ? null : at + MINUTE };
    });
    await database.writer<FleetTables>().insertInto('alerts').values(history).execute();
    await connected('b');
    await dropOut('b');
    const kept = await fleet.alerts.list({ box: 'a', limit: 500 });
    expect(kept.slice(-3).map(({ id }) => id)).toEqual(['old-4', 'old-3', 'old-0']);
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

  test.each(STEPS)('a guest that has gone is kept for half an hour, with the clock set %s', async (_, step) => {
    const id = await visitor();
    report(id, false);
    wallOffset += step;
    await wait(29);
    expect(fleet.guests.view(id).expiresAt).toBe(inMinutes(1));
    await wait(1);
    expect(stayed(id)).toEqual([false]);
  });

  test('when all are taken, a guest that has gone makes way first, then the one that has been idle longest', async () => {
    await restart({ maxGuests: '4' });
    const [playing, recent, idle, gone] = [await visitor(), await visitor(), await visitor(), await visitor()];
    fleet.presence.listed({ box: playing, isPlaying: true }, now);
    report(gone, false);
    await wait(1);
    await expect(visitor()).rejects.toThrow('All 4 boxes for visitors are in use');
    fleet.presence.acted({ box: recent, presses: [['blue', 1]] }, now);
    fleet.presence.listed({ box: recent }, now);
    await wait(6);

    await visitor();
    expect(stayed(playing, recent, idle, gone)).toEqual([true, true, true, false]);
    await visitor();
    expect(stayed(playing, recent, idle)).toEqual([true, true, false]);
    await visitor();
    await expect(visitor()).rejects.toMatchObject({ statusCode: 429 });
    expect(stayed(playing, recent)).toEqual([true, false]);
  });

  test('a host does not make way for the visitor whom it has invited', async () => {
    await restart({ maxGuests: '2' });
    const host = await visitor('home', { game: 'pong' });
    const { invite } = fleet.guests.invite(host);
    await wait(1);
    const other = await visitor();
    await wait(10);
    await visitor('home', { invite });
    expect(stayed(host, other)).toEqual([true, false]);
  });

  test('of requests that come at once from one address, only its share get a box', async () => {
    await restart({ maxGuests: '6', guestsPerAddress: '4' });
    const answers = await Promise.allSettled(Array.from({ length: 6 }, () => visitor('school')));
    expect(answers.filter(({ status }) => status === 'fulfilled')).toHaveLength(4);
  });

  test.each(STEPS)('an invite lasts a day, with the clock set %s', async (_, step) => {
    await connected('board', { game: 'seega' }, BUILDS.seega);
    const { invite, expiresAt } = fleet.guests.invite('board');
    expect(expiresAt).toBe(inMinutes(24 * 60));
    wallOffset += step;
    await wait(24 * 60 - 2);
    expect(await fleet.guests.add({ invite })).toMatchObject({ host: 'board' });
    await wait(2);
    await expect(fleet.guests.add({ invite })).rejects.toMatchObject({ statusCode: 410 });
  });

  test('an invite outlives a restart, and so does one in the form that 0.1.0 made', async () => {
    await connected('board', { game: 'seega' }, BUILDS.seega);
    const expiry = ((MONDAY_NOON + DAY) / 1000).toString(36);
    const signature = SECRETS.sign('invite', 'board', fleet.boxes.get('board').nonce, expiry).slice(0, 16);
    const invites = [fleet.guests.invite('board').invite, `board_${expiry}_${signature}`];
    wallOffset += 23 * HOUR;
    await restart();
    for (const invite of invites) {
      expect(await fleet.guests.add({ invite })).toMatchObject({ host: 'board' });
      await wait(30);
    }
    for (const invite of invites) await expect(fleet.guests.add({ invite })).rejects.toMatchObject({ statusCode: 410 });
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
