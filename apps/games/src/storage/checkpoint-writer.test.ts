import { setTimeout as sleep } from 'node:timers/promises';
import { silentLog } from '@arcade/service';
import { until } from '@arcade/testing';
import { CheckpointWriter } from './checkpoint-writer';

const writerOn = (write) => new CheckpointWriter({ write }, undefined, { send() {} }, silentLog);

/** Each of its saves has a new checkpoint and a new run of inputs. */
function saverOf(seating) {
  let saves = 0;
  return {
    takeSave: () => ({
      seating,
      game: 'g',
      checkpoint: `${++saves}`,
      inputs: { matchId: 'm', start: saves, json: '' },
    }),
  };
}

test('a flush fails while the database does, however slowly, and all that was unsaved is saved afterwards', async () => {
  let isDown = true;
  const written = [];
  // Long enough for the writer's own timer to queue a run behind this one.
  const writer = writerOn(async (batch) =>
    isDown ? sleep(300).then(() => Promise.reject(new Error('down'))) : written.push(batch),
  );
  const saver = saverOf('a');
  writer.saveSoon(saver);
  await expect(writer.flush()).rejects.toThrow('down');
  const stored = writer.post(saver, 'result');
  isDown = false;
  await stored;
  expect(written).toMatchObject([{ entries: ['result'], inputs: [1, 2].map((start) => ['m', start, '']) }]);
  expect([...written[0].checkpoints.values()]).toMatchObject([{ checkpoint: '2' }]);
  await writer.stop();
});

test('a result that comes while a large batch is being gathered is never written after its checkpoint', async () => {
  const written = [];
  const writer = writerOn(async (batch) => written.push(batch));
  const savers = Array.from({ length: 60 }, (_, n) => saverOf(`s${n}`));
  for (const saver of savers) writer.saveNow(saver);
  await new Promise(setImmediate);
  await writer.post(savers[59], 'result');
  expect(written.filter(({ checkpoints }) => checkpoints.has('s59 g'))).toMatchObject([{ entries: ['result'] }]);
  await writer.stop();
});

test('what is discarded during a write that then fails is never saved', async () => {
  const writes = [];
  const writer = writerOn(() => new Promise((_, fail) => writes.push(fail)));
  writer.saveNow(saverOf('a'));
  await until(() => writes.length > 0);
  const discarding = writer.discard();
  writes[0](new Error('passed to others'));
  await discarding;
  await writer.flush();
  expect(writes).toHaveLength(1);
  await writer.stop();
});
