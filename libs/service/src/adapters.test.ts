import { join } from 'node:path';
import { scratchFolder } from '@arcade/testing';
import { sql } from 'kysely';
import { LocalBus } from './bus/local-bus';
import { openSqlite } from './database/sqlite';
import { silentLog } from './log';
import { busSuite } from './testing/bus-suite';
import { storageSuite } from './testing/storage-suite';

describe('the local bus', () => busSuite(async () => Array(2).fill(new LocalBus(silentLog))));

describe('SQLite', () => {
  const file = join(scratchFolder(), 'arcade.db');
  storageSuite(() => openSqlite(file));

  test('survives values that libsql would abort on', async () => {
    const database = await openSqlite(file);
    expect((await sql`select ${true} as yes`.execute(database.reader())).rows).toEqual([{ yes: 1 }]);
    await expect(sql`select ${{}}`.execute(database.reader())).rejects.toThrow(/cannot store this object/);
    await database.close();
  });
});
