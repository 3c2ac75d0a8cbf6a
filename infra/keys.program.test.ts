import { silentLog } from '@arcade/service';
import { openDatabase } from '@arcade/service/database/open';
import { startArcade } from '@arcade/testing';
import { sql } from 'kysely';
import { addKey } from './testing/access';
import { erasureTests } from './testing/erasure';
import { ownSiteTests } from './testing/own-sites';
import { roleTests } from './testing/roles';

let arcade;
beforeAll(async () => (arcade = await startArcade({ ARCADE_ALERT_AFTER_SECONDS: '1' })));
afterAll(() => arcade.stop());

async function refuseEntriesOf(name) {
  const database = await openDatabase({ data: arcade.env.ARCADE_DATA }, silentLog);
  await sql`
    create trigger refuse before insert on audit when new.key_name = ${sql.lit(name)}
    begin select raise(abort, 'refused'); end`.execute(database.writer());
  await database.close();
}

describe('roles', () => roleTests(() => arcade, refuseEntriesOf));
describe('a key for one site', () => ownSiteTests(() => arcade));
describe('erasure', () =>
  erasureTests(
    () => arcade,
    async () => arcade.allStored(),
  ));

test("a key's token is in no file and no log", async () => {
  const { token } = await addKey(arcade, { name: 'Hashed', role: 'viewer' });
  const stored = arcade.allStored();
  expect([stored.includes('Hashed'), (stored + arcade.process.output).includes(token.slice(4))]).toEqual([true, false]);
});

test.each([
  [{ name: 'admin  TOKEN', role: 'viewer' }, 409, 'There is already a key'],
  [{ name: 'Boss', role: 'boss' }, 400, 'role: must be one of viewer, moderator, host, owner'],
  [{ name: 'Boss', role: 'owner', sites: ['Lab'] }, 400, 'sites: cannot be given for an owner'],
  [{ name: 'Boss', role: 'host', sites: [] }, 400, 'sites: must name a site'],
  [{ name: 'Boss', role: 'host', expiresAt: '2020-01-01T00:00:00+01:00' }, 400, 'has passed'],
  [{ name: 'Boss', role: 'host', expiresAt: 'tomorrow' }, 400, 'expiresAt: must be a time such as'],
])('the key %j is refused with its cause', async (key, status, cause) => {
  expect(await arcade.request('POST', '/api/keys', key)).toMatchObject({
    status,
    body: { message: expect.stringContaining(cause) },
  });
});
