import { connect } from 'node:net';
import { downTopic } from '@arcade/protocol';
import { describeWith, eventually, MOSQUITTO_CLIENTS, Process, startArcade, until } from '@arcade/testing';
import { WebSocket } from 'ws';
import { mqttContract } from './testing/contract';
import { RawBox, SIMON } from './testing/raw-box';

let arcade;
beforeAll(async () => (arcade = await startArcade()));
afterAll(() => arcade.stop());

describe('on the embedded broker', () => mqttContract(() => arcade));

const add = async (id) => RawBox.connect(arcade, id, await arcade.register({ id, game: 'simon' }));

/** Sums up, by reason, what the operator's feed says was rejected from a box. */
async function rejectionsOf(id) {
  const counts = {};
  const feed = new WebSocket(`${arcade.url.replace('http', 'ws')}/live/fleet`);
  let ready = false;
  feed.on('open', () => feed.send(JSON.stringify({ token: arcade.token })));
  feed.on('error', () => undefined);
  feed.on('message', (data) => {
    ready = true;
    const rejected = JSON.parse(data).boxes?.find(({ box }) => box === id)?.rejected ?? [];
    for (const { reason, count } of rejected) counts[reason] = (counts[reason] ?? 0) + count;
  });
  await until(() => ready);
  return counts;
}

test('each rejected message is counted with its reason', async () => {
  const counts = await rejectionsOf('counted');
  const box = await (await add('counted')).greet(SIMON);
  box
    .say('button', '{')
    .say('health', { rssi: 'weak' })
    .say('button', { name: 'green' })
    .say('sensor', { name: 'lux', value: 1 });
  box
    .say('button', { name: 'blue', down: false, seq: 1 })
    .say('button', { name: 'blue', seq: 1 })
    .say('health', 'x'.repeat(5000));
  box.client.publish(downTopic('counted', 'lcd'), '{}');
  await eventually(() =>
    expect(counts).toEqual({ malformed: 2, 'unknown-part': 2, duplicate: 1, 'too-large': 1, forbidden: 1 }),
  );
  await box.client.endAsync();
});

test('a flood is dropped and counted while another box plays', async () => {
  const counts = await rejectionsOf('flood');
  const [flood, calm] = await Promise.all([add('flood'), add('calm')]);
  await Promise.all([flood.greet(SIMON), calm.greet(SIMON)]);
  for (let sent = 0; sent < 3000; sent++) flood.say('health', {});
  await calm.say('button', { name: 'blue' }).sees('Level 1', 'Watch');
  await until(() => counts['too-fast'] >= 2000);
  await Promise.all([flood.client.endAsync(true), calm.client.endAsync()]);
});

test('a connection that announces a huge packet before logging in is closed', async () => {
  const socket = connect(Number(arcade.env.ARCADE_MQTT_PORT), '127.0.0.1').on('error', () => undefined);
  socket.resume().write(Buffer.from([0x10, 0xff, 0xff, 0xff, 0x7f]));
  await until(() => socket.destroyed, 5000);
});

describeWith([MOSQUITTO_CLIENTS], "the README's mosquitto commands", () => {
  test('play Simon, each press on a connection of its own', async () => {
    const login = [
      '-p',
      arcade.env.ARCADE_MQTT_PORT,
      '-h',
      '127.0.0.1',
      '-u',
      'desk-1',
      '-P',
      await arcade.register({ id: 'desk-1' }),
    ];
    const screen = new Process('mosquitto_sub', [...login, '-v', '-t', 'arcade/v1/desk-1/down/#']);
    const say = (kind, message, ...flags) =>
      new Process('mosquitto_pub', [
        ...login,
        ...flags,
        '-t',
        `arcade/v1/desk-1/up/${kind}`,
        '-m',
        JSON.stringify(message),
      ]).exited;

    await until(async () => (await say('hello', SIMON), screen.output.includes('["Simon","Best: 0"]')));
    await say('button', { name: 'blue' }, '--retain', '-q', '1');
    await until(() => screen.output.includes('Your turn'));
    await say('button', { name: screen.output.includes('"steps":[[1,1000') ? 'yellow' : 'blue' }, '-q', '2');
    await until(() => screen.output.includes('Well done'));
    await screen.stop();
  });
});
