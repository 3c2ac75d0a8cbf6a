import type { TimedInput } from '@arcade/engine';
import { type Database, migrate, outboxSchema, type OutboxTables } from '@arcade/service';
import type { BoutResult } from '../cabinet/bout';
import type { CabinetSnapshot } from '../cabinet/cabinet';
import { Batch, Checkpoints, type Save } from '../storage/checkpoints';
import { gamesSchema, type GamesTables } from '../storage/schema';

const press = (at: number): TimedInput => ({ at, type: 'press', seat: 0, button: 'é "\\' });
const snapshotOf = (id: string, note = ''): CabinetSnapshot =>
  ({ places: [{ boot: note, held: [], bests: { z: 1, a: 2 } }], bout: { id } }) as unknown as CabinetSnapshot;

export function checkpointsSuite(open: () => Promise<Database>): void {
  let database: Database;
  let checkpoints: Checkpoints;
  beforeAll(async () => {
    database = await open();
    checkpoints = new Checkpoints(database);
    await migrate(database, [outboxSchema, gamesSchema]);
  });
  afterAll(() => database.close());

  const write = (host: string, save: Partial<Save>, guard = () => Promise.resolve()): Promise<void> =>
    checkpoints.write(new Batch().add({ host, game: 'pong', entries: [], ...save }), guard);
  const load = (host: string): Promise<unknown[]> => checkpoints.load((id) => id === host);

  test('a checkpoint comes back as it was', async () => {
    const snapshot = snapshotOf('m1', "'; 🎮 \\");
    await write('a', { snapshot: snapshotOf('m1') });
    await write('a', { snapshot });
    expect(JSON.stringify(await load('a'))).toBe(JSON.stringify([{ ...snapshot, host: 'a', game: 'pong' }]));
  });

  test('a result gets each stored input once, and commits with its last checkpoint or not at all', async () => {
    const snapshot = snapshotOf('m2');
    const run = (start: number, ...times: number[]): Promise<void> =>
      write('b', { snapshot, newInputs: { matchId: 'm2', start, inputs: times.map(press) } });
    await run(0, 1);
    await run(1, 2);
    await run(1, 2, 3);
    // The match ended while that last run was being written, so it does not count on the third input being stored.
    const result = {
      type: 'result',
      matchId: 'm2',
      at: 1,
      storedInputs: 2,
      recording: { inputs: [3, 4].map(press) },
    } as BoutResult;
    const last = { snapshot: snapshotOf('m2', 'over'), spentMatchId: 'm2', entries: [result] };
    await expect(write('b', { ...last, game: null as never })).rejects.toThrow();
    await expect(write('b', last, () => Promise.reject(new Error('fenced')))).rejects.toThrow('fenced');
    const outbox = database.reader<OutboxTables>().selectFrom('outbox').select('entry');
    expect([await load('b'), await outbox.execute()]).toMatchObject([[snapshot], []]);

    await write('b', last);
    await write('b', last);
    const entries = (await outbox.execute()).map(({ entry }) => JSON.parse(entry) as unknown);
    expect(entries).toEqual([{ type: 'result', matchId: 'm2', at: 1, recording: { inputs: [1, 2, 3, 4].map(press) } }]);
    expect(await load('b')).toMatchObject([last.snapshot]);
    expect(await database.reader<GamesTables>().selectFrom('checkpoint_inputs').selectAll().execute()).toEqual([]);
  });

  test('a batch of any size is stored whole, and nothing with it', async () => {
    const hosts = Array.from({ length: 1061 }, (_, n) => `many-${n}`);
    const batch = new Batch();
    for (const host of hosts) {
      const newInputs = { matchId: host, start: 0, inputs: [press(1)] };
      batch.add({ host, game: 'snake', snapshot: snapshotOf(host), newInputs, entries: [] });
    }
    await checkpoints.write(batch, () => Promise.resolve());
    const loaded = await checkpoints.load((_, game) => game !== 'pong');
    const runs = await database.reader<GamesTables>().selectFrom('checkpoint_inputs').selectAll().execute();
    expect(loaded.map(({ bout }) => bout?.id).sort()).toEqual(hosts.toSorted());
    expect(runs.map(({ match_id }) => match_id).sort()).toEqual(hosts.toSorted());
  });

  test('a save without a snapshot deletes the checkpoint', async () => {
    await write('c', { snapshot: snapshotOf('m3') });
    await write('c', {});
    expect(await load('c')).toEqual([]);
  });
}
