import { setTimeout as sleep } from 'node:timers/promises';
import { silentLog } from '@arcade/service';
import { until } from '@arcade/testing';
import { Journal } from './journal';

function journalOn(write) {
  const journal = new Journal({ write }, undefined, { send() {} }, silentLog);
  const saverOf = (host, snapshot) => {
    const saver = {
      lane: journal.nextLane(),
      commits: 0,
      prepareSave: () => ({ save: { host, game: 'g', snapshot, entries: [] }, committed: () => saver.commits++ }),
      cannotSave: () => (snapshot = undefined),
    };
    journal.saveSoon(saver);
    return saver;
  };
  return { journal, saverOf };
}

test('a flush fails while the database does, however slowly, and what was unsaved is saved afterwards', async () => {
  let isDown = true;
  // Long enough for the journal's own timer to queue a run behind this one.
  const { journal, saverOf } = journalOn(
    async () => isDown && sleep(300).then(() => Promise.reject(new Error('down'))),
  );
  const saver = saverOf('a', { places: [] });
  await expect(journal.flush()).rejects.toThrow('down');
  isDown = false;
  await journal.flush();
  expect(saver.commits).toBe(1);
  await journal.stop();
});

test('a game whose state is not JSON costs no other box its save', async () => {
  const batches = [];
  const { journal, saverOf } = journalOn(async (batch) => batches.push(batch));
  const savers = [
    saverOf('before', { places: [] }),
    saverOf('faulty', { places: [1n] }),
    saverOf('after', { places: [] }),
  ];
  await journal.flush();
  await journal.flush();
  expect(savers.map(({ commits }) => commits)).toEqual([1, 1, 1]);
  expect(batches.flatMap(({ deleted }) => deleted)).toEqual([{ host: 'faulty', game: 'g' }]);
  await journal.stop();
});

test('what is discarded during a write that then fails is never saved', async () => {
  const writes = [];
  const { journal, saverOf } = journalOn(() =>
    writes.length > 0 ? Promise.resolve() : new Promise((_, fail) => writes.push(fail)),
  );
  const saver = saverOf('a', { places: [] });
  journal.saveNow(saver);
  await until(() => writes.length > 0);
  const discarding = journal.discard();
  writes[0](new Error('passed to others'));
  await discarding;
  await journal.flush();
  expect(saver.commits).toBe(0);
  await journal.stop();
});
