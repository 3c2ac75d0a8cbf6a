import { join } from 'node:path';
import { readSecrets } from '@arcade/service/secrets';
import { scratchFolder, startArcade } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';

const tokenIn = (text) => /#token=(\S+)/.exec(text)[1];
const statusWith = async (arcade, token) => (await arcade.request('GET', '/api/me', undefined, token)).status;

test.concurrent(
  'a renewed admin token never works again, with or without the flag, and boxes go on',
  async () => {
    const arcade = await startArcade();
    try {
      const box = await arcade.addBox({ id: 'desk-1' }, BUILDS.simon);
      const overridden = readSecrets(arcade.env.ARCADE_DATA).adminToken;
      const renewed = tokenIn((await arcade.run('keys', 'renew-admin')).stdout);
      const statuses = () => Promise.all([arcade.token, overridden, renewed].map((token) => statusWith(arcade, token)));
      expect(await statuses()).toEqual([401, 401, 200]);
      expect((await arcade.request('GET', '/api/audit?limit=1', undefined, renewed)).body.entries).toMatchObject([
        { action: 'key.renew-admin' },
      ]);

      await arcade.restart();
      expect(arcade.process.output).toContain('The admin token has been renewed');
      expect(await statuses()).toEqual([401, 401, 200]);
      arcade.env.ARCADE_ADMIN_TOKEN = '';
      await arcade.restart();
      expect([tokenIn(arcade.process.output), await statuses()]).toEqual([renewed, [401, 401, 200]]);
      expect((await arcade.request('GET', '/api/scores/own?box=desk-1', undefined, box.token)).status).toBe(200);

      arcade.env.ARCADE_ADMIN_TOKEN = 'chosen-by-hand';
      await arcade.restart();
      expect([await statusWith(arcade, 'chosen-by-hand'), await statuses()]).toEqual([200, [401, 401, 401]]);
    } finally {
      await arcade.stop();
    }
  },
  90_000,
);

test.concurrent(
  'a backup keeps the keys and the audit log; if its admin token has ended, the next start makes one',
  async () => {
    const arcade = await startArcade();
    const [file, data] = [join(scratchFolder(), 'a.backup'), scratchFolder()];
    const key = await arcade.call('POST', '/api/keys', { name: 'Kept', role: 'owner' });
    await arcade.call('POST', '/api/admin-token');
    await arcade.run('backup', file);
    await arcade.run('restore', file, '--data', data);
    await arcade.stop();

    const restored = await startArcade({ ARCADE_DATA: data, ARCADE_ADMIN_TOKEN: '' });
    try {
      const tokens = [arcade.token, tokenIn(restored.process.output), key.token];
      expect(await Promise.all(tokens.map((token) => statusWith(restored, token)))).toEqual([401, 200, 200]);
      expect((await restored.request('GET', '/api/audit', undefined, key.token)).body.entries).toHaveLength(2);
    } finally {
      await restored.stop();
    }
  },
  90_000,
);
