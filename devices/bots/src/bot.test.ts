import { once } from 'node:events';
import { createServer } from 'node:net';
import { promisify } from 'node:util';
import { downTopic } from '@arcade/protocol';
import { until } from '@arcade/testing';
import { Aedes } from 'aedes';
import { Bot } from './bot';

test('a closing screen that a server shows again, having gone back to a checkpoint, is no second result', async () => {
  const broker = await Aedes.createBroker();
  const server = createServer(broker.handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const bot = new Bot({ url: `mqtt://127.0.0.1:${server.address().port}`, id: 'bot', token: '-', game: 'senso' });
  const publish = promisify(broker.publish.bind(broker));
  const send = (kind, message) => publish({ topic: downTopic('bot', kind), payload: JSON.stringify(message) });

  /** Shows the bot its turn, which it answers, and then Senso's closing screen. */
  async function playMatch(beforeTheEnd?) {
    const { inputs } = bot.tally;
    await send('buzzer', { steps: [] });
    await send('echo', { red: [1, 0, 1] });
    await send('status', { match: 'playing' });
    await until(() => bot.tally.inputs > inputs);
    await beforeTheEnd?.();
    await send('echo', {});
    await send('buzzer', { steps: [[131, 60_000]] });
    await send('status', { match: 'over' });
    await until(() => sightings.mock.calls.length > matches);
    matches++;
  }
  const sightings = jest.spyOn(bot, 'record');
  let matches = 0;

  try {
    await until(() => bot.box.status === 'online');
    await playMatch();
    expect(bot.results).toHaveLength(1);
    await playMatch(async () => {
      await send('rollcall', {});
      await until(() => bot.box.hellos === 2);
    });
    expect(bot.results).toHaveLength(1);
    await playMatch();
    expect(bot.results).toHaveLength(2);
  } finally {
    await bot.close();
    server.close();
    broker.close();
  }
});
