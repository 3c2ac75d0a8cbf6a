import type { NewGuest } from '@arcade/protocol/http/boxes';
import { BUILDS } from '@arcade/virtual';
import { SECRETS } from './assemble';
import { CLOCK_STEPS, DAY, HOUR, MONDAY_NOON, type Rig } from './rig';

export function describeGuests(rig: Rig): void {
  async function visitor(address?: string, wishes: NewGuest = {}): Promise<string> {
    const { id } = await rig.fleet.guests.add(wishes, address);
    rig.report(id, true);
    return id;
  }
  const stayed = (...ids: string[]): boolean[] => ids.map((id) => rig.fleet.registry.get(id) !== undefined);

  test('a guest stays while it is connected, and expires once it has gone', async () => {
    const { id } = await rig.fleet.guests.add({});
    rig.report(id, true);
    for (let hour = 0; hour < 3; hour++) await rig.wait(60);
    await rig.restart();
    await rig.wait(29);
    expect(rig.fleet.guests.view(id).game).toBe('simon');
    await rig.wait(1);
    expect(rig.fleet.registry.get(id)).toBeUndefined();
    expect(rig.told()).toEqual([]);
  });

  test.each(CLOCK_STEPS)('a guest that has gone is kept for half an hour, with the clock set %s', async (_, step) => {
    const id = await visitor();
    rig.report(id, false);
    rig.wallOffset += step;
    await rig.wait(29);
    expect(rig.fleet.guests.view(id).expiresAt).toBe(rig.inMinutes(1));
    await rig.wait(1);
    expect(stayed(id)).toEqual([false]);
  });

  test('when all are taken, a guest that has gone makes way first, then the one that has been idle longest', async () => {
    await rig.restart({ maxGuests: '4' });
    const [playing, recent, idle, gone] = [await visitor(), await visitor(), await visitor(), await visitor()];
    rig.fleet.presence.listed({ box: playing, isPlaying: true }, rig.now);
    rig.report(gone, false);
    await rig.wait(1);
    await expect(visitor()).rejects.toThrow('All 4 boxes for visitors are in use');
    rig.fleet.presence.acted({ box: recent, presses: [['blue', 1]] }, rig.now);
    rig.fleet.presence.listed({ box: recent }, rig.now);
    await rig.wait(6);

    await visitor();
    expect(stayed(playing, recent, idle, gone)).toEqual([true, true, true, false]);
    await visitor();
    expect(stayed(playing, recent, idle)).toEqual([true, true, false]);
    await visitor();
    await expect(visitor()).rejects.toMatchObject({ statusCode: 429 });
    expect(stayed(playing, recent)).toEqual([true, false]);
  });

  test('a host does not make way for the visitor whom it has invited', async () => {
    await rig.restart({ maxGuests: '2' });
    const host = await visitor('home', { game: 'pong' });
    const { invite } = rig.fleet.guests.invite(host);
    await rig.wait(1);
    const other = await visitor();
    await rig.wait(10);
    await visitor('home', { invite });
    expect(stayed(host, other)).toEqual([true, false]);
  });

  test('of requests that come at once from one address, only its share get a box', async () => {
    await rig.restart({ maxGuests: '6', guestsPerAddress: '4' });
    const answers = await Promise.allSettled(Array.from({ length: 6 }, () => visitor('school')));
    expect(answers.filter(({ status }) => status === 'fulfilled')).toHaveLength(4);
  });

  test.each(CLOCK_STEPS)('an invite lasts a day, with the clock set %s', async (_, step) => {
    await rig.connected('board', { game: 'seega' }, BUILDS.seega);
    const { invite, expiresAt } = rig.fleet.guests.invite('board');
    expect(expiresAt).toBe(rig.inMinutes(24 * 60));
    rig.wallOffset += step;
    await rig.wait(24 * 60 - 2);
    expect(await rig.fleet.guests.add({ invite })).toMatchObject({ host: 'board' });
    await rig.wait(2);
    await expect(rig.fleet.guests.add({ invite })).rejects.toMatchObject({ statusCode: 410 });
  });

  test('an invite outlives a restart, and so does one in the form that 0.1.0 made', async () => {
    await rig.connected('board', { game: 'seega' }, BUILDS.seega);
    const expiry = ((MONDAY_NOON + DAY) / 1000).toString(36);
    const signature = SECRETS.sign('invite', 'board', rig.fleet.boxes.get('board').nonce, expiry).slice(0, 16);
    const invites = [rig.fleet.guests.invite('board').invite, `board_${expiry}_${signature}`];
    rig.wallOffset += 23 * HOUR;
    await rig.restart();
    for (const invite of invites) {
      expect(await rig.fleet.guests.add({ invite })).toMatchObject({ host: 'board' });
      await rig.wait(30);
    }
    for (const invite of invites)
      await expect(rig.fleet.guests.add({ invite })).rejects.toMatchObject({ statusCode: 410 });
  });

  test('turning guests off refuses new ones and removes the old', async () => {
    await rig.fleet.guests.add({});
    await rig.restart({ guests: 'off' });
    await rig.wait(0);
    await expect(rig.fleet.guests.add({})).rejects.toMatchObject({ statusCode: 403 });
    expect(rig.fleet.registry.all()).toEqual([]);
  });

  test('an invited guest keeps its seat through a short drop, and not a long one; the invite lasts a day', async () => {
    await rig.connected('board', { game: 'seega' }, BUILDS.seega);
    const { invite } = rig.fleet.guests.invite('board');
    const { id } = await rig.fleet.guests.add({ invite });
    await rig.wait(1);
    await expect(rig.fleet.guests.add({ invite })).rejects.toMatchObject({ statusCode: 409 });
    await rig.wait(1);
    expect(rig.fleet.guests.view(id).host).toBeNull();
    expect(await rig.fleet.guests.add({ invite })).toMatchObject({ host: 'board', game: 'seega' });
    await rig.wait(24 * 60);
    await expect(rig.fleet.guests.add({ invite })).rejects.toMatchObject({ statusCode: 410 });
  });
}
