import { join } from 'node:path';
import { WebhookReceiver } from '@arcade/fleet/testing/webhook-receiver';
import { describeWith, eventually, scratchFolder, SmallDisk, startArcade, UNSHARE, until } from '@arcade/testing';
import { BUILDS } from '@arcade/virtual';
import mqtt from 'mqtt';

const REFUSAL = 'The disk that holds arcade.db is full, so nothing can be saved. Free some room on it.';
const FULL = `${REFUSAL} Do not restart the arcade: the scores that wait are only in its memory.`;

function story(title, tell) {
  test.concurrent(title, async () => {
    const [disk, receiver] = await Promise.all([SmallDisk.mount(20), new WebhookReceiver().start()]);
    const env = { ARCADE_DATA: disk.folder, ARCADE_ALERT_WEBHOOK: receiver.url };
    const arcade = await startArcade(env, [], disk.launcher);
    try {
      await tell({ arcade, disk, receiver });
    } finally {
      await arcade.stop();
      await disk.unmount();
      receiver.close();
    }
  });
}

const reads = (box, ...lines) => eventually(() => expect(box.panel.lcd).toEqual(lines));
const told = (receiver) => receiver.calls.map(({ kind, open }) => `${kind} ${open ? 'opens' : 'closes'}`);

describeWith([UNSHARE], 'on a disk that runs out of room', () => {
  story('everyone is warned and then told, and with room again the waiting score is saved', async (scene) => {
    const { arcade, disk, receiver } = scene;
    const box = await arcade.addBox({ id: 'hall', game: 'simon' }, BUILDS.simon);
    const shows = [];
    box.onChange((kind, payload) => kind === 'led' && shows.push(...(JSON.parse(payload).steps ?? [])));

    disk.fill({ leaving: 1_900_000 });
    await until(() => receiver.calls.length > 0);
    expect(await arcade.request('GET', '/health')).toMatchObject({
      status: 200,
      body: { message: expect.stringContaining('nearly full') },
    });

    box.tap('blue');
    await reads(box, 'Level 1', 'Your turn');
    const first = shows[0][0] === 1 ? 'yellow' : 'blue';
    disk.fill();
    box.tap(first);
    await reads(box, 'Level 2', 'Your turn');
    box.tap(first === 'blue' ? 'yellow' : 'blue');
    await reads(box, 'Cannot save yet', 'Tell the staff');
    expect(await arcade.request('GET', '/health')).toMatchObject({
      status: 503,
      body: { checks: { storage: 'down' }, message: FULL },
    });
    expect(await arcade.request('POST', '/api/guests', {})).toMatchObject({ status: 503, body: { message: REFUSAL } });
    expect(await arcade.get('/api/alerts?open=true')).toMatchObject([{ kind: 'storage-failed', message: FULL }]);
    await eventually(() => expect(receiver.calls.at(-1)).toMatchObject({ open: true, text: `The server: ${FULL}` }));
    expect((await arcade.get('/api/leaderboards/simon')).entries).toEqual([]);

    disk.makeRoom();
    await reads(box, 'Level 2', 'Wrong');
    await eventually(async () =>
      expect((await arcade.get('/api/leaderboards/simon')).entries).toMatchObject([{ score: 1 }]),
    );
    await eventually(() => arcade.get('/health'));
    await eventually(() =>
      expect(told(receiver)).toEqual([
        'disk-low opens',
        'disk-low closes',
        'storage-failed opens',
        'storage-failed closes',
      ]),
    );
    await eventually(async () => {
      await arcade.restart('SIGTERM');
      expect(await arcade.get('/api/alerts?open=false')).toMatchObject([
        { kind: 'storage-failed' },
        { kind: 'disk-low' },
      ]);
    });
  });

  story('a backup works while it is full, running or not, and once it is read-only', async ({ arcade, disk }) => {
    const backUp = async () => {
      const { code, output } = await arcade.run('backup', join(scratchFolder(), 'fleet.backup'));
      expect({ code, output }).toEqual({ code: 0, output: expect.stringContaining('Backed up 1 box') });
    };
    await arcade.register({ id: 'kept' });
    disk.fill();
    await backUp();
    await arcade.process.stop('SIGKILL');
    await backUp();

    disk.makeRoom();
    await (await arcade.restart()).process.stop();
    disk.fill();
    await backUp();
    await expect(arcade.restart()).rejects.toThrow(/arcade\.db.*(is full|has room)/);
    disk.makeReadOnly();
    await backUp();
  });
});

test('a log that cannot be written does not stop the arcade', async () => {
  const arcade = await startArcade();
  arcade.process.child.stdout.destroy();
  for (const username of ['one', 'two'])
    await expect(mqtt.connectAsync(arcade.mqttUrl, { username }, false)).rejects.toThrow(/not authorized/i);
  expect(await arcade.request('GET', '/health')).toMatchObject({ status: 200 });
  await arcade.stop();
});
