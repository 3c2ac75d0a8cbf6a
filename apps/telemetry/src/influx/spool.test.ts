import { appendFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '@arcade/testing';
import { Spool } from './spool';

const MB = 1024 * 1024;
const range = (from, to) => Array.from({ length: to - from }, (_, n) => from + n);
const points = (from, to) =>
  range(from, to).map((timestamp) => ({ measurement: 'presses', tags: { site: 'é'.repeat(50) }, timestamp }));

function open(folder = join(scratchFolder(), 'spool')) {
  const dropped = {};
  const spool = new Spool(folder, MB, (cause, count) => (dropped[cause] = (dropped[cause] ?? 0) + count));
  const drain = async () => {
    const times = [];
    while (await spool.deliverOldest(async (batch) => void times.push(...batch.map((point) => point.timestamp))));
    return times;
  };
  return { spool, folder, dropped, drain };
}

test('points come out once and in order, across a restart, and leave no file', async () => {
  const before = open();
  before.spool.add(points(0, 3000));
  const { spool, folder, drain, dropped } = open(before.folder);
  spool.add(points(3000, 3010));
  expect(await drain()).toEqual(range(0, 3010));
  expect([readdirSync(folder), spool.bytes, dropped]).toEqual([[], 0, {}]);
});

test('a failed delivery keeps its points, and those added during one are not taken for delivered', async () => {
  const { spool, drain } = open();
  spool.add(points(0, 2));
  await expect(spool.deliverOldest(() => Promise.reject(new Error('down')))).rejects.toThrow('down');
  await spool.deliverOldest(async (batch) => {
    expect(batch).toEqual(points(0, 2));
    spool.add(points(2, 4));
  });
  expect(await drain()).toEqual([2, 3]);
});

test('a line torn by a crash is counted, and costs no other', async () => {
  const before = open();
  before.spool.add(points(0, 2));
  appendFileSync(join(before.folder, readdirSync(before.folder)[0]), '{"measurement":"pre');
  const { spool, drain, dropped } = open(before.folder);
  spool.add(points(2, 4));
  expect([await drain(), dropped]).toEqual([range(0, 4), { disk: 1 }]);
});

test('when it is full the oldest points go, and each is counted', async () => {
  const before = open();
  before.spool.add(points(0, 2000));
  const { spool, folder, drain, dropped } = open(before.folder);
  for (let from = 2000; from < 20_000; from += 100) spool.add(points(from, from + 100));
  const onDisk = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
  expect(onDisk).toBe(spool.bytes);
  expect(onDisk).toBeLessThanOrEqual(MB);
  expect(onDisk).toBeGreaterThan(MB / 2);
  expect(await drain()).toEqual(range(dropped['spool-full'], 20_000));
});

test('points that are being delivered are never counted as dropped', async () => {
  const { spool, drain, dropped } = open();
  spool.add(points(0, 10));
  await spool.deliverOldest(async () => spool.add(points(10, 20_000)));
  expect(10 + dropped['spool-full'] + (await drain()).length).toBe(20_000);
});

test('what the disk loses or will not take is counted, and the spool goes on once it is mended', async () => {
  const { spool, folder, drain, dropped } = open();
  spool.add(points(0, 2));
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  expect(() => spool.add(points(2, 5))).toThrow();
  rmSync(folder);
  spool.add(points(5, 6));
  expect([await drain(), dropped]).toEqual([[5], { disk: 5 }]);
});
