import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { silentLog } from '@arcade/service';
import { openDatabase } from '@arcade/service/database/open';
import { startArcade, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import { sql } from 'kysely';
import { WebhookReceiver } from '../testing/webhook-receiver';

const NAME = 'Quillon';
const filesWithName = ({ env: { ARCADE_DATA: folder } }) =>
  readdirSync(folder).filter((file) => /quillon/i.test(readFileSync(join(folder, file), 'latin1')));

/** An arcade in which the name has been written and overwritten many times, and is that of a match in play. */
function story(title, tell) {
  test(title, async () => {
    const arcade = await startArcade();
    try {
      for (let n = 0; n < 40; n++) await arcade.register({ id: `desk-${n}`, player: NAME });
      const box = await arcade.addBox({ id: 'playing', game: 'simon', player: NAME }, BUILDS.simon);
      await until(() => box.panel.lcd[0] === 'Simon');
      box.tap('blue');
      await until(() => box.panel.lcd[1] === 'Your turn');
      await arcade.restart('SIGTERM');
      expect(filesWithName(arcade)).toEqual(['arcade.db']);
      await tell(arcade, () => arcade.call('DELETE', `/api/players/${NAME}`));
    } finally {
      await arcade.stop();
    }
  });
}

story('an erasure is finished after kill -9', async (arcade, erase) => {
  await erase();
  await arcade.restart();
  await until(() => filesWithName(arcade).length === 0, 60_000);
  await arcade.call('DELETE', '/api/boxes/playing');
  const { entries } = await until(async () => {
    const board = await arcade.get('/api/leaderboards/simon');
    return board.total > 0 && board;
  });
  expect(entries).toMatchObject([{ player: null }]);
});

story('an erasure is finished by a stop that follows at once', async (arcade, erase) => {
  await erase();
  await arcade.process.stop('SIGTERM');
  expect(filesWithName(arcade)).toEqual([]);
});

story('an erasure waits for a reader such as a backup, and says so', async (arcade, erase) => {
  const database = await openDatabase({ data: arcade.env.ARCADE_DATA }, silentLog, { onlyToRead: true });
  await database
    .reader()
    .transaction()
    .execute(async (db) => {
      await sql`select count(*) from boxes`.execute(db);
      await erase();
      await until(() => arcade.process.output.includes('perhaps a backup'));
      await arcade.register({ id: 'meanwhile' });
    });
  await database.close();
  await until(() => filesWithName(arcade).length === 0, 60_000);
  expect((await arcade.get('/health')).status).toBe('ok');
});

test("a box's name leaves the calls that wait for the webhook, and the closing of its alert", async () => {
  const webhook = await new WebhookReceiver().start();
  webhook.status = 503;
  const arcade = await startArcade({ ARCADE_ALERT_WEBHOOK: webhook.url, ARCADE_ALERT_AFTER_SECONDS: '1' });
  try {
    await arcade.addBox({ id: 'desk-1', name: `${NAME}’s desk`, game: 'snake' }, BUILDS.simon);
    await until(async () => (await arcade.get('/api/alerts/webhook')).waiting > 0);
    await arcade.call('DELETE', `/api/players/${NAME}`);
    await arcade.call('DELETE', '/api/boxes/desk-1');
    await until(async () => (await arcade.get('/api/alerts/webhook')).waiting === 2);
    await until(() => filesWithName(arcade).length === 0, 60_000);
    expect(await arcade.get('/api/alerts')).toMatchObject([
      { box: 'desk-1', problem: { values: { box: '(erased)' } } },
    ]);
  } finally {
    await Promise.all([arcade.stop(), webhook.close()]);
  }
});
