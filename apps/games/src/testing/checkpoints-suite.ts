import type { TimedInput } from '@arcade/engine';
import { type Database, migrate, type OutboxEntry, outboxSchema, type OutboxTables } from '@arcade/service';
import type { CabinetSnapshot } from '../cabinet/cabinet';
import { Batch, Checkpoints, type Save } from '../storage/checkpoints';
import { gamesSchema } from '../storage/schema';

const press = (at: number): TimedInput => ({ at, type: 'press', seat: 0, button: 'é "\\' });
const snapshotOf = (id: string, note = ''): CabinetSnapshot =>
  ({ places: [{ boot: note, held: [], bests: { z: 1, a: 2 } }], bout: { id } }) as unknown as CabinetSnapshot;
const initials: OutboxEntry = { type: 'initials', matchId: 'm', seat: 0, at: 1, player: 'ABC' };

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

  test('a checkpoint comes back as it was, with every input once, though a run was written twice', async () => {
    await write('a', { snapshot: snapshotOf('m1'), newInputs: { matchId: 'm1', start: 0, inputs: [press(1)] } });
    await write('a', { snapshot: snapshotOf('m1'), newInputs: { matchId: 'm1', start: 1, inputs: [press(2)] } });
    const snapshot = snapshotOf('m1', "'; 🎮 \\");
    await write('a', { snapshot, newInputs: { matchId: 'm1', start: 1, inputs: [press(2), press(3)] } });
    expect(JSON.stringify(await load('a'))).toBe(
      JSON.stringify([{ ...snapshot, host: 'a', game: 'pong', inputs: [1, 2, 3].map(press) }]),
    );
  });

  test('a result, its last checkpoint and the removal of its inputs commit together', async () => {
    await write('b', { snapshot: snapshotOf('m2'), newInputs: { matchId: 'm2', start: 0, inputs: [press(1)] } });
    const last = { snapshot: snapshotOf('m2', 'over'), spentMatchId: 'm2', entries: [initials] };
    await expect(write('b', { ...last, entries: [{ ...initials, at: null as never }] })).rejects.toThrow();
    await expect(write('b', last, () => Promise.reject(new Error('fenced')))).rejects.toThrow('fenced');
    expect(await load('b')).toMatchObject([{ ...snapshotOf('m2'), inputs: [press(1)] }]);

    await write('b', last);
    await write('b', last);
    expect(await load('b')).toMatchObject([{ ...last.snapshot, inputs: [] }]);
    const rows = await database.reader<OutboxTables>().selectFrom('outbox').select('entry').execute();
    expect(rows).toEqual([{ entry: JSON.stringify(initials) }]);
  });

  test('a save without a snapshot deletes the checkpoint', async () => {
    await write('c', { snapshot: snapshotOf('m3') });
    await write('c', {});
    expect(await load('c')).toEqual([]);
  });
}
